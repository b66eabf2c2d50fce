#include "viewer/state/picking.hpp"

#include "asset/part_kind.hpp"
#include "frame/meshes.hpp"
#include "frame/texel.hpp"
#include "frame/view_builder.hpp"
#include "viewer/state/debug_draw.hpp"

#include <algorithm>

namespace diorama::viewer {
namespace {

using core::to_glm;

/// Roughly how much of the picture a material changes there, from 0 to 1.
float strength_at(const Material& material, glm::vec2 uv, float alpha) {
    const glm::vec4 color =
        to_glm(material.color) * glm::vec4{1, 1, 1, alpha} * frame::texel_at(material.base, uv);
    if (material.blend == Blend::opaque) {
        return color.a >= material.alpha_cutoff ? 1 : 0;
    }
    const bool adds = material.blend == Blend::additive || material.blend == Blend::add_whole;
    return color.a * (adds ? std::max({color.r, color.g, color.b}) : 1);
}

void pick_in(const View& view, const Item& item, collision::Ray& ray,
             std::optional<Pick>& nearest) {
    constexpr float faint = 0.25F;
    const auto* range = std::get_if<MeshRange>(&item.geometry);
    const bool mirrored =
        range && glm::determinant(glm::mat3{to_glm(view.copies[range->first_copy].transform)}) < 0;
    const bool culls = range && !item.material.two_sided;
    for (std::size_t i = 0, count = triangle_count(view, item); i < count; ++i) {
        const auto [a, b, c] = triangle(view, item, i);
        const collision::Triangle corners{to_glm(a.position), to_glm(b.position),
                                          to_glm(c.position)};
        const std::optional<collision::Hit> hit = collision::intersect(ray, corners);
        if (!hit) {
            continue;
        }
        const bool from_behind = glm::dot(hit->normal, ray.direction) > 0;
        const glm::vec2 uv = to_glm(a.uv) + (to_glm(b.uv) - to_glm(a.uv)) * hit->barycentrics.x +
                             (to_glm(c.uv) - to_glm(a.uv)) * hit->barycentrics.y;
        if ((!culls || from_behind == mirrored) &&
            strength_at(item.material, uv, a.color.a) > faint) {
            ray.reach = hit->distance;
            nearest = {item.source, corners, ray.at(hit->distance),
                       core::unit_or(from_behind ? -hit->normal : hit->normal, {0, 0, 1})};
        }
    }
}

} // namespace

collision::Ray ray_through(const View& view, glm::vec2 pixel) {
    const Viewport& area = view.viewport;
    const glm::vec2 at =
        (pixel - glm::vec2{area.x, area.y}) / glm::vec2{area.width, area.height} * 2.0F - 1.0F;
    const glm::mat4 lens = to_glm(view.projection);
    const frame::Viewpoint axes = frame::viewpoint_of(view.camera);
    return {axes.eye, glm::normalize(axes.right * at.x / lens[0][0] - axes.up * at.y / lens[1][1] -
                                     axes.back)};
}

std::optional<glm::vec2> pixel_of(const View& view, glm::vec3 point) {
    const Viewport& area = view.viewport;
    const glm::vec4 clip =
        to_glm(view.projection) * to_glm(view.world_to_eye) * glm::vec4{point, 1};
    if (!(clip.w > 0)) {
        return std::nullopt;
    }
    return glm::vec2{area.x, area.y} +
           (glm::vec2{clip.x, -clip.y} / clip.w + 1.0F) / 2.0F * glm::vec2{area.width, area.height};
}

bool is_near(const View& view, glm::vec3 point, glm::vec2 pixel) {
    constexpr float grab_pixels = 10;
    const std::optional<glm::vec2> shown = pixel_of(view, point);
    return shown && glm::distance(*shown, pixel) < grab_pixels;
}

collision::Triangle corners_of(const View& view, const Item& item, std::size_t index) {
    const auto [a, b, c] = triangle(view, item, index);
    return {to_glm(a.position), to_glm(b.position), to_glm(c.position)};
}

std::optional<Pick> pick(const View& view, glm::vec2 pixel) {
    collision::Ray ray = ray_through(view, pixel);
    std::optional<Pick> nearest;
    for (const Pass pass : {Pass::solid, Pass::water, Pass::blended}) {
        for (const Item& item : view.items(pass)) {
            const bool is_scenery =
                item.source.kind == overlay_kind || item.source.kind == asset::veil_part.name;
            if (!is_scenery && collision::entry(ray, frame::bounds_of(view, item))) {
                pick_in(view, item, ray, nearest);
            }
        }
    }
    return nearest;
}

bool keep_triangles(View& view, Item& item, const std::function<bool(const Corners&)>& wanted) {
    auto* range = std::get_if<MeshRange>(&item.geometry);
    if (range == nullptr || range->copy_count > 1) {
        return true;
    }
    const auto first = static_cast<std::uint32_t>(view.parts.size());
    for (std::uint32_t i = 0; i < range->part_count; ++i) {
        const MeshPart whole = view.parts[range->first_part + i];
        const auto vertex = [mesh = whole.mesh](std::uint32_t at) {
            return &mesh->vertices[mesh->indices[at]];
        };
        bool in_run = false;
        for (std::uint32_t at = whole.first; at + 2 < whole.first + whole.count; at += 3) {
            const bool kept = wanted({vertex(at), vertex(at + 1), vertex(at + 2)});
            if (kept && in_run) {
                view.parts.back().count += 3;
            } else if (kept) {
                view.parts.push_back({whole.mesh, at, 3});
            }
            in_run = kept;
        }
    }
    range->first_part = first;
    range->part_count = static_cast<std::uint32_t>(view.parts.size()) - first;
    return range->part_count > 0;
}

} // namespace diorama::viewer
