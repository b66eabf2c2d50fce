// A small modelling kit, and its meshes as MDL text.
#pragma once

#include "core/math.hpp"
#include "core/random.hpp"

#include <array>
#include <functional>
#include <string>
#include <vector>

namespace diorama::demo {

struct Point {
    glm::vec3 position;
    glm::vec2 uv;
};

struct Mesh {
    std::vector<Point> points;
    std::vector<std::array<std::size_t, 3>> triangles;

    Mesh& operator+=(const Mesh& other);
    Mesh warped(const std::function<glm::vec3(glm::vec3)>& warp) const;
    Mesh scaled(glm::vec3 factors) const;
    /// Turned about Y, so that its top leans toward +X.
    Mesh tipped(float radians) const;
    /// Turned about Z, then moved.
    Mesh placed(glm::vec3 place, float radians = 0) const;
};

/// Quads between the points that `point_at` gives for shares from 0 to 1. From the front, the first
/// share runs to the right and the second runs up.
Mesh sheet(int columns, int rows, const std::function<Point(glm::vec2)>& point_at);

/// Spins an outline of radii and heights, listed from the bottom up, about Z.
Mesh lathe(const std::vector<glm::vec2>& outline, int sides);

Mesh ball(glm::vec3 radii);

/// Faces up, with the whole texture laid over it.
Mesh disc(float radius, int rings = 1);

/// A worn block with no underside. Its faces take cells of a four by four atlas.
Mesh block(glm::vec3 half_size, core::Random random);

/// What a Geoset holds before its Groups, with smooth normals and every vertex in the first group.
std::string mdl_text(const Mesh& mesh);

/// The extent fields of MDL, on one line.
std::string mdl_text(const core::Bounds& box);

} // namespace diorama::demo
