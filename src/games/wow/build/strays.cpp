#include "games/wow/build/strays.hpp"

#include "games/wow/build/sight_lines.hpp"

#include <algorithm>

namespace diorama::wow::build {
namespace {

constexpr double density = 3;

/// A piece by its number, and a room that sees it.
using Sighting = std::pair<std::size_t, std::size_t>;

/// Whether the line's last wide cell is its own room's, so that it has left by no crack.
bool stays_home(const Rooms& rooms, const SightLine& line, double distance) {
    return rooms.of(
               rooms.space.march(line.from + line.way * distance, -line.way, distance).region) ==
           line.room;
}

std::vector<Sighting> find_sightings(const std::vector<Piece>& pieces,
                                     const std::vector<Face>& faces, const Rooms& rooms,
                                     const core::Workers& workers) {
    std::vector<const Face*> opaque;
    for (const Face& face : faces) {
        opaque.insert(opaque.end(), face.opaque ? 1 : 0, &face);
    }
    const Walls& walls = rooms.space.walls();
    const auto look = [&](const SightLine& line) -> std::optional<Sighting> {
        const std::optional<collision::Hit> hit = walls.cast(line.from, line.way);
        if (!hit) {
            return std::nullopt;
        }
        const Point point = line.from + line.way * double{hit->distance};
        const Face* face = opaque[walls.source_of(hit->triangle)];
        for (const Piece& piece : std::ranges::equal_range(pieces, face, {}, &Piece::face)) {
            const Point normal = area_vector(piece.polygon);
            if ((piece.two_sided || glm::dot(normal, line.way) < 0) &&
                covers(piece.polygon, normal, point)) {
                const bool counts =
                    piece.room == line.room
                        ? piece.is_guessed
                        : !rooms.space.meets_door(line.from, line.way,
                                                  hit->distance + walls.flatness()) &&
                              stays_home(rooms, line, hit->distance);
                return counts ? std::optional{Sighting{&piece - pieces.data(), line.room}}
                              : std::nullopt;
            }
        }
        return std::nullopt;
    };
    std::vector<Sighting> sightings =
        SightLines{rooms, {.density = density, .has_outdoors = true}}.gather<Sighting>(workers,
                                                                                       look);
    std::ranges::sort(sightings);
    sightings.erase(std::unique(sightings.begin(), sightings.end()), sightings.end());
    return sightings;
}

Piece echo_of(Piece piece, std::size_t room) {
    if (is_floor(piece)) {
        piece.polygon = moved(std::move(piece.polygon), {0, 0, -floor_parting});
    }
    piece.room = room;
    piece.behind = Rooms::solid;
    piece.role = Role::decoration;
    piece.is_echo = true;
    return piece;
}

} // namespace

void mend_strays(std::vector<Piece>& pieces, const std::vector<Face>& faces, const Rooms& rooms,
                 const core::Workers& workers) {
    if (rooms.portals.empty()) {
        return;
    }
    const std::vector<Sighting> sightings = find_sightings(pieces, faces, rooms, workers);
    const std::ptrdiff_t count = std::ssize(pieces);
    for (const auto& [index, room] : sightings) {
        Piece& piece = pieces[index];
        if (piece.is_guessed &&
            !std::ranges::binary_search(sightings, Sighting{index, piece.room})) {
            piece.room = room;
        } else if (piece.room != room) {
            pieces.push_back(echo_of(piece, room));
        }
    }
    std::ranges::inplace_merge(pieces, pieces.begin() + count, {}, &Piece::face);
}

} // namespace diorama::wow::build
