#include "viewer/state/debug_draw.hpp"

#include "frame/view_builder.hpp"

namespace diorama::viewer {
namespace {

constexpr auto last_pass = static_cast<std::size_t>(Pass::blended);
constexpr std::uint32_t most_vertices = 1 << 21;
/// So much of the way to the eye lifts a line off its surface.
constexpr float lift = 0.002F;

} // namespace

DebugDraw::DebugDraw(View& view, Depth depth, float pixels)
    : view_{view}, eye_{frame::viewpoint_of(view.camera)}, item_{view.passes[last_pass].size()},
      pixels_{pixels} {
    view.passes[last_pass].push_back(
        {TriangleRange{static_cast<std::uint32_t>(view.vertices.size())},
         {.blend = Blend::alpha,
          .depth_test = depth == Depth::on_surfaces,
          .depth_write = false,
          .two_sided = true,
          .lit = false,
          .fogged = false},
         {.kind = overlay_kind}});
}

float DebugDraw::pixel_at(glm::vec3 point) const {
    return 2 * eye_.depth_of(point) /
           (core::to_glm(view_.projection)[1][1] * static_cast<float>(view_.viewport.height));
}

void DebugDraw::fill(const collision::Triangle& triangle) {
    std::uint32_t& count = std::get<TriangleRange>(view_.passes[last_pass][item_].geometry).count;
    if (count < most_vertices) {
        for (const glm::vec3 corner : triangle) {
            view_.vertices.push_back({core::plain(glm::mix(corner, eye_.eye, lift)), {}, color});
            ++count;
        }
    }
}

void DebugDraw::quad(const std::array<glm::vec3, 4>& corners) {
    fill({corners[0], corners[1], corners[2]});
    fill({corners[0], corners[2], corners[3]});
}

void DebugDraw::line(glm::vec3 from, glm::vec3 to) {
    const float near_clip = frame::near_clip_of(view_.camera);
    if (eye_.depth_of(from) < eye_.depth_of(to)) {
        std::swap(from, to);
    }
    const float far_depth = eye_.depth_of(from);
    if (far_depth <= near_clip) {
        return;
    }
    if (const float depth = eye_.depth_of(to); depth < near_clip) {
        to = glm::mix(from, to, (far_depth - near_clip) / (far_depth - depth));
    }
    const glm::vec3 side =
        core::unit_or(glm::cross(from - eye_.eye, to - eye_.eye), eye_.up) * pixels_ / 2.0F;
    quad({from - side * pixel_at(from), from + side * pixel_at(from), to + side * pixel_at(to),
          to - side * pixel_at(to)});
}

void DebugDraw::loop(std::span<const glm::vec3> corners) {
    for (std::size_t i = 0; i < corners.size(); ++i) {
        line(corners[i], corners[(i + 1) % corners.size()]);
    }
}

void DebugDraw::box(const core::Bounds& box) {
    for (int corner = 0; corner < 8 && !box.empty(); ++corner) {
        for (const int axis : {1, 2, 4}) {
            if ((corner & axis) == 0) {
                line(collision::corner_of(box, corner), collision::corner_of(box, corner | axis));
            }
        }
    }
}

void DebugDraw::circle(glm::vec3 center, float radius, int about_axis) {
    std::array<glm::vec3, 32> corners{};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const float angle = 2 * core::pi * static_cast<float>(i) / corners.size();
        corners[i] = center;
        corners[i][(about_axis + 1) % 3] += radius * std::cos(angle);
        corners[i][(about_axis + 2) % 3] += radius * std::sin(angle);
    }
    loop(corners);
}

void DebugDraw::dot(glm::vec3 point, float pixels) {
    const glm::vec3 right = eye_.right * pixel_at(point) * pixels / 2.0F;
    const glm::vec3 up = eye_.up * pixel_at(point) * pixels / 2.0F;
    quad({point - right - up, point + right - up, point + right + up, point - right + up});
}

} // namespace diorama::viewer
