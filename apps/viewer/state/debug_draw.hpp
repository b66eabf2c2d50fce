// Draws lines and tinted triangles into a finished view, for the renderer to draw with the rest.
#pragma once

#include "asset/instance.hpp"
#include "collision/geometry.hpp"

namespace diorama::viewer {

/// The `Source::kind` of what it draws.
constexpr std::string_view overlay_kind = "overlay";

/// What it draws is one item, of the kind "overlay". Use one at a time.
class DebugDraw {
public:
    enum class Depth { on_surfaces, over_all };

    DebugDraw(View& view, Depth depth, float pixels = 1.5F);

    Color color;

    void line(glm::vec3 from, glm::vec3 to);
    void loop(std::span<const glm::vec3> corners);
    void box(const core::Bounds& box);
    void circle(glm::vec3 center, float radius, int about_axis);
    /// A square that faces the eye.
    void dot(glm::vec3 point, float pixels);
    void fill(const collision::Triangle& triangle);

private:
    /// The size of a pixel at a point.
    float pixel_at(glm::vec3 point) const;
    void quad(const std::array<glm::vec3, 4>& corners);

    View& view_;
    frame::Viewpoint eye_;
    std::size_t item_;
    float pixels_;
};

} // namespace diorama::viewer
