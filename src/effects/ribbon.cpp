#include "effects/ribbon.hpp"

#include "frame/view_builder.hpp"

#include <algorithm>

namespace diorama::effects {
namespace {

/// An edge's top and bottom corner.
using Rung = std::array<LooseVertex, 2>;

Rung rung_of(const RibbonEdge& edge, const RibbonLook& look, Time now) {
    const float age = core::to_seconds(now - edge.birth);
    const glm::vec3 sink{0, 0, look.gravity * age * age};
    const float u = age / core::to_seconds(look.life);
    return {{{core::plain(edge.top - sink), core::plain(look.cell.at({u, 0}))},
             {core::plain(edge.bottom - sink), core::plain(look.cell.at({u, 1}))}}};
}

/// The edge that would have been born at `birth`, between two that were.
RibbonEdge edge_between(const RibbonEdge& older, const RibbonEdge& newer, Time birth) {
    const float share =
        core::to_seconds(birth - older.birth) / core::to_seconds(newer.birth - older.birth);
    return {birth, glm::mix(older.top, newer.top, share),
            glm::mix(older.bottom, newer.bottom, share)};
}

} // namespace

void Ribbon::expire(Time now, Time life) {
    const std::size_t dead = edges_.size() - count_alive(now, life);
    if (dead > 1) {
        edges_.erase(edges_.begin(), edges_.begin() + static_cast<std::ptrdiff_t>(dead - 1));
    }
}

std::size_t Ribbon::count_alive(Time now, Time life) const {
    const auto first_alive = std::ranges::upper_bound(edges_, now - life, {}, &RibbonEdge::birth);
    return static_cast<std::size_t>(edges_.end() - first_alive);
}

TriangleRange Ribbon::draw(const RibbonLook& look, Time now, const RibbonEdge* leading,
                           frame::ViewBuilder& view) const {
    std::vector<LooseVertex>& vertices = view.vertices();
    const std::size_t first = vertices.size();
    const Time oldest = now - look.life;
    for (std::size_t i = 0; i < edges_.size(); ++i) {
        const RibbonEdge& older = edges_[i];
        const RibbonEdge* newer = i + 1 < edges_.size() ? &edges_[i + 1] : leading;
        if (newer == nullptr || newer->starts_strip ||
            newer->birth <= std::max(oldest, older.birth)) {
            continue;
        }
        const Rung from =
            rung_of(older.birth < oldest ? edge_between(older, *newer, oldest) : older, look, now);
        const Rung to = rung_of(*newer, look, now);
        vertices.insert(vertices.end(), {from[0], from[1], to[0], to[0], from[1], to[1]});
    }
    return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(vertices.size() - first)};
}

} // namespace diorama::effects
