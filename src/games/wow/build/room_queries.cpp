// Which room a point belongs to. The cells say where the rooms are, and rays say who sees what.
#include "games/wow/build/rooms.hpp"

#include "games/wow/build/tally.hpp"

namespace diorama::wow::build {
namespace {

/// In cells. From a corner of a room, its wide cells are this far along the diagonal.
constexpr double ahead_reach = 3 * Field::wide_radius;

/// The room in which most of these rays arrive, before anything stops them.
std::size_t vote(const Rooms& rooms, Point point, int rays, Point normal) {
    const Grid& grid = rooms.space.walls().grid();
    const double across = glm::length(Point{grid.size()}) * grid.step();
    Tally<std::size_t> tally;
    for (int i = 0; i < rays; ++i) {
        const Point way = direction_of(i, rays);
        if (glm::dot(way, normal) < 0) {
            continue;
        }
        const std::optional<collision::Hit> hit = rooms.space.cast(point, way, collision::endless);
        const auto [region, distance] = rooms.space.march(point, way, hit ? hit->distance : across);
        if (rooms.of(region) != Rooms::solid) {
            tally.add(rooms.of(region), 1 / (grid.step() + distance));
        }
    }
    return tally.winner_or(Rooms::solid);
}

} // namespace

std::size_t Rooms::at(Point point) const {
    const Space::Region region = space.region_at(point);
    return region != Space::none ? of(region) : vote(*this, point, 128, Point{0});
}

std::size_t Rooms::ahead_of(Point point, Point normal, std::size_t expected) const {
    const Walls& walls = space.walls();
    const Point from = point + normal * walls.skin();
    const auto room_along = [&](Point way) {
        const auto [region, distance] = space.march(from, way, ahead_reach * walls.grid().step());
        const std::size_t room = of(region);
        return room == solid || room == expected || !space.cast(from, way, distance) ? room : solid;
    };
    if (const std::size_t room = room_along(normal); room != solid) {
        return room;
    }
    const auto [u, v] = Plane{normal}.axes();
    for (const Point aside : {u + v, -u - v, u - v, v - u}) {
        if (const std::size_t room = room_along(glm::normalize(normal + aside)); room != solid) {
            return room;
        }
    }
    return solid;
}

std::size_t Rooms::seeing(Point point, Point normal) const {
    return vote(*this, point + normal * space.walls().skin(), 32, normal);
}

std::size_t Rooms::nearest_to(Point point) const {
    constexpr int rays = 14;
    constexpr double reach_in_cells = 64;
    Space::Arrival nearest{Space::outside, reach_in_cells * space.walls().grid().step()};
    for (int i = 0; i < rays; ++i) {
        const Space::Arrival arrival = space.march(point, direction_of(i, rays), nearest.distance);
        nearest = of(arrival.region) != solid ? arrival : nearest;
    }
    return of(nearest.region);
}

} // namespace diorama::wow::build
