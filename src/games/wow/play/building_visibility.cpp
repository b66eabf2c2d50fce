#include "games/wow/play/building_visibility.hpp"

#include <algorithm>

namespace diorama::wow {
namespace {

/// Floors this close in height are level, and the indoor one wins.
constexpr float level_tolerance = 0.01F;

bool may_hold(const Cell& cell, glm::vec3 point) {
    core::Bounds box = collision::grown(cell.bounds, level_tolerance);
    if (!cell.indoors) {
        box.high.z = collision::endless;
    }
    return cell.drawn && collision::overlap(box, {point, point});
}

/// A portal that lies flat below the point, such as a stairwell's, is floor too.
std::optional<float> hatch_below(const PortalGraph& graph, const Cell& cell, glm::vec3 point) {
    std::optional<float> highest;
    for (const Door& door : cell.doors) {
        const float drop = door.distance(point) / door.plane.z;
        if (door.plane.z > 0.05F && drop >= 0 &&
            graph.distance_to(door.portal, point - glm::vec3{0, 0, drop}) < level_tolerance) {
            highest = std::max(highest.value_or(-collision::endless), point.z - drop);
        }
    }
    return highest;
}

float weight_of(const wmo::Fog& fog, glm::vec3 eye) {
    if ((fog.flags & wmo::Fog::ignores_radii) != 0) {
        return 1;
    }
    const float depth = fog.outer_radius - glm::distance(eye, fog.center);
    return core::clamp_finite(depth / std::max(fog.outer_radius - fog.inner_radius, 1e-3F), 0.0F,
                              1.0F);
}

} // namespace

RoomAt locate(const Layout& layout, Streamer& streamer, glm::vec3 point, bool wait) {
    const std::vector<Cell>& cells = layout.graph.cells();
    RoomAt found;
    float highest = -collision::endless;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        if (!may_hold(cells[i], point)) {
            continue;
        }
        std::shared_ptr<const GroupShape> shape = streamer.shape(i, wait);
        const std::optional<GroupShape::Floor> floor =
            shape ? shape->floor_below(point) : std::nullopt;
        const float unknown =
            !shape && cells[i].indoors ? cells[i].bounds.low.z : -collision::endless;
        const float height =
            std::max(floor ? floor->height : unknown,
                     hatch_below(layout.graph, cells[i], point).value_or(unknown)) +
            (cells[i].indoors ? level_tolerance : 0);
        if (height > highest) {
            highest = height;
            found = {cells[i].indoors ? std::optional{i} : std::nullopt, std::move(shape),
                     floor ? std::optional{floor->light} : std::nullopt};
        }
    }
    // A part of a split group stands for the whole.
    if (found.room && found.shape &&
        (found.shape->records().header.second_flags & wmo::group_flag::split_child) != 0) {
        const auto whole = static_cast<std::size_t>(found.shape->records().header.split_relative);
        found.room = whole < cells.size() ? whole : *found.room;
    }
    return found;
}

BuildingVisibility::BuildingVisibility(const Layout& layout, Streamer& streamer,
                                       const asset::CullQuery& query)
    : layout_{layout}, streamer_{streamer}, query_{query},
      eye_{locate(layout, streamer, query.eye, query.wait)},
      traversal_{layout.graph, query, eye_.room} {
    streamer.focus(eye_.room, traversal_.visible_groups(), !query.wait);
}

bool BuildingVisibility::sees(const core::Bounds& box) const {
    const std::vector<Cell>& cells = layout_.graph.cells();
    const auto through = [&](std::size_t group) {
        return cells[group].indoors && collision::overlap(cells[group].bounds, box) &&
               traversal_.shows(group, box);
    };
    if (query_.culling == Culling::none ||
        std::ranges::any_of(traversal_.visible_groups(), through)) {
        return true;
    }
    if (!traversal_.shows(std::nullopt, box)) {
        return false;
    }
    // The outdoors shows there, which matters unless all of the box is indoors. A box rests on its
    // floor, so its lower corners are raised.
    for (int i = 0; i < 8; ++i) {
        const glm::vec3 corner = collision::corner_of(box, i);
        const std::optional<std::size_t> room =
            locate(layout_, streamer_, i < 4 ? corner + above_feet : corner, query_.wait).room;
        if (!room || traversal_.shows(room, box)) {
            return true;
        }
    }
    return false;
}

std::optional<RoomLight> BuildingVisibility::light_at(glm::vec3 point) const {
    const RoomAt where = locate(layout_, streamer_, point + above_feet, query_.wait);
    return where.room && where.floor_light ? std::optional{room_light_of(*where.floor_light)}
                                           : std::nullopt;
}

std::optional<Fog> BuildingVisibility::fog() const {
    if (!eye_.shape) {
        return std::nullopt;
    }
    const std::optional<float> surface = liquid_height(*eye_.shape, layout_.root, query_.eye);
    const bool submerged = surface && query_.eye.z < *surface;
    const wmo::Fog* thickest = nullptr;
    float weight = 0;
    for (const std::size_t index : eye_.shape->records().header.fogs) {
        if (index < layout_.root.fogs.size()) {
            const wmo::Fog& fog = layout_.root.fogs[index];
            // Under water some fog always holds, if only the neutral one.
            const float own =
                std::max(eye_.room ? weight_of(fog, query_.eye) : 0, submerged ? 1e-3F : 0);
            thickest = own > weight ? &fog : thickest;
            weight = std::max(weight, own);
        }
    }
    if (thickest == nullptr) {
        return std::nullopt;
    }
    // A fog that is fading out draws back into the distance.
    const wmo::FogBand& band = submerged ? thickest->under_water : thickest->in_air;
    const float end = band.end / (submerged ? 1 : weight);
    return end > 0
               ? std::optional<Fog>{{core::plain(band.color.color()), end * band.start_share, end}}
               : std::nullopt;
}

} // namespace diorama::wow
