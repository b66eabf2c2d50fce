#include "viewer/state/handles.hpp"

#include "viewer/state/debug_draw.hpp"
#include "viewer/state/overlays.hpp"
#include "viewer/state/picking.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>

namespace diorama::viewer {
namespace {

using Grip = Handles::Grip;

constexpr std::array all_grips{Grip::x, Grip::y, Grip::z, Grip::ring};
/// Of an arrow, as a share of the picture's height.
constexpr float arrow_share = 0.12F;
constexpr float grab_pixels = 7;

glm::vec3 axis_of(Grip grip) {
    return {grip == Grip::x ? 1 : 0, grip == Grip::y ? 1 : 0, grip >= Grip::z ? 1 : 0};
}

float distance_to_segment(glm::vec2 point, glm::vec2 from, glm::vec2 to) {
    const glm::vec2 along = to - from;
    const float share = glm::dot(point - from, along) / std::max(glm::dot(along, along), 1e-6F);
    return glm::distance(point, from + along * std::clamp(share, 0.0F, 1.0F));
}

} // namespace

std::optional<Grip> Handles::grip_at(const View& view, glm::vec2 pixel) const {
    std::optional<Grip> nearest;
    float least = grab_pixels;
    for (const Grip grip : all_grips) {
        const std::vector<glm::vec3> path = path_of(view, grip);
        for (std::size_t i = 1; i < path.size(); ++i) {
            const std::optional<glm::vec2> from = pixel_of(view, path[i - 1]);
            const std::optional<glm::vec2> to = pixel_of(view, path[i]);
            if (const float away = from && to ? distance_to_segment(pixel, *from, *to) : least;
                away < least) {
                least = away;
                nearest = grip;
            }
        }
    }
    return nearest;
}

std::optional<float> Handles::reading(const View& view, glm::vec2 pixel, Grip grip) const {
    constexpr float least_slant = 0.02F;
    const collision::Ray ray = ray_through(view, pixel);
    const glm::vec3 way = glm::normalize(ray.direction);
    const glm::vec3 offset = ray.origin - origin;
    if (grip == Grip::ring) {
        const glm::vec3 on_plane = offset - way * (offset.z / way.z);
        const bool meets_it = std::abs(way.z) > least_slant && offset.z * way.z < 0;
        return meets_it ? std::optional{glm::degrees(std::atan2(on_plane.y, on_plane.x))}
                        : std::nullopt;
    }
    // The point of the axis that is nearest to the ray.
    const glm::vec3 axis = axis_of(grip);
    const float cosine = glm::dot(axis, way);
    const float sine_squared = 1 - cosine * cosine;
    return sine_squared > least_slant * least_slant
               ? std::optional{(glm::dot(offset, axis) - cosine * glm::dot(offset, way)) /
                               sine_squared}
               : std::nullopt;
}

void Handles::draw(View& view, std::optional<Grip> held) const {
    constexpr std::array colors{Color{1, 0.3F, 0.3F, 1}, Color{0.35F, 0.9F, 0.35F, 1},
                                Color{0.4F, 0.55F, 1, 1}, Color{0.4F, 0.8F, 1, 1}};
    DebugDraw draw{view, DebugDraw::Depth::over_all, 3};
    for (const Grip grip : all_grips) {
        const std::vector<glm::vec3> path = path_of(view, grip);
        draw.color = grip == held ? selection_color : colors[static_cast<std::size_t>(grip)];
        for (std::size_t i = 1; i < path.size(); ++i) {
            draw.line(path[i - 1], path[i]);
        }
        if (grip != Grip::ring) {
            draw.dot(path.back(), 10);
        }
    }
}

std::vector<glm::vec3> Handles::path_of(const View& view, Grip grip) const {
    const float half_angle = glm::radians(view.camera.fov_degrees) / 2;
    const float length = 2 * arrow_share * std::tan(half_angle) *
                         glm::distance(origin, core::to_glm(view.camera.eye));
    if (grip != Grip::ring) {
        // The middle is left free, for a click on the thing itself.
        return {origin + axis_of(grip) * length / 5.0F, origin + axis_of(grip) * length};
    }
    constexpr int steps = 48;
    std::vector<glm::vec3> ring;
    for (int i = 0; i <= steps && has_ring; ++i) {
        const float angle = 2 * core::pi * static_cast<float>(i) / steps;
        ring.push_back(origin + glm::vec3{std::cos(angle), std::sin(angle), 0} * length * 0.7F);
    }
    return ring;
}

} // namespace diorama::viewer
