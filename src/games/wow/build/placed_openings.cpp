#include "games/wow/build/placed_openings.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::wow::build {

std::vector<Opening> placed_openings(const Project& project, const Snap& snap,
                                     const Report& report) {
    constexpr double straightness = 1e-3;
    std::vector<Opening> placed;
    for (const Project::Portal& portal : project.portals) {
        const Polygon corners{portal.corners.begin(), portal.corners.end()};
        if (corners.empty()) {
            continue;
        }
        // Any three corners give the plane, in whatever order they are listed.
        Polygon widest{corners[0], corners[0], corners[0]};
        for (const std::size_t free : {1, 2}) {
            widest[free] = *std::ranges::max_element(corners, {}, [&](Point one) {
                return free == 1 ? glm::distance(one, widest[0])
                                 : area_of({widest[0], widest[1], one});
            });
        }
        const Plane plane = Plane::through(middle_of(corners), plane_of(widest).normal);
        const Polygon rough = hull_of(corners, plane, straightness);
        const std::string name =
            fmt::format("portal {}at {}", portal.name.empty() ? "" : '"' + portal.name + "\" ",
                        to_text(middle_of(corners)));
        std::optional<Opening> opening =
            portal.snap ? snap(rough.empty() ? Polygon{middle_of(corners)} : rough) : std::nullopt;
        const auto number = static_cast<std::size_t>(&portal - project.portals.data());
        if (!opening && (portal.snap || rough.empty())) {
            report.warn({.code = "portal-not-snapped",
                         .message = fmt::format("{} is near no opening of its size", name),
                         .advice = "move it into the opening",
                         .place = middle_of(corners),
                         .outline = portal.corners,
                         .portal = number});
        }
        if (!opening && !rough.empty()) {
            opening = Opening{rough, plane, middle_of(rough)};
        }
        if (opening) {
            opening->placed = name;
            opening->edit = number;
            placed.push_back(*std::move(opening));
        }
    }
    return placed;
}

} // namespace diorama::wow::build
