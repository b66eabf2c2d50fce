// 3ds Max's ASCII export, as plain records.
#pragma once

#include "core/math.hpp"
#include "diorama/result.hpp"

#include <array>
#include <vector>

namespace diorama::importing::idtech::ase {

struct Map {
    std::string_view bitmap;
    glm::vec2 offset{0};
    glm::vec2 tiling{1};
    float radians = 0;
};

struct Material {
    std::string_view name;
    glm::vec3 diffuse{0.66F};
    float transparency = 0;
    bool two_sided = false;
    bool has_opacity_map = false;
    std::optional<Map> map; ///< The diffuse one.
};

/// One entry of the material list: a material, and then any that it is made of, at any depth.
using MaterialSlot = std::vector<Material>;

using Corners = std::array<std::uint32_t, 3>;

struct Face {
    Corners vertices{};
    std::uint32_t submaterial = 0;
    std::array<glm::vec3, 3> normals{}; ///< In the object's own space.
};

/// Its faces are as many as the mesh's, or none.
struct UvChannel {
    std::vector<glm::vec2> uvs;
    std::vector<Corners> faces;
};

struct Light {
    std::string_view type;
    glm::vec3 color{1};
    float intensity = 1;
    float hotspot_degrees = 0;
    float falloff_degrees = 0;
};

/// A mesh, a light or a helper. Its faces name only vertices and UVs that are there.
struct Object {
    std::string_view name;
    std::optional<glm::mat4> to_world;
    std::vector<glm::vec3> vertices; ///< In the world's space already.
    std::vector<Face> faces;
    std::vector<UvChannel> channels{1};
    bool has_normals = false;
    std::vector<glm::vec3> colors;
    std::vector<Corners> color_faces; ///< One for each face, or none.
    std::uint32_t material = 0;
    std::optional<Light> light;
};

struct File {
    std::vector<MaterialSlot> materials;
    std::vector<Object> objects;
    bool has_cameras = false;
    bool is_animated = false;
};

/// `text` is from `File::text`, and the result points into it.
Result<File> parse(std::string_view text, std::string_view file);

} // namespace diorama::importing::idtech::ase
