// The one neutral model. Importers and the games fill it; the glTF writer, the builder and static
// assets read it. An index that it holds is always valid.
#pragma once

#include "core/bytes.hpp"
#include "core/math.hpp"
#include "diorama/image.hpp"
#include "model/billboard.hpp"

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

namespace diorama::model {

/// It has pixels, or the bytes of an image file, or neither when `name` is a file to be found.
struct Texture {
    std::string name;
    core::Bytes bytes;
    Image image;
};

/// Scales UVs, then turns them anticlockwise about the top left of the texture, then moves them.
struct UvTransform {
    glm::vec2 offset{0};
    float radians = 0;
    glm::vec2 scale{1};

    bool operator==(const UvTransform&) const = default;
};

struct TextureUse {
    std::size_t texture = 0;
    bool repeat_u = true;
    bool repeat_v = true;
    bool mirror_u = false; ///< Every second repeat is mirrored.
    bool mirror_v = false;
    bool nearest = false;   ///< Seen from close by, its texels are squares.
    std::size_t uv_set = 0; ///< A surface that lacks this set uses its first.
    UvTransform transform;

    bool operator==(const TextureUse&) const = default;
};

/// What glTF calls extras, and Blender custom properties: those that are numbers or text.
using Extras = std::map<std::string, std::variant<double, std::string>, std::less<>>;

enum class Alpha { opaque, mask, blend };

struct Material {
    std::string name;
    glm::vec4 color{1}; ///< In display space. It multiplies `base`.
    std::optional<TextureUse> base;
    glm::vec3 emission{0}; ///< Linear, and may pass one. It multiplies `emission_map`.
    std::optional<TextureUse> emission_map;
    Alpha alpha = Alpha::opaque;
    float alpha_cutoff = 0.5F; ///< For a mask.
    bool two_sided = false;
    bool lit = true;
    std::optional<TextureUse> normal_map;
    float normal_scale = 1;
    std::optional<TextureUse> occlusion_map; ///< In its red.
    float occlusion_strength = 1;
    std::optional<TextureUse> metal_rough_map; ///< Roughness in its green, metalness in its blue.
    float roughness = 1;                       ///< These two multiply it.
    float metalness = 0;
    float transmission = 0; ///< The share of light that passes through, as through glass.
    /// A picture of its own for the alpha of `base`, as the older formats have.
    std::optional<TextureUse> opacity_map;
    std::optional<TextureUse> lightmap; ///< On the second set of UVs, at half its strength.
    std::vector<TextureUse> layers;     ///< Further textures, which only a game's formula blends.
    Extras extras;
    bool adds = false; ///< It brightens what is behind it by its colour times its alpha.
};

struct Vertex {
    glm::vec3 position{0};
    glm::vec3 normal{0, 0, 1}; ///< Of unit length, or zero until `transform` gives it one.
    glm::vec2 uv{0};           ///< From the top left of the texture.
};

struct Influence {
    std::size_t node = 0; ///< One of the joints of the skin that the mesh is drawn with.
    float weight = 0;     ///< Counted as a share of the vertex's sum.
};

/// Triangles of one material, whose corners run counter-clockwise from the front.
struct Surface {
    std::size_t material = 0;
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    // Each of these lists has an entry for every vertex.
    std::vector<std::vector<glm::vec2>> more_uv_sets;
    std::vector<std::vector<glm::vec4>> color_sets; ///< Linear.
    std::vector<std::vector<Influence>> influences; ///< Empty unless it is skinned.
    std::vector<glm::vec4> tangents; ///< Of unit length, then the handedness. It may have none.
};

struct Mesh {
    std::string name;
    std::vector<Surface> surfaces;
    bool is_collision = false; ///< It is not drawn, and only its positions count.
};

/// Scales, then turns, then moves.
struct Pose {
    glm::vec3 translation{0};
    glm::vec4 rotation{0, 0, 0, 1};
    glm::vec3 scale{1};
};

struct Node {
    std::string name;
    std::optional<glm::mat4> matrix;   ///< In place of `pose`, for a node that no clip moves.
    Pose pose;                         ///< From its parent.
    std::optional<std::size_t> parent; ///< An earlier one.
    std::optional<std::size_t> mesh;
    std::optional<std::size_t> skin; ///< With one, its joints place the mesh and the node does not.
    bool socket = false;
    Extras extras;
    std::string scene; ///< For an export: a further one, which takes it in place of its parent.
    bool is_hidden = false; ///< Its mesh, in a clip with no channel of its visibility.
    Billboard billboard = Billboard::none;
};

struct Skin {
    struct Joint {
        std::size_t node = 0;
        glm::mat4 inverse_bind{1}; ///< From the mesh, as it is stored, to the joint.
    };
    std::vector<Joint> joints;
};

/// The keys of one part of a pose, or of one property.
struct Channel {
    enum class Target {
        translation,
        rotation,
        scale,
        visibility, ///< Of a node's mesh: zero or one.
        color,      ///< Of a material: linear, with alpha.
        uv_offset,  ///< These three are of a material's base texture.
        uv_rotation,
        uv_scale,
        light_color,
        light_intensity
    };

    std::vector<std::size_t> nodes; ///< Or materials, or lights. They all change alike.
    Target target = Target::translation;
    bool stepped = false; ///< Otherwise it is linear between keys, or has `slopes`.
    std::vector<float> seconds;
    std::vector<glm::vec4> values; ///< Each uses as many numbers as it needs.
    /// For a cubic spline, two for each key: the change in a second before it, and after it.
    std::vector<glm::vec4> slopes;
};

struct ClipEvent {
    std::string name;
    Time time{};
};

struct Clip {
    std::string name;
    bool loops = false;
    float move_speed = 0;
    std::vector<Channel> channels; ///< It lasts until the last key of any.
    std::vector<ClipEvent> events;
    std::optional<glm::vec3>
        travel; ///< How far each pass carries the first node, if that is how the model moves.
    std::vector<Channel> properties; ///< All that is no part of a pose. Only conversions use them.
};

struct Light {
    enum class Kind { point, spot, sun, ambient };

    std::string name;
    Kind kind = Kind::point;
    glm::vec3 position{0};
    glm::vec3 direction{0, 0, -1}; ///< In which a spot or a sun shines.
    glm::vec3 color{1};            ///< Linear; its largest part is one.
    float intensity = 1;           ///< In the format's own unit: for glTF, candela or lux.
    float range = 0;               ///< Zero is no end.
    float inner_radians = 0;       ///< From a spot's axis to where it starts to fade.
    float outer_radians = 0;
    std::optional<std::size_t> node; ///< Whose space it is in. None is the model's.
};

struct Camera {
    std::string name;
    glm::vec3 position{0};
    glm::vec3 direction{0, 0, -1};
    glm::vec3 up{0, 1, 0};
    float fov_radians = 1; ///< Vertical.
    float near_clip = 0.1F;
    float far_clip = 0;              ///< Zero is no far plane.
    std::optional<std::size_t> node; ///< As in Light.
    float aspect = 1;                ///< Width over height. Zero is that of the picture.
};

/// A number or a colour of an effect.
struct Varying {
    glm::vec4 still{0};
    std::vector<Channel> by_clip; ///< Empty when it is always `still`.
};

/// What an emitter and a ribbon both have. Lengths are in the node's units, and times in seconds.
struct Effect {
    std::string name;
    std::optional<std::size_t> node;
    glm::vec3 position{0};
    std::size_t material = 0;
    Varying showing;
    float life_s = 0;
    float gravity = 0;
    std::uint32_t rows = 1; ///< Of the cells of its texture.
    std::uint32_t columns = 1;
};

/// Sprites that leave a rectangle, up the node's Z axis.
struct Emitter : Effect {
    Varying rate;
    Varying speed;
    float speed_spread = 0; ///< As a share of the speed.
    Varying spread_radians;
    Varying length;
    Varying width;
    float middle =
        0.5F; ///< The share of its life at which a sprite has its second colour and size.
    std::array<glm::vec4, 3> colors{};
    std::array<float, 3> half_sizes{};
    /// Before the middle and after it: the first cell, the last, and how often they play.
    std::array<std::array<std::uint32_t, 3>, 2> cells{};
    bool lies_flat = false;
    int priority = 0;
};

/// A trail whose edges lie along the node's Y axis.
struct Ribbon : Effect {
    Varying above;
    Varying below;
    Varying color;
    Varying alpha;
    float edges_a_second = 0;
};

enum class Up { y, z };

struct Model {
    std::string name;
    std::vector<Mesh> meshes;
    std::vector<Material> materials;
    std::vector<Texture> textures;
    std::vector<Light> lights;
    std::vector<Camera> cameras;
    std::vector<Node> nodes;
    std::vector<Skin> skins;
    std::vector<Clip> clips;
    std::vector<Emitter> emitters;
    std::vector<Ribbon> ribbons;

    Up up = Up::y;
    glm::mat3 to_stage{1};                ///< Turns it so that Z is up and it faces +X.
    std::optional<float> metres_per_unit; ///< None when the format has no units.
    /// Its exporter put the change of axes and of units into every node, as those of FBX do.
    bool nodes_carry_axes = false;
    bool photometric = false;     ///< Its lights are in candela and lux.
    bool is_flat = false;         ///< It comes from `flatten`.
    std::set<std::string> losses; ///< What its source has and it lacks, in words for the user.

    /// Adds a loss such as "lights (3)", unless there are none.
    void lose(std::string_view what, std::size_t count);
};

/// Calls `visit` with each of the material's optional textures.
void for_each_map(auto& material, const auto& visit) {
    for (auto* map :
         {&material.base, &material.emission_map, &material.normal_map, &material.metal_rough_map,
          &material.occlusion_map, &material.opacity_map, &material.lightmap}) {
        visit(*map);
    }
}

/// Where each of the surface's vertices lies in the texture.
std::vector<glm::vec2> uvs_of(const Surface& surface, const TextureUse& use);

std::size_t triangle_count(const Mesh& mesh);
glm::mat4 matrix_of(const Pose& pose);
/// From its parent.
glm::mat4 matrix_of(const Node& node);

} // namespace diorama::model
