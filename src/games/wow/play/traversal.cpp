#include "games/wow/play/traversal.hpp"

#include <algorithm>

namespace diorama::wow {
namespace {

/// More are merged into one, which bounds the work in a maze.
constexpr std::size_t most_windows = 4;

/// Windows are rounded outwards to this, against rounding at a door's edge and so that they cannot
/// grow for ever by tiny steps.
constexpr float window_grain = 1.0F / 256;

/// The floor decides which group the eye is in, and may run on this far past a doorway.
constexpr float floor_overrun = 2.25F;

/// The box in a root is sometimes a little tight.
constexpr float box_margin = 0.5F;

/// In clip space.
std::array<glm::vec4, 5> sides_of(const Window& window) {
    return {{{1, 0, 0, -window.low.x},
             {-1, 0, 0, window.high.x},
             {0, 1, 0, -window.low.y},
             {0, -1, 0, window.high.y},
             {0, 0, 0, 1}}};
}

bool contains(const Window& outer, const Window& inner) {
    return glm::min(outer.low, inner.low) == outer.low &&
           glm::max(outer.high, inner.high) == outer.high;
}

bool touches(const Window& window, const glm::mat4& to_clip, const core::Bounds& box) {
    return std::ranges::none_of(sides_of(window), [&](glm::vec4 side) {
        const glm::vec4 plane = side * to_clip;
        return glm::dot(plane, glm::vec4{box.center(), 1}) +
                   glm::dot(glm::abs(glm::vec3{plane}), box.size() / 2.0F) <
               0;
    });
}

} // namespace

Traversal::Traversal(const PortalGraph& graph, const asset::CullQuery& query,
                     std::optional<std::size_t> group)
    : graph_{graph}, query_{query},
      walls_hide_{query.culling == Culling::portals && graph.is_enclosed(group)} {
    if (walls_hide_) {
        walk(group);
    }
    for (std::size_t i = 0; i < graph.cells().size(); ++i) {
        const Cell& cell = graph.cells()[i];
        if (cell.drawn && (i == group || shows(i, collision::grown(cell.bounds, box_margin)))) {
            visible_.push_back(i);
        }
    }
}

std::size_t Traversal::node_of(std::optional<std::size_t> group) const {
    return group && !graph_.cells()[*group].open ? *group : graph_.cells().size();
}

bool Traversal::shows(std::optional<std::size_t> group, const core::Bounds& box) const {
    if (query_.culling == Culling::none) {
        return true;
    }
    const auto through = [&](const Window& window) { return touches(window, query_.to_clip, box); };
    if (!walls_hide_ ||
        (group && (graph_.cells()[*group].flags & wmo::group_flag::always_drawn) != 0)) {
        return through({});
    }
    return std::ranges::any_of(windows_[node_of(group)], through);
}

void Traversal::walk(std::optional<std::size_t> group) {
    const std::vector<Cell>& cells = graph_.cells();
    windows_.resize(cells.size() + 1);
    reach(node_of(group), {});
    // NOLINTNEXTLINE(modernize-loop-convert): it grows meanwhile.
    for (std::size_t next = 0; next < pending_.size(); ++next) {
        const auto [node, window] = pending_[next];
        if (node < cells.size()) {
            pass_doors(node, window, node == group);
            continue;
        }
        for (std::size_t i = 0; i < cells.size(); ++i) {
            if (cells[i].open) {
                pass_doors(i, window, !group);
            }
        }
    }
}

void Traversal::reach(std::size_t node, Window window) {
    std::vector<Window>& known = windows_[node];
    if (std::ranges::any_of(known, [&](const Window& old) { return contains(old, window); })) {
        return;
    }
    std::erase_if(known, [&](const Window& old) { return contains(window, old); });
    if (known.size() == most_windows) {
        for (const Window& old : known) {
            window = {glm::min(window.low, old.low), glm::max(window.high, old.high)};
        }
        known.clear();
    }
    known.push_back(window);
    pending_.emplace_back(node, window);
}

void Traversal::pass_doors(std::size_t group, const Window& window, bool holds_eye) {
    const Cell& cell = graph_.cells()[group];
    for (const std::size_t part : cell.parts) {
        reach(node_of(part), window);
    }
    for (const Door& door : cell.doors) {
        // With the eye in the doorway the portal has no useful outline, and hides nothing.
        const float side = door.distance(query_.eye);
        const float tolerance = query_.near_radius + (holds_eye && side < 0 ? floor_overrun : 0);
        if (std::abs(side) <= tolerance &&
            graph_.distance_to(door.portal, query_.eye) <= tolerance) {
            reach(node_of(door.beyond), window);
        } else if (const std::optional<Window> inner =
                       side > 0 ? narrowed(window, door.portal) : std::nullopt) {
            reach(node_of(door.beyond), *inner);
        }
    }
}

std::optional<Window> Traversal::narrowed(const Window& window, std::size_t portal) const {
    thread_local std::vector<glm::vec4> polygon;
    polygon.clear();
    for (const glm::vec3& corner : graph_.outline(portal)) {
        polygon.push_back(query_.to_clip * glm::vec4{corner, 1});
    }
    for (const glm::vec4& side : sides_of(window)) {
        clip(polygon, side);
    }
    if (polygon.size() < 3) {
        return std::nullopt;
    }
    Window inner{window.high, window.low};
    for (const glm::vec4& corner : polygon) {
        const glm::vec2 seen = glm::vec2{corner} / corner.w;
        if (!std::isfinite(seen.x + seen.y)) {
            return window;
        }
        inner = {glm::min(inner.low, seen), glm::max(inner.high, seen)};
    }
    return Window{
        glm::max(glm::floor(inner.low / window_grain - 0.1F) * window_grain, window.low),
        glm::min(glm::ceil(inner.high / window_grain + 0.1F) * window_grain, window.high)};
}

} // namespace diorama::wow
