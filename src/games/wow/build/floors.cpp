#include "games/wow/build/floors.hpp"

#include <algorithm>

namespace diorama::wow::build {

Floors::Floors(const Draft& draft) : groups_(draft.groups.size()) {
    std::vector<std::vector<collision::Triangle>> triangles(groups_.size());
    for (const Draft::Triangle& triangle : draft.triangles) {
        for (const glm::vec3 corner :
             triangles[triangle.home].emplace_back(triangle.facet.triangle())) {
            groups_[triangle.home].box.add(corner);
        }
    }
    for (std::size_t i = 0; i < groups_.size(); ++i) {
        groups_[i].triangles = std::make_unique<collision::TriangleSet>(std::move(triangles[i]));
        groups_[i].indoor = draft.is_indoor(i);
    }
}

std::optional<std::size_t> Floors::group_at(glm::vec3 point) const {
    // Of floors that are level, a room's is taken.
    constexpr float level = 0.01F;
    std::optional<std::size_t> found;
    float nearest = collision::endless;
    for (std::size_t i = 0; i < groups_.size(); ++i) {
        const Group& group = groups_[i];
        if (group.indoor && point.z > group.box.high.z) {
            continue;
        }
        if (const std::optional<collision::Hit> hit = group.triangles->cast({point})) {
            const float depth = hit->distance - (group.indoor ? level : 0);
            found = depth < nearest ? i : found;
            nearest = std::min(nearest, depth);
        }
    }
    return found;
}

std::size_t Floors::group_near(glm::vec3 point) const {
    // With no floor below it, a point is outdoors.
    const auto nearest = std::ranges::min_element(groups_, {}, [&](const Group& group) {
        const glm::vec3 inside = glm::min(glm::max(point, group.box.low), group.box.high);
        return std::tuple{group.box.empty(), group.indoor, glm::distance(point, inside)};
    });
    return group_at(point).value_or(nearest - groups_.begin());
}

} // namespace diorama::wow::build
