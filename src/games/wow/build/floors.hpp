// Which group of a draft a point is in, as the game decides it: by the highest triangle below.
#pragma once

#include "collision/triangle_set.hpp"
#include "games/wow/build/draft.hpp"

namespace diorama::wow::build {

class Floors {
public:
    /// As the draft is now.
    explicit Floors(const Draft& draft);

    std::optional<std::size_t> group_at(glm::vec3 point) const;
    /// Or else the one whose box is nearest.
    std::size_t group_near(glm::vec3 point) const;

private:
    struct Group {
        std::unique_ptr<const collision::TriangleSet> triangles;
        core::Bounds box;
        bool indoor = false;
    };

    std::vector<Group> groups_;
};

} // namespace diorama::wow::build
