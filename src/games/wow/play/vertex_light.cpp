#include "games/wow/play/vertex_light.hpp"

#include <algorithm>

namespace diorama::wow {
namespace {

namespace flag = wmo::group_flag;

/// Daylight reaches this far in from a door.
constexpr float fade_depth = 6;
constexpr float neutral = 127.0F / 255;

glm::vec3 ambient_of(const wmo::Root& root, const wmo::Group& group) {
    if (!group.ambient.empty() && std::bit_cast<std::uint32_t>(group.ambient[0]) != ~0U) {
        return group.ambient[0].color();
    }
    return root.ambients.empty() ? root.header.ambient.color() : root.ambients[0].colors[0].color();
}

/// One past the last vertex of the transition batches.
std::size_t transition_end(const wmo::Group& group) {
    const std::size_t batches =
        std::min<std::size_t>(group.header.transition_batches, group.batches.size());
    return batches == 0 ? 0 : group.batches[batches - 1].highest_vertex + std::size_t{1};
}

/// Exporters fill a shell that was never baked with the neutral grey, which would double the sun.
bool is_unbaked(std::span<const wmo::Bgra> colors) {
    return std::ranges::all_of(
        colors, [](wmo::Bgra color) { return color.r == 127 && color.g == 127 && color.b == 127; });
}

/// To half strength, without the ambient. Away from doors, alpha is a boost past white.
glm::vec3 rescaled(glm::vec4 stored, glm::vec3 baked_ambient, bool transition) {
    const glm::vec3 color{stored};
    const glm::vec3 whole = transition ? glm::max(color - baked_ambient, 0.0F) * (1 - stored.a)
                                       : color * (1 + stored.a * 255 / 64) - baked_ambient;
    return glm::clamp(whole / 2.0F, 0.0F, 1.0F);
}

/// From zero deep inside to one at a door to daylight.
float daylight_at(const PortalGraph& graph, const Cell& cell, glm::vec3 position) {
    float sum = 0;
    for (const Door& door : cell.doors) {
        const float to_plane = door.distance(position);
        const float to_polygon = graph.distance_to(door.portal, position);
        const float distance = to_polygon <= std::abs(to_plane) + 1e-3F ? to_plane : to_polygon;
        if (graph.cells()[door.beyond].daylit()) {
            sum += std::max(0.0F, 1 - std::max(distance, 0.0F) / fade_depth);
        } else if (std::abs(distance) < 1) {
            return 0; // In a doorway to another room, it must match that room.
        }
    }
    return core::clamp_finite(sum, 0.0F, 1.0F);
}

} // namespace

std::vector<VertexLight> prepare_light(const wmo::Root& root, const PortalGraph& graph,
                                       std::size_t index, const wmo::Group& group) {
    const auto header_has = [&](std::uint16_t bit) { return (root.header.flags & bit) != 0; };
    const std::uint32_t flags = group.header.flags;
    const bool daylit =
        (flags & (flag::exterior | flag::lit_as_exterior)) != 0 || (flags & flag::interior) == 0;
    const bool has_colors = (flags & flag::has_light_colors) != 0 && !group.color_sets.empty() &&
                            !(daylit && is_unbaked(group.color_sets[0]));
    const std::span<const wmo::Bgra> stored =
        has_colors ? std::span{group.color_sets[0]} : std::span<const wmo::Bgra>{};
    const glm::vec3 ambient = ambient_of(root, group);
    const glm::vec3 baked_ambient = header_has(wmo::Header::ambient_not_baked)
                                        ? glm::vec3{0}
                                        : glm::vec3{root.header.ambient.color()};
    const std::size_t transitions = transition_end(group);

    std::vector<VertexLight> lights(group.positions.size());
    for (std::size_t i = 0; i < lights.size(); ++i) {
        glm::vec3 color{daylit ? 0 : 0.5F};
        float daylight = 0;
        if (i < stored.size()) {
            const glm::vec4 own = stored[i].color();
            color = header_has(wmo::Header::colors_are_final)
                        ? glm::vec3{own}
                        : rescaled(own, baked_ambient, i < transitions);
            daylight = i < transitions ? own.a : 0;
            if (i < transitions && !header_has(wmo::Header::no_door_fade)) {
                daylight = daylight_at(graph, graph.cells()[index], group.positions[i]);
                color = glm::mix(color, glm::vec3{neutral}, daylight);
            }
        }
        daylight = daylit ? 1 : daylight;
        const glm::vec4 levels =
            glm::min(glm::vec4{color + ambient * (1 - daylight) / 2.0F, daylight}, 1.0F) * 255.0F;
        for (int channel = 0; channel < 4; ++channel) {
            lights[i][channel] = static_cast<std::uint8_t>(std::lround(levels[channel]));
        }
    }
    return lights;
}

} // namespace diorama::wow
