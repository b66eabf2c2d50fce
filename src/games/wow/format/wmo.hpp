// A World of Warcraft building as its version 17 root and group files state it. Each record has the
// layout that it has on disk. Nothing here is validated.
#pragma once

#include "core/bytes.hpp"
#include "core/diagnostics.hpp"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <array>

namespace diorama::wow::wmo {

constexpr std::uint32_t version = 17;

struct Bgra {
    std::uint8_t b = 0;
    std::uint8_t g = 0;
    std::uint8_t r = 0;
    std::uint8_t a = 0;

    /// R, G, B, A from 0 to 1.
    glm::vec4 color() const { return glm::vec4{r, g, b, a} / 255.0F; }
    /// The nearest to such a colour.
    static Bgra of(glm::vec4 color);

    bool operator==(const Bgra&) const = default;
};

struct Box {
    glm::vec3 low{0};
    glm::vec3 high{0};
};

/// Where a chunk stood in its file, and those of its bytes that no record holds.
struct Chunk {
    core::Tag tag{};
    bool known = false;
    core::Bytes unread;
};

struct Header {
    static constexpr std::uint16_t no_door_fade = 0x1;
    static constexpr std::uint16_t ambient_not_baked = 0x2;
    static constexpr std::uint16_t liquid_type_ids = 0x4;
    static constexpr std::uint16_t colors_are_final = 0x8;

    /// Of materials, groups, portals, lights, doodad names, doodads and sets; often overstated.
    std::array<std::uint32_t, 7> counts{};
    Bgra ambient;
    std::uint32_t area_key = 0;
    Box bounds;
    std::uint16_t flags = 0;
    std::uint16_t detail_levels = 0;
};

/// A texture is an offset into the texture names, or a file id when the root has no names.
struct Material {
    static constexpr std::uint32_t unlit = 0x1;
    static constexpr std::uint32_t unfogged = 0x2;
    static constexpr std::uint32_t two_sided = 0x4;
    static constexpr std::uint32_t lit_as_exterior = 0x8;
    static constexpr std::uint32_t clamp_u = 0x40;
    static constexpr std::uint32_t clamp_v = 0x80;

    std::uint32_t flags = 0;
    std::uint32_t shader = 0;
    std::uint32_t blend = 0;
    std::uint32_t first_texture = 0;
    Bgra night_glow;
    Bgra scratch;
    std::uint32_t second_texture = 0;
    Bgra diffuse;
    std::uint32_t terrain_type = 0;
    std::uint32_t third_texture = 0;
    std::array<std::uint32_t, 6> more_textures{};
};

namespace group_flag {
constexpr std::uint32_t has_tree = 0x1;
constexpr std::uint32_t has_light_colors = 0x4;
constexpr std::uint32_t exterior = 0x8;
constexpr std::uint32_t lit_as_exterior = 0x40;
constexpr std::uint32_t unreachable = 0x80;
constexpr std::uint32_t has_lights = 0x200;
constexpr std::uint32_t has_doodads = 0x800;
constexpr std::uint32_t has_liquid = 0x1000;
constexpr std::uint32_t interior = 0x2000;
constexpr std::uint32_t always_drawn = 0x10000;
constexpr std::uint32_t shows_skybox = 0x40000;
constexpr std::uint32_t water_is_ocean = 0x80000;
constexpr std::uint32_t has_layer_weights = 0x1000000;
constexpr std::uint32_t has_two_uv_sets = 0x2000000;
constexpr std::uint32_t antiportal = 0x4000000;
constexpr std::uint32_t culled_as_exterior = 0x20000000;
constexpr std::uint32_t has_three_uv_sets = 0x40000000;

/// In the second flags.
constexpr std::uint32_t split_parent = 0x40;
constexpr std::uint32_t split_child = 0x80;
} // namespace group_flag

struct GroupInfo {
    std::uint32_t flags = 0;
    Box bounds;
    std::int32_t name = -1;
};

struct GroupInfo2 {
    std::uint32_t second_flags = 0;
    std::uint32_t detail = 0;
};

struct Portal {
    std::uint16_t first_corner = 0;
    std::uint16_t corner_count = 0;
    glm::vec4 plane{0}; ///< A point p is at the distance dot(plane, (p, 1)).
};

struct PortalReference {
    std::uint16_t portal = 0;
    std::uint16_t group_beyond = 0;
    std::int16_t side = 0; ///< Of the plane, on which the group that owns this record lies.
    std::uint16_t spare = 0;
};

struct Light {
    std::uint8_t type = 0;
    std::array<std::uint8_t, 3> options{};
    Bgra color;
    glm::vec3 position{0};
    float intensity = 0;
    glm::vec4 unknown{0};
    float attenuation_start = 0;
    float attenuation_end = 0;
};

struct DoodadSet {
    std::array<char, 20> name{};
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    std::uint32_t spare = 0;
};

struct Doodad {
    std::uint32_t name_and_flags = 0;
    glm::vec3 position{0};
    glm::vec4 rotation{0, 0, 0, 1};
    float scale = 1;
    Bgra color;

    /// An offset into the doodad names, or an index into their file ids.
    std::uint32_t name() const { return name_and_flags & 0xFFFFFF; }
};

struct FogBand {
    float end = 0;
    float start_share = 0;
    Bgra color;
};

struct Fog {
    static constexpr std::uint32_t ignores_radii = 0x1;

    std::uint32_t flags = 0;
    glm::vec3 center{0};
    float inner_radius = 0;
    float outer_radius = 0;
    FogBand in_air;
    FogBand under_water;
};

struct AmbientVolume {
    glm::vec3 center{0};
    std::array<float, 2> radii{};
    std::array<Bgra, 3> colors{};
    std::uint32_t flags = 0;
    std::uint16_t doodad_set = 0;
    std::array<std::uint16_t, 5> spare{};
};

/// Names end at a zero byte, and are known by their offsets.
using Names = std::vector<char>;

/// Empty for an offset outside the names.
std::string_view name_at(std::span<const char> names, std::int64_t offset);
/// Appends a name at a multiple of four bytes, and gives its offset.
std::uint32_t add_name(Names& names, std::string_view name);

struct Root {
    std::uint32_t version = wmo::version;
    Header header;
    Names texture_names;
    std::vector<Material> materials;
    Names group_names;
    std::vector<GroupInfo> groups;
    Names skybox;
    std::vector<glm::vec3> portal_corners;
    std::vector<Portal> portals;
    std::vector<PortalReference> portal_references;
    std::vector<glm::vec3> block_vertices;
    std::vector<std::uint32_t> blocks;
    std::vector<Light> lights;
    std::vector<DoodadSet> doodad_sets;
    Names doodad_names;
    std::vector<Doodad> doodads;
    std::vector<Fog> fogs;

    std::vector<std::uint32_t> group_ids;
    std::vector<std::uint32_t> doodad_ids;
    std::vector<std::uint32_t> skybox_id;
    std::vector<std::array<glm::vec2, 2>> scrolls; ///< By material, for its first two layers.
    std::vector<float> doodad_brightness;
    std::vector<AmbientVolume> ambients;
    std::vector<GroupInfo2> groups2;

    std::vector<Chunk> chunks; ///< In file order. Empty is the classic order.
    core::Bytes unread;        ///< What follows the last chunk.
};

/// Empty when it names corners that are not there.
std::span<const glm::vec3> corners_of(const Root& root, std::size_t portal);

struct GroupHeader {
    static constexpr std::uint32_t no_liquid = 15;

    std::uint32_t name = 0;
    std::uint32_t description = 0;
    std::uint32_t flags = 0;
    Box bounds;
    std::uint16_t first_portal_reference = 0;
    std::uint16_t portal_reference_count = 0;
    std::uint16_t transition_batches = 0; ///< They come first, then interior, then exterior.
    std::uint16_t interior_batches = 0;
    std::uint16_t exterior_batches = 0;
    std::uint16_t spare = 0;
    std::array<std::uint8_t, 4> fogs{};
    std::uint32_t liquid = 0;
    std::uint32_t area_key = 0;
    std::uint32_t second_flags = 0;
    std::int16_t split_relative = 0; ///< A child's parent, or a parent's first child.
    std::int16_t next_split_child = 0;
};

template <class Field>
struct FaceOf {
    static constexpr Field transition = 0x1;
    static constexpr Field detail = 0x4;
    static constexpr Field collision = 0x8;
    static constexpr Field render = 0x20;
    static constexpr Field invisible = static_cast<Field>(~0U); ///< As a material.

    Field flags = 0;
    Field material = 0;

    bool solid() const {
        return (flags & collision) != 0 || (flags & (render | detail)) == render ||
               material == invisible;
    }
};
using Face = FaceOf<std::uint8_t>;
using WideFace = FaceOf<std::uint16_t>;

struct Batch {
    static constexpr std::uint8_t wide_material = 0x2;

    std::array<std::int16_t, 6> bounds{};
    std::uint32_t first_index = 0;
    std::uint16_t index_count = 0;
    std::uint16_t lowest_vertex = 0;
    std::uint16_t highest_vertex = 0;
    std::uint8_t flags = 0;
    std::uint8_t narrow_material = 0;

    std::size_t material() const {
        return (flags & wide_material) != 0 ? static_cast<std::uint16_t>(bounds[5])
                                            : narrow_material;
    }
};

struct TreeNode {
    static constexpr std::uint16_t leaf = 0x4; ///< Otherwise the flags are the axis.

    std::uint16_t flags = 0;
    std::array<std::int16_t, 2> children{};
    std::uint16_t face_count = 0;
    std::uint32_t first_face = 0;
    float split = 0;
};

struct Group {
    std::uint32_t version = wmo::version;
    GroupHeader header;
    std::vector<Face> faces;
    std::vector<WideFace> wide_faces; ///< In place of `faces`, from 10.0.
    std::vector<std::uint16_t> indices;
    std::vector<std::uint32_t> wide_indices;
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<std::vector<glm::vec2>> uv_sets;
    std::vector<Batch> batches;
    std::vector<std::uint16_t> lights;
    std::vector<std::uint16_t> doodads;
    std::vector<TreeNode> tree;
    std::vector<std::uint16_t> tree_faces;
    std::vector<std::vector<Bgra>> color_sets;
    std::vector<Bgra> layer_shares; ///< Of each vertex, for the shader with four layers.
    core::Bytes liquid;             ///< See `read_liquid`.
    std::vector<Bgra> ambient;

    std::vector<Chunk> chunks; ///< Inside MOGP.
    core::Bytes unread;        ///< What follows the last of them.
    core::Bytes after;         ///< What follows MOGP.

    std::size_t index_count() const {
        return wide_indices.empty() ? indices.size() : wide_indices.size();
    }
    std::uint32_t index(std::size_t i) const {
        return wide_indices.empty() ? indices[i] : wide_indices[i];
    }
    /// Whether all three corners of the triangle that starts at this index exist.
    bool is_whole(std::size_t first_index) const;
    /// A triangle with no record is solid.
    bool solid(std::size_t triangle) const;
};

/// A grid of heights, X varying fastest, with a byte for each tile between them.
struct Liquid {
    static constexpr float tile_size = 533.33333F / 128;
    static constexpr std::uint8_t dry = 0x0F; ///< In a tile's low four bits.

    std::size_t columns = 0; ///< Of tiles.
    std::size_t rows = 0;
    glm::vec3 corner{0};
    std::uint16_t material = 0;
    std::vector<float> heights;
    std::vector<std::uint8_t> tiles;
};

/// None when the group has none, or its sizes do not add up.
std::optional<Liquid> read_liquid(const Group& group);
void move_liquid(Group& group, glm::vec3 step);

/// After a change to what a group holds: its flags say what it has, and its chunks stand where
/// clients expect them, since old ones read by the flags and never look at a tag.
void settle(Group& group);
/// All of a group but its triangles and what is derived from them, such as tangents.
Group without_triangles(const Group& group);

bool is_wmo(core::ByteView bytes);
/// By its content: a root's name may end in digits too.
bool is_group(core::ByteView bytes);

/// Counts come from the sizes of chunks. A chunk that is cut off gives its whole records, and a
/// warning.
Result<Root> read_root(core::ByteView bytes, std::string_view name, core::Warnings& warnings);
Result<Group> read_group(core::ByteView bytes, std::string_view name, core::Warnings& warnings);

/// An undamaged file that was read comes back byte for byte.
core::Bytes write(const Root& root);
core::Bytes write(const Group& group);

/// "Inn.wmo" and 3 give "Inn_003.wmo".
std::string group_path(std::string_view root_path, std::size_t index);

} // namespace diorama::wow::wmo
