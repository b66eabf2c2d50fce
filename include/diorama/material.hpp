// Textures, meshes, and how a surface is drawn.
//
// Experimental: Vertex and Material follow the renderer, and may change between releases.
#pragma once

#include "diorama/geometry.hpp"
#include "diorama/image.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace diorama {

/// Immutable. A renderer can key its uploads by address and watch `weak_from_this` for the end.
struct Texture : std::enable_shared_from_this<Texture> {
    std::string name;
    std::vector<Image> levels; ///< The image, then its mipmaps down to one pixel.
    bool stand_in = false;     ///< Made up, because the file is missing.
};

struct Vertex {
    Vec3 position;
    Vec3 normal{0, 0, 1};
    std::array<Vec2, 2> uv;               ///< From the top left of the image.
    std::array<float, 4> tangent{};       ///< The last is the handedness. All zero for none.
    std::array<std::uint32_t, 4> bones{}; ///< Counted from the item's first bone.
    std::array<float, 4> weights{};       ///< They sum to one, or to zero when unskinned.
    /// Baked light, added to the view's: R, G and B at half their strength. Then the share of the
    /// view's directional lights that arrives.
    std::array<std::uint8_t, 4> light{0, 0, 0, 255};
    float layer_weight = 1; ///< See Combine.
    Vec3 lightmap_uv; ///< Its place in a lightmap. On the back of a triangle, Z is added to X.
    /// R, G, B and A in display space. See `Material::vertex_colors`.
    std::array<std::uint8_t, 4> color{255, 255, 255, 255};
    std::array<Vec2, 2> more_uvs; ///< The third set and the fourth.
};

/// Immutable, like a Texture. Front faces are counter-clockwise.
struct Mesh : std::enable_shared_from_this<Mesh> {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices; ///< Three a triangle.
    std::uint32_t bone_count = 0;
    Box bounds; ///< Of the vertices before they are skinned.
};

/// How a colour c with alpha a meets the colour d that is already there.
enum class Blend : std::uint8_t {
    opaque,        ///< c
    alpha,         ///< c a + d (1 - a)
    additive,      ///< c a + d
    modulate,      ///< c d
    modulate_2x,   ///< 2 c d
    add_whole,     ///< c + d
    modulate_add,  ///< c d + d
    screen,        ///< c (1 - d) + d
    premultiplied, ///< c + d (1 - a)
    add_inverse,   ///< c (1 - a) + d
    only_inverse,  ///< c (1 - a)
    only_alpha,    ///< c a
};

enum class UvSource : std::uint8_t {
    first,
    second,
    sphere, ///< From the normal, as the camera sees it.
    above,  ///< X and Y in the mesh's own space, times `uv_above_scale`.
    third,
    /// These two are for a base texture that is laid out by longitude and latitude: the way from
    /// the eye, and its reflection. Only the offset of the UvTransform counts.
    sky,
    mirror,
};

constexpr float uv_above_scale = -0.24F;

struct Sampler {
    const Texture* texture = nullptr; ///< None reads as white.
    bool repeat_u = false;            ///< Otherwise clamped.
    bool repeat_v = false;
    bool mirror_u = false; ///< Every second repeat is mirrored.
    bool mirror_v = false;
    bool nearest = false; ///< Seen from close by, its texels are squares.
    /// For an emissive, normal, ORM or occlusion map: it lies on the second set of UVs, and not
    /// where the base texture does.
    bool second_uv = false;

    bool operator==(const Sampler&) const = default;
};

/// uv becomes u_axis * u + v_axis * v + offset.
struct UvTransform {
    Vec2 u_axis{1, 0};
    Vec2 v_axis{0, 1};
    Vec2 offset;

    bool operator==(const UvTransform&) const = default;
};

/// What physically based shading needs. Either map may be absent.
struct PhysicalMaps {
    Sampler orm;         ///< Occlusion, roughness, metalness, and in alpha the team mask.
    Sampler environment; ///< Reflected; laid out by longitude and latitude.
    Color team;
    Color fresnel{1, 1, 1, 0}; ///< The colour of grazing angles, and its strength.

    bool operator==(const PhysicalMaps&) const = default;
};

/// What multiplies a material's further maps.
struct MapFactors {
    Vec3 emissive{1, 1, 1}; ///< In display space. It may pass one.
    float normal = 1;       ///< Of the lean.
    float occlusion = 1;    ///< With zero, nothing is occluded.
    float roughness = 1;
    float metalness = 1;
    Sampler occlusion_map; ///< Its red takes the place of the ORM map's.
};

/// How a base texture A, further textures B and C, a vertex's layer weight w and the weights k of
/// the Layers give a colour. What follows a semicolon glows: it is added after lighting.
enum class Combine : std::uint8_t {
    modulate,         ///< A B C
    gloss,            ///< A; a highlight, times A.a
    reflect,          ///< A; B A.a
    metal,            ///< A; A A.a B
    metal_glow,       ///< A; A A.a B + C C.a w
    glow,             ///< A; B B.a w k.y
    mix,              ///< M = mix(B, A, w)
    mix_metal,        ///< M; M M.a C
    mix_glow,         ///< mix(B (1 - B.a), A, w); B B.a (1 - w)
    mix_2x,           ///< mix(A, 2 A B, w)
    overlay,          ///< O = mix(mix(A, B, B.a), A, w)
    overlay_2x,       ///< 2 C O
    overlay_alpha_2x, ///< 2 C mix(mix(A, B, B.a), A, C.a)
    masked_metal,     ///< mix(mix(2 A B, C, C.a w), A, A.a)
    masked_add,       ///< mix(2 A B + C C.a w, A, A.a)
    add,              ///< A; B
    add_unmasked,     ///< A; B (1 - A.a)
    glow_unmasked,    ///< A; B B.a (1 - A.a)
    masked,           ///< mix(A B, A, A.a)
    masked_2x,        ///< S = mix(2 A B, A, A.a)
    masked_2x_glow,   ///< S; C C.a k.z
    masked_2x_unlit,  ///< S (1 - C.a k.z); C C.a k.z
    decal,            ///< D = mix(A, B, B.a)
    decal_glow,       ///< D; A A.a k.x
    masked_decal,     ///< mix(D, A, A.a)
    decal_on_2x,      ///< mix(2 A B, C, C.a)
    cross_fade,       ///< mix(mix(A, B, k.y), C, k.z), which then stands for A in the alpha too
    emblem,           ///< E = A mix(1, B, B.a)
    emblem_border,    ///< mix(E, C, C.a)
    /// A, by w, lies over ice. Its surface is C, and the stack holds what shows in it, what shows
    /// behind that, and a map of their depth, cover and glow. B is reflected.
    ice,
    /// A, B, C and the first of the stack each lie on their own set of UVs. The red, green and blue
    /// of `Vertex::color` weigh the first three, and its alpha darkens all. The next four of the
    /// stack hold their heights in alpha, and the last is reflected, times k.x.
    four_layers,
};

/// The alpha that goes with a Combine.
enum class CombineAlpha : std::uint8_t {
    first,      ///< A.a
    one,        ///< 1
    second,     ///< B.a
    second_2x,  ///< 2 B.a
    product,    ///< A.a B.a
    product_2x, ///< 2 A.a B.a
    sum,        ///< A.a + B.a
};

/// The textures past the third, for `Combine::ice` and `Combine::four_layers`.
using LayerStack = std::array<Sampler, 6>;

struct Layers {
    Combine combine = Combine::modulate;
    UvSource second_from = UvSource::second;
    UvSource third_from = UvSource::first;
    Sampler second;
    Sampler third;
    UvTransform second_uv;
    UvTransform third_uv;
    CombineAlpha alpha = CombineAlpha::first;
    bool fades_at_edges = false; ///< Alpha falls to nothing where the surface turns from the eye.
    Vec3 weights{1, 1, 1};
    const LayerStack* stack = nullptr; ///< It lives as long as the textures do.

    bool operator==(const Layers&) const = default;
};

/// Whether a solid item casts shadows. One that casts `only` is moved to `View::casters`.
enum class Shadows : std::uint8_t { cast, none, only };

struct Material {
    Sampler base;
    Color color; ///< Multiplies the texture.
    UvTransform uv;
    Blend blend = Blend::opaque;
    float alpha_cutoff = 0; ///< A fragment with less alpha is dropped.
    float opacity = 1;      ///< Fades what is left towards having no effect, in any blend.
    UvSource uv_from = UvSource::first;
    bool depth_test = true; ///< Passes on equal depth.
    bool depth_write = true;
    bool two_sided = false;
    bool lit = true;
    bool fogged = true;
    Shadows shadows = Shadows::cast;

    // The remaining features are for meshes only, and any of them may be combined.
    bool vertex_colors = false;         ///< `Vertex::color` multiplies the texture.
    bool inverse_vertex_colors = false; ///< With those, one minus the colour does.
    float emissive_gain = 1;
    Sampler emissive_map; ///< Added after lighting, times `emissive_gain`.
    Sampler normal_map;   ///< X and Y along the tangents, or else along the UVs.
    const Texture* specular_map =
        nullptr; ///< For lights with a projection. It lies as the base does.
    std::optional<PhysicalMaps> physical; ///< Without it, a surface is matte, as in the old games.
    std::optional<Layers> layers;
    /// Baked light for a lit mesh, in place of `Vertex::light`. It holds R, G and B at half their
    /// strength, with the daylight in them, and has no mipmaps.
    const Texture* lightmap = nullptr;
    const MapFactors* factors = nullptr; ///< It lives as long as the textures do.

    bool operator==(const Material&) const = default;
};

} // namespace diorama
