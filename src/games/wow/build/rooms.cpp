#include "games/wow/build/rooms.hpp"

#include "games/wow/build/joiner.hpp"
#include "games/wow/build/placed_openings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace diorama::wow::build {
namespace {

constexpr int doorway_rounds = 3;

/// After the artist's own, which are never doubled.
void add_doorways(const Walls& walls, const Field& field, const std::vector<Passage>& passages,
                  const core::Workers& workers, std::vector<Opening>& openings) {
    std::vector<std::optional<Opening>> fitted(passages.size());
    workers.for_each(passages.size(), 1,
                     [&](std::size_t i) { fitted[i] = opening_at(walls, field, passages[i]); });
    for (std::size_t i = 0; i < passages.size(); ++i) {
        const auto doubles = [&](const Opening& other) {
            const double depth =
                other.placed.empty() ? 2 * walls.grid().step() : 2 * passages[i].radius;
            return other.holds(fitted[i]->center, depth) || fitted[i]->holds(other.center, depth);
        };
        if (fitted[i] && std::ranges::none_of(openings, doubles)) {
            openings.push_back(*std::move(fitted[i]));
        }
    }
}

/// Whether each chamber has a region of its own.
bool parts_all(const Space& space, const Chambers& chambers) {
    std::set<Space::Region> taken{Space::outside};
    return std::ranges::all_of(chambers.middles, [&](Point middle) {
        return space.region_at(middle) == Space::none ||
               taken.insert(space.region_at(middle)).second;
    });
}

void report_no_rooms(const Walls& walls, const std::optional<Rejection>& largest,
                     const Report& report) {
    Diagnostic note{
        .code = "no-rooms", .severity = Severity::note, .file = std::string{report.file}};
    if (walls.triangles().empty()) {
        note.severity = Severity::warning;
        note.message = "none of its faces is opaque and of some size, and only those close a room";
        note.advice =
            "give the walls a material that is neither blended nor masked, and check --scale";
    } else if (!largest) {
        note.message = "no space with a roof over it is large enough for a person";
        note.advice = "if it should have rooms, check --up and --scale";
    } else {
        constexpr std::array causes{"is too small for a room", "is too open to the outdoors",
                                    "has no door, and its walls face away from it"};
        constexpr std::array advices{"check --scale", "put portals in its openings",
                                     "turn the walls' normals inwards"};
        const auto cause = static_cast<std::size_t>(largest->cause);
        note.message = fmt::format("its largest roofed space, at {}, {}", to_text(largest->middle),
                                   causes[cause]);
        note.advice = fmt::format("if that should be a room, {}", advices[cause]);
    }
    note.message = "no room was found: " + note.message;
    report.warnings.add(std::move(note));
}

} // namespace

Rooms find_rooms(const Walls& walls, const Project& project, const core::Workers& workers,
                 const Report& report) {
    Field field{walls, workers};
    std::vector<Opening> openings = placed_openings(
        project, [&](const Polygon& rough) { return snap(walls, field, rough); }, report);
    const Chambers chambers = find_chambers(walls, field);
    if (project.find_portals) {
        add_doorways(walls, field, chambers.passages, workers, openings);
    }
    Space space{walls, std::move(field), openings};
    // Some passages, such as an open staircase, take more than one plane to close.
    for (int round = 1;
         project.find_portals && round < doorway_rounds && !parts_all(space, chambers); ++round) {
        Field rest = space.field();
        const std::size_t known = openings.size();
        add_doorways(walls, space.field(), find_chambers(walls, rest).passages, workers, openings);
        if (openings.size() == known) {
            break;
        }
        space = Space{walls, space.field(), openings};
    }
    Joiner joiner{std::move(space), std::move(openings), report};
    joiner.find_air(chambers.middles);
    joiner.add_windows(project.find_portals, workers);
    joiner.drop_sealed_pockets();
    // The way round a portal is the leak, too.
    if (!joiner.report_refusals()) {
        joiner.report_leaks(chambers.middles);
    }
    joiner.remove_portals(project);
    Rooms rooms = std::move(joiner).finish();
    if (rooms.middles.size() == 1 && chambers.middles.empty()) {
        report_no_rooms(walls, chambers.largest_rejected, report);
    }
    return rooms;
}

} // namespace diorama::wow::build
