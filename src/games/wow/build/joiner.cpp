#include "games/wow/build/joiner.hpp"

#include "games/wow/build/tally.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace diorama::wow::build {
namespace {

/// What still shows between two rooms after so many rounds of adding windows makes them one.
constexpr std::size_t window_rounds = 3;
constexpr std::size_t most_leaks = 16;

/// The region that most of one side of an opening leads to.
Space::Region region_beside(const Space& space, const Opening& opening, double side) {
    const Walls& walls = space.walls();
    const Point way = opening.plane.normal * side;
    const double reach =
        std::sqrt(area_of(opening.outline)) + 4 * Field::wide_radius * walls.grid().step();
    Tally<Space::Region> tally;
    Polygon starts = samples_of(opening.outline);
    starts.insert(starts.end(), 2, opening.center);
    for (const Point& start : starts) {
        const auto [region, distance] = space.march(start, way, reach);
        if (region != Space::none && !walls.cast(start, way, distance)) {
            tally.add(region);
        }
    }
    return tally.winner_or(Space::none);
}

/// Whether many triangles show from a point.
bool is_furnished(const Walls& walls, Point point) {
    constexpr int rays = 256;
    std::set<std::uint32_t> seen;
    for (int i = 0; i < rays; ++i) {
        if (const std::optional<collision::Hit> hit = walls.cast(point, direction_of(i, rays))) {
            seen.insert(hit->triangle);
        }
    }
    return seen.size() > rays / 4;
}

/// The panes of a window, and the leaves of a gate, share one portal.
void add_pane(const Walls& walls, Portal portal, std::vector<Portal>& portals) {
    constexpr double most_growth = 1.15;
    for (auto other = portals.begin(); other != portals.end(); ++other) {
        if (other->front != portal.front || other->back != portal.back ||
            glm::dot(other->plane.normal, portal.plane.normal) < 0 ||
            side_of(portal.outline, other->plane, 2 * walls.grid().step()) != Side::on) {
            continue;
        }
        Polygon both = other->outline;
        both.insert(both.end(), portal.outline.begin(), portal.outline.end());
        both = quad_around(hull_of(both, other->plane, walls.flatness()), other->plane.normal);
        if (!both.empty() &&
            area_of(both) < most_growth * (area_of(other->outline) + area_of(portal.outline))) {
            portal = {std::move(both), other->plane, other->front, other->back};
            portals.erase(other);
            add_pane(walls, std::move(portal), portals);
            return;
        }
    }
    portals.push_back(std::move(portal));
}

/// Whether any line of sight between a portal's rooms passes through it, and through no other.
bool is_needed(const Rooms& rooms, const Portal& portal, std::span<const Portal* const> others) {
    constexpr int ways = 64;
    const Space& space = rooms.space;
    const double reach = 4 * std::sqrt(area_of(portal.outline));
    const auto room_along = [&](Point start, Point way) {
        const auto [region, distance] = space.march(start, way, reach);
        const auto crosses = [&, far = distance](const Portal* other) {
            const double along = -other->plane.distance(start) / glm::dot(other->plane.normal, way);
            return along > 0 && along <= far &&
                   covers(other->outline, other->plane.normal, start + way * along);
        };
        return space.walls().cast(start, way, distance) || std::ranges::any_of(others, crosses)
                   ? Rooms::solid
                   : rooms.of(region);
    };
    for (const Point& start : samples_of(portal.outline)) {
        for (int i = 0; i < ways; ++i) {
            const Point way = direction_of(i, ways);
            if (room_along(start, way) == portal.front && room_along(start, -way) == portal.back) {
                return true;
            }
        }
    }
    return false;
}

/// Of portals that lie one behind another in the same passage, the least stays.
void drop_doubles(const Rooms& rooms, std::vector<Portal>& portals) {
    const auto size_of = [](const Portal& portal) { return std::sqrt(area_of(portal.outline)); };
    std::vector<const Portal*> kept;
    std::ranges::transform(portals, std::back_inserter(kept),
                           [](const Portal& one) { return &one; });
    std::ranges::stable_sort(kept, std::greater{},
                             [&](const Portal* one) { return size_of(*one); });
    for (const Portal* portal : std::vector{kept}) {
        std::vector<const Portal*> near;
        std::ranges::copy_if(kept, std::back_inserter(near), [&](const Portal* other) {
            return other != portal && other->front == portal->front &&
                   other->back == portal->back &&
                   glm::distance(middle_of(other->outline), middle_of(portal->outline)) <
                       size_of(*other) + size_of(*portal);
        });
        const auto is_beside = [&](const Portal* other) {
            return side_of(other->outline, portal->plane, 2 * rooms.space.walls().grid().step()) ==
                   Side::on;
        };
        if (!std::ranges::all_of(near, is_beside) && !is_needed(rooms, *portal, near)) {
            std::erase(kept, portal);
        }
    }
    std::ranges::sort(kept);
    std::vector<Portal> rest;
    std::ranges::transform(kept, std::back_inserter(rest), [](const Portal* one) { return *one; });
    portals = std::move(rest);
}

} // namespace

Joiner::Joiner(Space space, std::vector<Opening> openings, const Report& report)
    : rooms_{std::move(space)}, sets_{rooms_.space.regions().size()},
      is_air_(rooms_.space.regions().size()), report_{report} {
    for (Opening& opening : openings) {
        const Space::Region front = region_beside(rooms_.space, opening, 1);
        const Space::Region back = region_beside(rooms_.space, opening, -1);
        links_.push_back({std::move(opening), front, back});
    }
}

void Joiner::find_air(const std::vector<Point>& middles) {
    is_air_[Space::outside] = true;
    for (const Point& middle : middles) {
        if (const Space::Region region = rooms_.space.region_at(middle); region != Space::none) {
            is_air_[region] = true;
        }
    }
    std::vector<const Link*> by_area;
    for (const Link& link : links_) {
        if (parts(link)) {
            by_area.push_back(&link);
        }
    }
    std::ranges::stable_sort(by_area, std::greater{},
                             [](const Link* link) { return area_of(link->opening.outline); });
    std::vector<bool> is_room;
    for (const auto& [peak, volume] : rooms_.space.regions()) {
        // Its wide cells are about half of it.
        is_room.push_back(is_room.empty() || is_roomy(rooms_.space.field(), 2 * volume, peak));
    }
    for (const Link* link : by_area) {
        is_air_[link->front] = is_air_[link->back] = true;
        const std::size_t front = sets_.find(link->front);
        const std::size_t back = sets_.find(link->back);
        if (link->opening.placed.empty() && !(is_room[front] && is_room[back])) {
            is_room[sets_.join(front, back)] = is_room[front] || is_room[back];
        }
    }
}

void Joiner::add_windows(bool may_add, const core::Workers& workers) {
    for (std::size_t round = 0; round <= window_rounds; ++round) {
        number();
        const std::vector<Window> windows = find_windows(rooms_, round, workers);
        const std::size_t known = links_.size();
        for (const Window& window : windows) {
            if (!may_add || round == window_rounds) {
                join_at(window);
            } else if (!is_covered(window, known)) {
                add_window(window);
            }
        }
        if (windows.empty()) {
            break;
        }
    }
}

void Joiner::drop_sealed_pockets() {
    constexpr double least_radius = 0.3; // Of the widest room's.
    number();
    const Space& space = rooms_.space;
    std::vector<double> radii(rooms_.middles.size());
    for (std::size_t room = 1; room < radii.size(); ++room) {
        radii[room] =
            std::sqrt(space.field().clearance(space.regions()[first_regions_[room]].peak));
    }
    const double least = least_radius * std::ranges::max(radii);
    for (std::size_t room = 1; room < radii.size(); ++room) {
        radii[room] = is_furnished(space.walls(), rooms_.middles[room]) ? least : radii[room];
    }
    for (const Portal& portal : rooms_.portals) {
        radii[portal.front] = radii[portal.back] = least;
    }
    for (Space::Region region = 0; region < is_air_.size(); ++region) {
        const std::size_t room = rooms_.of(region);
        is_air_[region] = room == Rooms::outdoors || (room != Rooms::solid && radii[room] >= least);
    }
}

void Joiner::remove_portals(const Project& project) {
    std::vector<const Link*> portals;
    for (const Link& link : links_) {
        if (parts(link)) {
            portals.push_back(&link);
        }
    }
    for (const Point point : project.removed_portals) {
        const auto away = [&](const Link* link) {
            return glm::distance(point, middle_of(link->opening.outline));
        };
        const auto nearest = std::ranges::min_element(portals, {}, away);
        if (nearest != portals.end() &&
            away(*nearest) <= std::max(std::sqrt(area_of((*nearest)->opening.outline)), 0.5)) {
            sets_.join((*nearest)->front, (*nearest)->back);
        } else {
            report_.warn("edit-unmatched",
                         fmt::format("no portal to remove is at {}", to_text(point)));
        }
    }
}

bool Joiner::report_refusals() {
    bool any = false;
    for (const Link& link : links_) {
        if (link.opening.placed.empty() || parts(link)) {
            continue;
        }
        any = true;
        const std::optional<Point> way = way_round(link);
        const Polygon& outline = link.opening.outline;
        report_.warn({.code = "portal-one-room",
                      .message = fmt::format("{} has one room on both sides{}", link.opening.placed,
                                             way ? ", which meet at " + to_text(*way) : ""),
                      .advice = "it is left out; close the way round it, or put a portal there too",
                      .place = way.value_or(link.opening.center),
                      .outline = {outline.begin(), outline.end()},
                      .portal = link.opening.edit});
    }
    return any;
}

void Joiner::report_leaks(const std::vector<Point>& middles) {
    const Space& space = rooms_.space;
    const Grid& grid = space.walls().grid();
    std::vector<Cell> gaps;
    std::size_t searches = 0;
    for (const Point& middle : middles) {
        if (space.region_at(middle) == Space::outside && searches++ < most_leaks) {
            const Cell gap = space.bottleneck(*grid.cell_at(middle), grid.open_air());
            if (std::ranges::count(gaps, gap) == 0) {
                gaps.push_back(gap);
                report_leak(middle, grid.center_of(gap));
            }
        }
    }
}

Rooms Joiner::finish() && {
    number();
    return std::move(rooms_);
}

bool Joiner::parts(const Link& link) {
    return link.front != Space::none && link.back != Space::none &&
           sets_.find(link.front) != sets_.find(link.back);
}

void Joiner::report_leak(Point room, Point gap) const {
    report_.warn(
        {.code = "leak",
         .message = fmt::format("the room at {} is open to the outdoors at {}", to_text(room),
                                to_text(gap)),
         .advice = "it is built as part of the outdoors; close the gap, or put a portal in it",
         .place = gap,
         .outline = {room, gap}});
}

std::optional<Point> Joiner::way_round(const Link& link) const {
    const Space& space = rooms_.space;
    const Grid& grid = space.walls().grid();
    const auto cell_beside = [&](double side) {
        const Point way = link.opening.plane.normal * side;
        const Point start = link.opening.center;
        // From the very door, the narrowest place would be the first step.
        const auto hit = space.walls().cast(start, way);
        const double size = std::sqrt(area_of(link.opening.outline));
        const Point point = start + way * std::min(hit ? hit->distance / 2.0 : size, size);
        return space.region_at(point) == Space::none
                   ? std::nullopt
                   : std::optional{grid.cell_at(point).value_or(grid.open_air())};
    };
    const std::optional<Cell> front = cell_beside(1);
    const std::optional<Cell> back = cell_beside(-1);
    if (front && back && link.front == link.back) {
        return grid.center_of(space.bottleneck(*front, *back));
    }
    return seen_through_;
}

bool Joiner::is_covered(const Window& window, std::size_t first) const {
    const double depth = 2 * Field::wide_radius * rooms_.space.walls().grid().step();
    const auto passes = [&](const collision::Ray& ray) {
        return std::ranges::any_of(std::span{links_}.subspan(first), [&](const Link& link) {
            return link.opening.holds(ray.origin, depth);
        });
    };
    return 2 * std::ranges::count_if(window.rays, passes) > std::ssize(window.rays);
}

void Joiner::add_window(const Window& window) {
    std::optional<Opening> opening = opening_for(rooms_.space.walls(), window.rays, window.normal);
    if (opening) {
        links_.push_back(
            {*std::move(opening), first_regions_[window.to], first_regions_[window.from]});
    }
}

void Joiner::join_at(const Window& window) {
    const std::size_t inner = sets_.find(first_regions_[window.from]);
    const std::size_t outer = sets_.find(first_regions_[window.to]);
    if (inner != outer) {
        seen_through_ = window.rays[0].origin;
        if (sets_.join(inner, outer) == Space::outside) {
            report_leak(rooms_.middles[inner == Space::outside ? window.to : window.from],
                        *seen_through_);
        }
    }
}

void Joiner::number() {
    const std::vector<Space::Extent>& regions = rooms_.space.regions();
    std::vector<Space::Region> order;
    for (Space::Region region = 0; region < regions.size(); ++region) {
        if (is_air_[region]) {
            order.push_back(region);
        }
    }
    std::ranges::stable_sort(std::span{order}.subspan(1), std::greater{},
                             [&](Space::Region one) { return regions[one].volume; });
    rooms_.of_region.assign(regions.size(), Rooms::solid);
    rooms_.middles.clear();
    first_regions_.clear();
    for (const Space::Region region : order) {
        std::size_t& room = rooms_.of_region[sets_.find(region)];
        if (room == Rooms::solid) {
            room = rooms_.middles.size();
            rooms_.middles.push_back(rooms_.space.walls().grid().center_of(regions[region].peak));
            first_regions_.push_back(region);
        }
        rooms_.of_region[region] = room;
    }
    make_portals();
}

void Joiner::make_portals() {
    std::vector<Portal> found;
    rooms_.portals.clear();
    for (const Link& link : links_) {
        if (!parts(link)) {
            continue;
        }
        Portal portal{link.opening.outline, link.opening.plane, rooms_.of(link.front),
                      rooms_.of(link.back)};
        if (portal.front > portal.back) {
            std::ranges::reverse(portal.outline);
            portal = {std::move(portal.outline), portal.plane.flipped(), portal.back, portal.front};
        }
        if (link.opening.placed.empty()) {
            add_pane(rooms_.space.walls(), std::move(portal), found);
        } else {
            rooms_.portals.push_back(std::move(portal));
        }
    }
    drop_doubles(rooms_, found);
    std::ranges::move(found, std::back_inserter(rooms_.portals));
    std::ranges::stable_sort(rooms_.portals, {},
                             [](const Portal& one) { return std::pair{one.front, one.back}; });
    std::vector<Polygon> doors;
    std::ranges::transform(rooms_.portals, std::back_inserter(doors), &Portal::outline);
    rooms_.space.set_doors(doors);
}

} // namespace diorama::wow::build
