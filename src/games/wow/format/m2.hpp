// An M2 model of any version from 256 to 274, with its skeleton and its most detailed skin, in one
// shape. It holds what is needed to draw it and collide with it. Indices are not validated.
#pragma once

#include "core/bytes.hpp"
#include "core/diagnostics.hpp"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <array>
#include <functional>

namespace diorama::wow::m2 {

struct KeyRange {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

template <class T>
struct Track {
    bool stepped = true;
    std::int16_t global_loop = -1;
    /// By sequence; a track on a global loop, or with a single range, uses the first.
    std::vector<KeyRange> ranges;
    std::vector<std::uint32_t> times_ms; ///< Measured like their sequence's `start_ms`.
    std::vector<T> values;
    /// Of a camera's curve: each key's Bézier handle before it, and after it.
    std::vector<std::array<T, 2>> handles;
};

struct Sequence {
    std::uint16_t id = 0;
    std::uint16_t variation = 0;
    std::uint32_t start_ms = 0;
    std::uint32_t length_ms = 0;
    float move_speed = 0;
    std::uint32_t flags = 0;
    std::uint16_t alias = 0;
};

struct TransformTracks {
    Track<glm::vec3> translation;
    Track<glm::vec4> rotation; ///< x, y, z, w.
    Track<glm::vec3> scale;
};

struct Bone {
    static constexpr std::uint32_t own_translation = 0x1;
    static constexpr std::uint32_t own_scale = 0x2;
    static constexpr std::uint32_t own_rotation = 0x4;
    static constexpr std::uint32_t billboard = 0x8;
    static constexpr std::uint32_t billboard_lock_x = 0x10;
    static constexpr std::uint32_t billboard_lock_y = 0x20;
    static constexpr std::uint32_t billboard_lock_z = 0x40;

    std::uint32_t flags = 0;
    std::int16_t parent = -1;
    TransformTracks tracks;
    glm::vec3 pivot{0};
};

struct Vertex {
    glm::vec3 position{0};
    std::array<std::uint8_t, 4> weights{};
    std::array<std::uint8_t, 4> bones{};
    glm::vec3 normal{0};
    std::array<glm::vec2, 2> uv{};
};

struct Texture {
    static constexpr std::uint32_t repeat_u = 0x1;
    static constexpr std::uint32_t repeat_v = 0x2;

    std::uint32_t type = 0; ///< Any but zero is supplied by the game's databases.
    std::uint32_t flags = 0;
    std::string path;
    std::uint32_t file_id = 0;
};

struct Material {
    static constexpr std::uint16_t unlit = 0x1;
    static constexpr std::uint16_t unfogged = 0x2;
    static constexpr std::uint16_t two_sided = 0x4;
    static constexpr std::uint16_t no_depth_test = 0x8;
    static constexpr std::uint16_t no_depth_write = 0x10;

    std::uint16_t flags = 0;
    std::uint16_t blend = 0;
};

struct ColorTracks {
    Track<glm::vec3> color;
    Track<float> alpha;
};

struct Submesh {
    std::uint16_t geoset = 0; ///< Its group times a hundred, plus its variant.
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
};

/// As on disk. The last four are where its textures start in the model's lookups.
struct Batch {
    std::uint8_t flags = 0;
    std::int8_t priority = 0;
    std::uint16_t shader = 0;
    std::uint16_t submesh = 0;
    std::uint16_t spare = 0;
    std::int16_t color = -1;
    std::uint16_t material = 0;
    std::uint16_t layer = 0;
    std::uint16_t texture_count = 0;
    std::uint16_t texture = 0;
    std::uint16_t uv_set = 0;
    std::uint16_t opacity = 0;
    std::uint16_t uv_transform = 0;
};

struct CellRange {
    std::uint16_t first = 0;
    std::uint16_t last = 0;
    std::uint16_t repeats = 1;
};

/// Its look over a particle's life is given at birth, at `middle` and at death.
struct Emitter {
    static constexpr std::uint32_t lies_flat = 0x1000;
    static constexpr std::uint16_t sphere_shape = 2;
    static constexpr std::uint16_t spline_shape = 3;

    std::uint32_t flags = 0;
    glm::vec3 position{0};
    std::uint16_t bone = 0;
    std::uint16_t texture = 0;
    std::uint16_t blend = 0;
    std::uint16_t shape = 0;
    bool has_tail = false;
    std::int16_t priority = 0;
    std::uint16_t rows = 1;
    std::uint16_t columns = 1;
    Track<float> speed;
    Track<float> speed_spread;
    Track<float> polar_range;
    Track<float> azimuth_range;
    Track<float> gravity;
    Track<float> life_s;
    Track<float> rate;
    Track<float> length;
    Track<float> width;
    Track<float> enabled;
    float middle = 0.5F;
    std::array<glm::vec4, 3> colors{};
    std::array<float, 3> sizes{};
    std::array<CellRange, 2> cells{};
    float drag = 0;
    float spin = 0; ///< Radians a second.
};

/// Here and in the next two, a position is in the model's space, and moves with the bone.
struct Attachment {
    std::uint32_t id = 0;
    std::uint16_t bone = 0;
    glm::vec3 position{0};
    Track<float> visible;
};

struct Light {
    bool directional = false;
    std::uint16_t bone = 0;
    glm::vec3 position{0};
    Track<glm::vec3> ambient_color;
    Track<float> ambient_intensity;
    Track<glm::vec3> color;
    Track<float> intensity;
    Track<float> attenuation_start; ///< The old client uses neither of these.
    Track<float> attenuation_end;
    Track<float> visible;
};

struct Ribbon {
    std::uint32_t bone = 0;
    glm::vec3 position{0};
    std::vector<std::uint16_t> textures; ///< It is drawn once for each of these pairs.
    std::vector<std::uint16_t> materials;
    ColorTracks tint;
    Track<float> height_above;
    Track<float> height_below;
    float edges_a_second = 0;
    float life_s = 0;
    float gravity = 0;
    std::uint16_t rows = 1;
    std::uint16_t columns = 1;
    Track<float> cell;
    Track<float> visible;
};

struct Camera {
    static constexpr std::int32_t portrait = 0;
    static constexpr std::int32_t character_info = 1;

    std::int32_t type = -1;
    float diagonal_radians = 0; ///< The field of view, where its track has no key.
    float far_clip = 0;
    float near_clip = 0;
    Track<glm::vec3> eye_offset;
    glm::vec3 eye{0};
    Track<glm::vec3> target_offset;
    glm::vec3 target{0};
    Track<float> roll;
    Track<float> field_of_view;
};

struct Model {
    std::uint32_t version = 0;
    std::string name;
    std::vector<std::uint32_t> global_loops_ms;
    std::vector<Sequence> sequences;
    std::vector<Bone> bones;
    std::vector<Vertex> vertices;
    std::vector<ColorTracks> colors;
    std::vector<Texture> textures;
    std::vector<Track<float>> opacities;
    std::vector<TransformTracks> uv_transforms;
    std::vector<Material> materials;
    std::vector<std::int16_t> texture_lookup;
    std::vector<std::int16_t> uv_set_lookup;
    std::vector<std::int16_t> opacity_lookup;
    std::vector<std::int16_t> uv_transform_lookup;
    std::vector<std::uint16_t> collision_indices;
    std::vector<glm::vec3> collision_positions;
    std::vector<Emitter> emitters;
    std::vector<Attachment> attachments;
    std::vector<Light> lights;
    std::vector<Camera> cameras;
    std::vector<Ribbon> ribbons;
    std::size_t event_count = 0; ///< They are not read.
    /// When there are any, a batch's `shader` is where those of its textures start.
    std::vector<std::uint16_t> combiners;

    std::vector<std::uint16_t> indices; ///< Into `vertices`.
    std::vector<Submesh> submeshes;
    std::vector<Batch> batches;
};

/// A file that belongs to a model: named by a file id when that is not zero, and otherwise by the
/// model's own name with `suffix` in place of its extension.
struct Companion {
    std::uint32_t file_id = 0;
    std::string suffix;        ///< "00.skin", ".skel" or "0004-00.anim".
    bool is_inherited = false; ///< It is another model's, so only its id names it.
};

/// Gives no bytes when the file is missing, having warned of that.
using CompanionReader = std::function<core::Bytes(const Companion&)>;

bool is_m2(core::ByteView bytes);

/// A list that lies outside its file is read as empty, with a warning.
Result<Model> read_model(core::ByteView bytes, std::string_view name,
                         const CompanionReader& companion, core::Warnings& warnings);

} // namespace diorama::wow::m2
