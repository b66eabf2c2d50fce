// The neutral Model: named objects of plain triangles, with their materials and lights.
#pragma once

#include "core/bytes.hpp"
#include "core/math.hpp"

#include <optional>
#include <string>
#include <vector>

namespace diorama::model {

/// An image file, within the model's own or named by it.
struct Picture {
    std::string path;  ///< As the file spells it. For an embedded one, only a name.
    core::Bytes bytes; ///< Empty unless it is embedded.
};

enum class Alpha { opaque, mask, blend };

struct Material {
    std::string name;
    glm::vec4 color{1};                 ///< In display space. It multiplies the picture.
    std::optional<std::size_t> picture; ///< In `Model::pictures`.
    glm::vec3 emission{0};              ///< Linear, and may pass one. It multiplies its picture.
    std::optional<std::size_t> emission_picture;
    Alpha alpha = Alpha::opaque;
    float alpha_cutoff = 0.5F; ///< For a mask.
    bool two_sided = false;
    bool lit = true;
    bool repeat_u = true;
    bool repeat_v = true;
};

struct Vertex {
    glm::vec3 position{0};
    glm::vec3 normal{0, 0, 1}; ///< Of unit length.
    glm::vec2 uv{0};           ///< From the top left of the picture.
};

/// Triangles of one material. Their corners are finite, and run counter-clockwise from the front.
struct Surface {
    std::size_t material = 0;
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
};

struct Object {
    std::string name;
    std::vector<Surface> surfaces;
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
};

/// A node of the file, with or without triangles.
struct Marker {
    std::string name;
    glm::mat4 placement{1}; ///< With no turn or scale for a node that the artist gave none.
};

enum class Up { y, z };

/// All is in the file's own space, with the transforms of its nodes baked in.
struct Model {
    std::vector<Object> objects;
    std::vector<Material> materials;
    std::vector<Picture> pictures;
    std::vector<Light> lights;
    std::vector<Marker> markers;
    Up up = Up::y;
    glm::mat3 to_stage{1};                ///< Turns it so that Z is up and it faces +X.
    std::optional<float> metres_per_unit; ///< None when the format has no units.
};

/// Moves a surface, keeping its front outside under a mirror. Triangles that are then not finite
/// go, and a normal with no direction becomes that of a triangle.
void transform(Surface& surface, const glm::mat4& matrix);

std::size_t triangle_count(const Object& object);

} // namespace diorama::model
