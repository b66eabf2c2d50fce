// The arrows and the ring by which a selected thing is moved and turned.
#pragma once

#include "collision/geometry.hpp"
#include "diorama/frame.hpp"

namespace diorama::viewer {

/// They are the same size on the screen at any distance.
struct Handles {
    enum class Grip { x, y, z, ring };

    glm::vec3 origin{0};
    bool has_ring = false;

    std::optional<Grip> grip_at(const View& view, glm::vec2 pixel) const;
    /// Where the pointer is along an arrow, in the world's units; or round the ring, in degrees.
    /// None when it is seen too nearly end on.
    std::optional<float> reading(const View& view, glm::vec2 pixel, Grip grip) const;
    void draw(View& view, std::optional<Grip> held) const;

private:
    /// The lines of a grip, end to end.
    std::vector<glm::vec3> path_of(const View& view, Grip grip) const;
};

} // namespace diorama::viewer
