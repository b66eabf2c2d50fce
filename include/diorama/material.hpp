// Textures, meshes and how a surface is drawn, in terms that belong to no game.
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
    std::array<Vec2, 2> uv;                   ///< From the top left of the image.
    std::array<float, 4> tangent{1, 0, 0, 1}; ///< The last is the handedness.
    std::array<std::uint32_t, 4> bones{};     ///< Counted from the item's first bone.
    std::array<float, 4> weights{};           ///< They sum to one, or to zero when unskinned.
};

/// Immutable, like a Texture. Front faces are counter-clockwise.
struct Mesh : std::enable_shared_from_this<Mesh> {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices; ///< Three a triangle.
};

/// How a colour c with alpha a meets the colour d that is already there.
enum class Blend : std::uint8_t {
    opaque,      ///< c
    alpha,       ///< c a + d (1 - a)
    additive,    ///< c a + d
    modulate,    ///< c d
    modulate_2x, ///< 2 c d
};

struct Sampler {
    const Texture* texture = nullptr; ///< None reads as white.
    bool repeat_u = false;            ///< Otherwise clamped.
    bool repeat_v = false;
};

/// uv becomes u_axis * u + v_axis * v + offset.
struct UvTransform {
    Vec2 u_axis{1, 0};
    Vec2 v_axis{0, 1};
    Vec2 offset;
};

/// The further maps of a physically based material. Each may be absent.
struct PhysicalMaps {
    Sampler normal;      ///< X and Y in tangent space; Z is rebuilt.
    Sampler orm;         ///< Occlusion, roughness, metalness, and in alpha the team mask.
    Sampler emissive;    ///< Times `emissive_gain`.
    Sampler environment; ///< Reflected; laid out by longitude and latitude.
    float emissive_gain = 1;
    Color team;
    Color fresnel{1, 1, 1, 0}; ///< The colour of grazing angles, and its strength.
};

struct Material {
    Sampler base;
    Color color; ///< Multiplies the texture.
    UvTransform uv;
    Blend blend = Blend::opaque;
    float alpha_cutoff = 0; ///< A fragment with less alpha is dropped.
    float opacity = 1;      ///< Fades what is left towards having no effect, in any blend.
    std::uint8_t uv_set = 0;
    bool sphere_map = false; ///< UVs come from the normal, as the camera sees it.
    bool depth_test = true;  ///< Passes on equal depth.
    bool depth_write = true;
    bool two_sided = false;
    bool lit = true;
    bool fogged = true;
    std::optional<PhysicalMaps> physical;
};

} // namespace diorama
