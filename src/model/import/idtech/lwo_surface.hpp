// The SURF chunk of a LightWave object: how polygons are smoothed, and how they look outside a
// game.
#pragma once

#include "model/import/idtech/lwo_fields.hpp"

#include <optional>

namespace diorama::importing::idtech::lwo {

/// An image on a surface's colour.
struct ImageMap {
    enum class Projection { planar, cylindrical, spherical, cubic, front, uv }; // As it is stored.

    /// Where a projection puts a point of a polygon, from the image's top left.
    glm::vec2 project(glm::vec3 point, glm::vec3 polygon_normal, glm::vec3 polygon_center) const;

    std::optional<std::uint32_t> clip; ///< In LWO2, the number of the CLIP that names the image.
    std::string_view path;             ///< In LWOB.
    Projection projection = Projection::uv;
    std::string_view uv_map;
    int axis = 2;
    glm::vec3 center{0};
    glm::vec3 size{1};
    glm::vec2 wraps{1}; ///< How often it repeats around a cylinder or a sphere.
};

struct Surface {
    std::string_view name;
    glm::vec3 color{200.0F / 255};
    float diffuse = 1;
    float luminosity = 0;
    float transparency = 0;
    float smoothing_radians = 0; ///< Polygons that meet at no more than this share normals.
    bool two_sided = false;
    std::optional<ImageMap> image; ///< The first.
};

Surface read_surface(Fields& chunk, bool is_lwob);

} // namespace diorama::importing::idtech::lwo
