// A Warcraft III model as its MDX or MDL file states it. Nothing here is validated: an id may
// point nowhere and a number may be NaN. Every colour is R, G, B, whatever order the file has.
//
// A member named `unread` holds the bytes at the end of a record that the reader does not
// understand, so that they can be written back.
#pragma once

#include "core/bytes.hpp"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace diorama::warcraft::mdx {

constexpr std::int32_t no_id = -1;

/// A fixed-width text field, in whatever code page its author used.
struct Text {
    std::string value;
    std::string after_end; ///< What follows the NUL, without the trailing zeros.
};

struct Extent {
    float radius = 0;
    glm::vec3 minimum{0};
    glm::vec3 maximum{0};
};

enum class Interpolation : std::uint32_t { step, linear, hermite, bezier };

/// Keys in file order, which need not be the order of their times. A rotation is x, y, z, w.
template <class T>
struct Track {
    Interpolation interpolation = Interpolation::step;
    std::int32_t global_sequence = no_id;
    std::vector<std::int32_t> times_ms;
    std::vector<T> values;
    std::vector<T> in_tangents; ///< One per key for Hermite and Bezier; otherwise empty.
    std::vector<T> out_tangents;
    std::uint8_t order = 0; ///< Its place among the tracks of its record; ties take the usual one.
};

template <class T>
using MaybeTrack = std::optional<Track<T>>;

/// A static value, and the track that overrides it.
template <class T>
struct Animated {
    T value{};
    MaybeTrack<T> track;
};

struct Sequence {
    static constexpr std::uint32_t plays_once = 0x1;

    Text name;
    std::uint32_t start_ms = 0;
    std::uint32_t end_ms = 0;
    float move_speed = 0;
    std::uint32_t flags = 0;
    float rarity = 0;
    std::uint32_t sync_point = 0;
    Extent extent;
};

struct Texture {
    static constexpr std::uint32_t repeat_u = 0x1;
    static constexpr std::uint32_t repeat_v = 0x2;

    std::uint32_t replaceable_id = 0;
    Text path;
    std::uint32_t flags = 0;
};

enum class FilterMode : std::uint32_t {
    none,
    transparent,
    blend,
    additive,
    add_alpha,
    modulate,
    modulate_2x
};

enum class TextureSlot : std::uint32_t { diffuse, normal, orm, emissive, team_color, reflection };
enum class Shader : std::uint32_t { sd = 0, hd = 1, sd_on_hd = 2, crystal = 24 };

struct LayerTexture {
    Animated<std::int32_t> id;
    TextureSlot slot = TextureSlot::diffuse;
};

struct Layer {
    static constexpr std::uint32_t unshaded = 0x1;
    static constexpr std::uint32_t sphere_map = 0x2;
    static constexpr std::uint32_t repeat_u = 0x4;
    static constexpr std::uint32_t repeat_v = 0x8;
    static constexpr std::uint32_t two_sided = 0x10;
    static constexpr std::uint32_t unfogged = 0x20;
    static constexpr std::uint32_t no_depth_test = 0x40;
    static constexpr std::uint32_t no_depth_write = 0x80;
    static constexpr std::uint32_t unlit = 0x100;
    static constexpr std::uint32_t back_faces_for_shadows = 0x200;
    static constexpr std::uint32_t ambient_occlusion = 0x400;

    FilterMode filter = FilterMode::none;
    std::uint32_t flags = 0;
    std::vector<LayerTexture> textures; ///< Exactly one in a binary file before version 1100.
    std::int32_t texture_animation = no_id;
    std::uint32_t uv_set = 0;
    Animated<float> alpha{1};
    Animated<float> emissive_gain{1};
    Animated<glm::vec3> fresnel_color{glm::vec3{1}};
    Animated<float> fresnel_opacity;
    Animated<float> fresnel_team_color;
    Shader shader = Shader::sd;
    Animated<std::int32_t> unused_texture_id; ///< From version 1100, `textures` replaces it.
    core::Bytes unread;
};

struct Material {
    static constexpr std::uint32_t constant_color = 0x1;
    static constexpr std::uint32_t two_sided = 0x2;
    static constexpr std::uint32_t sort_near_z = 0x8;
    static constexpr std::uint32_t sort_far_z = 0x10;
    static constexpr std::uint32_t full_resolution = 0x20;
    static constexpr std::string_view hd_shader = "Shader_HD_DefaultUnit";

    std::int32_t priority_plane = 0;
    std::uint32_t flags = 0;
    Text shader; ///< Versions 900 and 1000, where the layers of an HD material are its slots.
    std::vector<Layer> layers;
    core::Bytes unread;
};

struct TransformTracks {
    MaybeTrack<glm::vec3> translation;
    MaybeTrack<glm::vec4> rotation;
    MaybeTrack<glm::vec3> scale;
    core::Bytes unread;
};

/// In OpenGL's order.
enum class Primitive : std::uint32_t {
    points,
    lines,
    line_loop,
    line_strip,
    triangles,
    triangle_strip,
    triangle_fan,
    quads,
    quad_strip,
    polygon
};

struct SkinWeights {
    std::array<std::uint16_t, 4> bones{};
    std::array<std::uint16_t, 4> weights{}; ///< They sum to 255.
};

/// How a binary file stores each number of SkinWeights.
enum class SkinWidth { by_version, bits_8, bits_16 };

struct Geoset {
    static constexpr std::uint32_t unselectable = 0x4;

    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<Primitive> face_types;
    std::vector<std::uint32_t> face_counts; ///< Indices in each face group.
    std::vector<std::uint16_t> indices;
    std::vector<std::uint8_t> vertex_groups;
    std::vector<std::uint32_t> group_sizes;
    std::vector<std::int32_t> group_nodes; ///< The object ids of all groups, end to end.
    std::int32_t material = 0;
    std::uint32_t selection_group = 0;
    std::uint32_t selection_flags = 0;
    std::int32_t level_of_detail = 0;
    Text level_of_detail_name;
    Extent extent;
    std::vector<Extent> sequence_extents;
    std::vector<glm::vec4> tangents;
    std::vector<SkinWeights> skin;
    std::vector<std::vector<glm::vec2>> uv_sets;
    bool lists_tangents = false; ///< The file has a TANG array, even an empty one.
    bool lists_skin = false;
    SkinWidth skin_width = SkinWidth::by_version;
    core::Bytes unread;
};

struct GeosetAnimation {
    static constexpr std::uint32_t drop_shadow = 0x1;
    static constexpr std::uint32_t uses_color = 0x2;

    Animated<float> alpha{1};
    std::uint32_t flags = 0;
    Animated<glm::vec3> color{glm::vec3{1}};
    std::int32_t geoset = no_id;
    core::Bytes unread;
};

struct Node {
    static constexpr std::uint32_t own_translation = 0x1; ///< Does not inherit it.
    static constexpr std::uint32_t own_scale = 0x2;
    static constexpr std::uint32_t own_rotation = 0x4;
    static constexpr std::uint32_t billboard = 0x8;
    static constexpr std::uint32_t billboard_lock_x = 0x10;
    static constexpr std::uint32_t billboard_lock_y = 0x20;
    static constexpr std::uint32_t billboard_lock_z = 0x40;
    static constexpr std::uint32_t camera_anchored = 0x80;
    static constexpr std::uint32_t is_bone = 0x100; ///< A helper has none of these kind bits.
    static constexpr std::uint32_t is_light = 0x200;
    static constexpr std::uint32_t is_event = 0x400;
    static constexpr std::uint32_t is_attachment = 0x800;
    static constexpr std::uint32_t is_emitter = 0x1000;
    static constexpr std::uint32_t is_collision_shape = 0x2000;
    static constexpr std::uint32_t is_ribbon = 0x4000;

    Text name;
    std::int32_t object_id = no_id;
    std::int32_t parent_id = no_id;
    std::uint32_t flags = 0;
    TransformTracks tracks;
};

struct Bone {
    Node node;
    std::int32_t geoset = no_id;
    std::int32_t geoset_animation = no_id;
};

enum class LightType : std::uint32_t { omni, directional, ambient };

struct Light {
    Node node;
    LightType type = LightType::omni;
    std::uint32_t casts_shadow = 0;
    Animated<float> attenuation_start;
    Animated<float> attenuation_end;
    Animated<glm::vec3> color{glm::vec3{1}};
    Animated<float> intensity;
    Animated<glm::vec3> ambient_color{glm::vec3{1}};
    Animated<float> ambient_intensity;
    float shadow_intensity = 0;
    Animated<float> shadow_start;
    Animated<float> shadow_end;
    Animated<float> quadratic_falloff{0.0005F};
    Animated<float> linear_falloff;
    Animated<float> damping{0.00001F};
    MaybeTrack<float> visibility;
    core::Bytes unread;
};

struct Attachment {
    Node node;
    Text path;
    std::uint32_t attachment_id = 0;
    MaybeTrack<float> visibility;
    core::Bytes unread;
};

/// PREM: emits models or images. Angles are radians.
struct ModelEmitter {
    static constexpr std::uint32_t uses_model = 0x8000; ///< In the node's flags.
    static constexpr std::uint32_t uses_image = 0x10000;

    Node node;
    Animated<float> rate;
    Animated<float> gravity;
    Animated<float> longitude;
    Animated<float> latitude;
    Text path;
    Animated<float> life_s;
    Animated<float> speed;
    MaybeTrack<float> visibility;
    core::Bytes unread;
};

enum class ParticleFilter : std::uint32_t { blend, additive, modulate, modulate_2x, alpha_key };
enum class ParticleParts : std::uint32_t { head, tail, both };

struct CellRange {
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    std::uint32_t repeats = 1;
};

/// PRE2: emits sprites.
struct ParticleEmitter {
    static constexpr std::uint32_t unshaded = 0x8000; ///< In the node's flags.
    static constexpr std::uint32_t sort_far_z = 0x10000;
    static constexpr std::uint32_t line_emitter = 0x20000;
    static constexpr std::uint32_t unfogged = 0x40000;
    static constexpr std::uint32_t model_space = 0x80000;
    static constexpr std::uint32_t xy_quad = 0x100000;

    Node node;
    Animated<float> speed;
    Animated<float> variation;
    Animated<float> latitude_degrees;
    Animated<float> gravity;
    float life_s = 0;
    Animated<float> rate;
    Animated<float> length; ///< Along the node's X axis; its track is KP2N.
    Animated<float> width;
    ParticleFilter filter = ParticleFilter::blend;
    std::uint32_t rows = 1;
    std::uint32_t columns = 1;
    ParticleParts parts = ParticleParts::head;
    float tail_length = 0;
    float middle_time = 0;
    std::array<glm::vec3, 3> colors{};
    std::array<std::uint8_t, 3> alphas{};
    std::array<float, 3> sizes{};
    CellRange head_life;
    CellRange head_decay;
    CellRange tail_life;
    CellRange tail_decay;
    std::int32_t texture = no_id;
    std::uint32_t squirt = 0;
    std::int32_t priority_plane = 0;
    std::uint32_t replaceable_id = 0;
    MaybeTrack<float> visibility;
    core::Bytes unread;
};

struct RibbonEmitter {
    Node node;
    Animated<float> height_above;
    Animated<float> height_below;
    Animated<float> alpha{1};
    Animated<glm::vec3> color{glm::vec3{1}};
    float life_s = 0;
    Animated<std::int32_t> cell;
    std::uint32_t rate = 0;
    std::uint32_t rows = 1;
    std::uint32_t columns = 1;
    std::int32_t material = no_id;
    float gravity = 0;
    MaybeTrack<float> visibility;
    core::Bytes unread;
};

/// CORN: refers to a PopcornFX effect.
struct PopcornEmitter {
    static constexpr std::uint32_t unshaded = 0x8000; ///< In the node's flags.
    static constexpr std::uint32_t sort_far_z = 0x10000;
    static constexpr std::uint32_t unfogged = 0x20000;
    static constexpr std::uint32_t scales_with_node = 0x40000;

    Node node;
    Animated<float> life{1};
    Animated<float> rate{1};
    Animated<float> speed{1};
    Animated<glm::vec3> color{glm::vec3{1}};
    Animated<float> alpha{1};
    std::uint32_t replaceable_id = 0;
    Text path;
    Text visibility_guide;
    MaybeTrack<float> visibility;
    core::Bytes unread;
};

struct EventObject {
    Node node;
    std::int32_t global_sequence = no_id;
    std::vector<std::int32_t> times_ms;
    bool lists_keys = true; ///< The file has a KEVT array, even an empty one.
};

struct Camera {
    Text name;
    glm::vec3 eye{0};
    float field_of_view = 0; ///< Radians, across the diagonal.
    float far_clip = 0;
    float near_clip = 0;
    glm::vec3 target{0};
    MaybeTrack<glm::vec3> eye_offset;
    MaybeTrack<glm::vec3> target_offset;
    MaybeTrack<float> roll;
    MaybeTrack<float> visibility;
    MaybeTrack<float> focus_distance;
    MaybeTrack<float> focal_length;
    MaybeTrack<float> f_stop;
    std::optional<std::uint8_t> header; ///< The top byte of its size; none for the usual one.
    core::Bytes unread;
};

enum class Shape : std::uint32_t { box, plane, sphere, cylinder };

struct CollisionShape {
    Node node;
    Shape shape = Shape::box;
    std::array<glm::vec3, 2> points{}; ///< A sphere has one.
    float radius = 0;
};

struct FaceEffect {
    Text target;
    Text path;
};

/// The X, Y and Z axes, then the origin.
using BindPose = std::array<glm::vec3, 4>;

/// One chunk of a binary file. All of a chunk that has no records here is `unread`.
struct Chunk {
    core::Tag tag{};
    std::size_t records = 0; ///< Its share of a list that several chunks of one tag hold.
    core::Bytes unread;
};

struct Model {
    std::uint32_t version = 800;
    /// What its MDX file says, when the records have the layout of `version` instead.
    std::optional<std::uint32_t> wrong_version;
    Text name;
    Text animation_file;
    Extent extent;
    std::uint32_t blend_time_ms = 0;

    std::vector<Sequence> sequences;
    std::vector<std::uint32_t> global_sequences_ms;
    std::vector<Texture> textures;
    std::vector<Material> materials;
    std::vector<TransformTracks> texture_animations;
    std::vector<Geoset> geosets;
    std::vector<GeosetAnimation> geoset_animations;
    std::vector<Bone> bones;
    std::vector<Light> lights;
    std::vector<Node> helpers;
    std::vector<Attachment> attachments;
    std::vector<glm::vec3> pivots; ///< By object id.
    std::vector<ModelEmitter> model_emitters;
    std::vector<ParticleEmitter> particle_emitters;
    std::vector<PopcornEmitter> popcorn_emitters;
    std::vector<RibbonEmitter> ribbon_emitters;
    std::vector<Camera> cameras;
    std::vector<EventObject> events;
    std::vector<CollisionShape> collision_shapes;
    std::vector<FaceEffect> face_effects;
    std::vector<BindPose> bind_poses;

    std::vector<Chunk> chunks; ///< In file order. A list needs no entry here to be written.
    core::Bytes unread;        ///< What follows the last chunk.
};

} // namespace diorama::warcraft::mdx
