#include "games/wow/build/rooms.hpp"

#include "games/wow/build/openings.hpp"
#include "games/wow/build/sets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <ranges>

namespace diorama::wow::build {
namespace {

/// A room holds this many cubes with the area of its largest opening for a side.
constexpr double least_cubes = 2;
/// In cubic yards, unless the whole building is tiny.
constexpr double least_volume = 6;

/// An opening between two regions.
struct Link {
    const Opening* opening = nullptr;
    std::size_t front = 0;
    std::size_t back = 0;
    double area = 0;
};

/// How much a region holds, and the area of the walls that face it and that face away.
struct Extent {
    double volume = 0;
    double fronts = 0;
    double backs = 0;

    void add(const Extent& other) {
        volume += other.volume;
        fronts += other.fronts;
        backs += other.backs;
    }
    /// Like the inside of a wall.
    bool is_thin(const Walls& walls) const {
        return volume <= std::min(0.35, walls.diagonal() / 50) * (fronts + backs);
    }
};

std::vector<Extent> measure(const Walls& walls, const Space& space, const core::Workers& workers) {
    std::vector<std::vector<std::pair<std::size_t, Extent>>> touches(walls.triangles().size());
    workers.for_each(touches.size(), 256, [&](std::size_t i) {
        const Polygon polygon = polygon_of(walls.triangles()[i]);
        for (const double side : {1.0, -1.0}) {
            for (const Space::Patch& patch :
                 space.beside(polygon, plane_of(polygon).normal * side)) {
                const double area = area_of(patch.polygon);
                touches[i].emplace_back(patch.region,
                                        side > 0 ? Extent{0, area, 0} : Extent{0, 0, area});
            }
        }
    });
    std::vector<Extent> extents;
    for (const Space::Region& region : space.regions()) {
        extents.push_back({region.volume});
    }
    for (const auto& some : touches) {
        for (const auto& [region, extent] : some) {
            extents[region].add(extent);
        }
    }
    return extents;
}

std::vector<Opening> placed_openings(const Walls& walls, const Project& project,
                                     const Report& report) {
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
        const Polygon rough = hull_of(corners, plane, walls.crack());
        const std::string name =
            fmt::format("portal {}at {}", portal.name.empty() ? "" : '"' + portal.name + "\" ",
                        to_text(middle_of(corners)));
        std::optional<Opening> opening =
            portal.snap ? snap(walls, rough.empty() ? Polygon{middle_of(corners)} : rough)
                        : std::nullopt;
        if (!opening && (portal.snap || rough.empty())) {
            report.warn("portal-not-snapped",
                        fmt::format("{} is near no opening of its size", name),
                        "move it into the opening");
        }
        if (!opening && !rough.empty()) {
            opening = Opening{rough, plane, middle_of(rough)};
        }
        if (opening) {
            opening->placed = name;
            placed.push_back(*std::move(opening));
        }
    }
    return placed;
}

void add_links(const Walls& walls, const Space& space, const Opening& opening,
               std::vector<Link>& links) {
    const Point normal = opening.plane.normal;
    std::map<std::pair<std::size_t, std::size_t>, double> areas;
    const Polygon eye = square_in(opening.plane, opening.center, walls.flatness());
    for (const Polygon* part : {&opening.outline, &eye}) {
        for (const Space::Patch& front : space.beside(*part, normal)) {
            for (const Space::Patch& back : space.beside(front.polygon, -normal)) {
                if (walls.is_clear(back.polygon)) {
                    areas[{front.region, back.region}] += area_of(back.polygon);
                }
            }
        }
    }
    for (const auto& [regions, area] : areas) {
        links.push_back({&opening, regions.first, regions.second, area});
    }
}

/// Joins what is too small for a room, such as a niche or the depth of a doorway, to the neighbour
/// to which it is most open. Answers whether it joined any.
bool absorb_recesses(const Walls& walls, const std::vector<Extent>& extents,
                     const std::vector<Link>& links, Sets& sets) {
    struct Place {
        Extent extent;
        double largest = 0;
        std::map<std::size_t, double> areas; ///< By neighbour.
    };
    std::map<std::size_t, Place> places;
    for (const Link& link : links) {
        const std::size_t front = sets.find(link.front);
        const std::size_t back = sets.find(link.back);
        for (const auto& [here, there] : {std::pair{front, back}, {back, front}}) {
            if (here != there && link.opening->placed.empty()) {
                places[here].largest = std::max(places[here].largest, link.area);
                // Between equals, a doorway goes to its room and not to the outdoors.
                places[here].areas[there] += link.area * (there == Space::outside ? 0.98 : 1);
            }
        }
    }
    for (std::size_t region = 0; region < extents.size(); ++region) {
        if (const auto place = places.find(sets.find(region)); place != places.end()) {
            place->second.extent.add(extents[region]);
        }
    }
    const double least = std::min(least_volume, std::pow(walls.diagonal() / 12, 3));
    std::vector<std::pair<double, std::size_t>> recesses;
    for (const auto& [region, place] : places) {
        const Extent& extent = place.extent;
        if (extent.volume < std::max(least, least_cubes * std::pow(place.largest, 1.5)) ||
            (extent.backs > extent.fronts && extent.is_thin(walls))) {
            recesses.emplace_back(extent.volume, region);
        }
    }
    std::ranges::sort(recesses);
    std::set<std::size_t> stale;
    for (const auto& [volume, region] : recesses) {
        if (stale.contains(region)) {
            continue;
        }
        const std::map<std::size_t, double>& areas = places[region].areas;
        sets.join(region, std::ranges::max_element(areas, {}, [](const auto& one) {
                              return one.second;
                          })->first);
        for (const auto& [neighbour, area] : areas) {
            stale.insert(neighbour);
        }
    }
    return !recesses.empty();
}

void remove_portals(const std::vector<Link>& links, const Project& project, Sets& sets,
                    const Report& report) {
    std::vector<Link> portals;
    std::ranges::copy_if(links, std::back_inserter(portals), [&](const Link& link) {
        return sets.find(link.front) != sets.find(link.back);
    });
    for (const Point point : project.removed_portals) {
        const auto away = [&](const Link& link) {
            return glm::distance(point, middle_of(link.opening->outline));
        };
        const auto nearest = std::ranges::min_element(portals, {}, away);
        if (nearest != portals.end() && away(*nearest) <= std::max(std::sqrt(nearest->area), 0.5)) {
            sets.join(nearest->front, nearest->back);
        } else {
            report.warn("edit-unmatched",
                        fmt::format("no portal to remove is at {}", to_text(point)));
        }
    }
}

/// For each region, whether a camera can be there: the outdoors leads to it, or it is a sealed
/// place with room in it whose walls face it.
std::vector<bool> find_air(const Walls& walls, const std::vector<Extent>& extents,
                           const std::vector<Link>& links) {
    Sets reach{extents.size()};
    for (const Link& link : links) {
        reach.join(link.front, link.back);
    }
    std::vector<Extent> wholes(extents.size());
    for (std::size_t region = 0; region < extents.size(); ++region) {
        wholes[reach.find(region)].add(extents[region]);
    }
    std::vector<bool> air(extents.size());
    for (std::size_t region = 0; region < extents.size(); ++region) {
        const Extent& whole = wholes[reach.find(region)];
        air[region] = reach.find(region) == Space::outside ||
                      (whole.fronts > 3 * whole.backs && !whole.is_thin(walls));
    }
    return air;
}

void number_rooms(const std::vector<bool>& air, Sets& sets, Rooms& rooms) {
    const std::vector<Space::Region>& regions = rooms.space.regions();
    std::vector<std::size_t> order;
    for (std::size_t region = 0; region < regions.size(); ++region) {
        if (air[region]) {
            order.push_back(region);
        }
    }
    std::ranges::stable_sort(order, std::greater{},
                             [&](std::size_t one) { return regions[one].volume; });
    rooms.of_region.assign(regions.size(), Rooms::solid);
    for (const std::size_t region : order) {
        std::size_t& room = rooms.of_region[sets.find(region)];
        if (room == Rooms::solid) {
            room = rooms.middles.size();
            rooms.middles.push_back(regions[region].middle);
        }
        rooms.of_region[region] = room;
    }
}

/// The panes of a window share one portal.
void add_portal(Portal portal, double crack, std::vector<Portal>& portals) {
    if (portal.front > portal.back) {
        std::ranges::reverse(portal.outline);
        portal = {std::move(portal.outline), portal.plane.flipped(), portal.back, portal.front};
    }
    for (auto other = portals.begin(); other != portals.end(); ++other) {
        if (other->front != portal.front || other->back != portal.back ||
            glm::dot(other->plane.normal, portal.plane.normal) < 0 ||
            side_of(other->outline, portal.plane, crack) != Side::on) {
            continue;
        }
        Polygon both = other->outline;
        both.insert(both.end(), portal.outline.begin(), portal.outline.end());
        both = hull_of(both, portal.plane, crack / 8);
        if (!both.empty() &&
            area_of(both) < 1.2 * (area_of(other->outline) + area_of(portal.outline))) {
            portals.erase(other);
            portal.outline = std::move(both);
            add_portal(std::move(portal), crack, portals);
            return;
        }
    }
    portals.push_back(std::move(portal));
}

Point step_from(const Walls& walls, const Opening& opening, double side) {
    const Point way = opening.plane.normal * side;
    return opening.center + way * std::min(walls.reach(opening.center, way) / 2,
                                           1.5 * std::sqrt(area_of(opening.outline)));
}

/// Whether the point has walls all round, and room for a door of this size to lead to it.
bool seems_indoors(const Walls& walls, Point point, double size) {
    constexpr int rays = 64;
    int escapes = 0;
    int far = 0;
    for (int i = 0; i < rays; ++i) {
        const Point direction = direction_of(i, rays);
        const double reach = walls.reach(point, direction);
        escapes += std::isinf(reach) && direction.z > -0.3 ? 1 : 0;
        far += reach > size ? 1 : 0;
    }
    return escapes <= rays / 16 && far >= rays / 2;
}

void report_leaks(const Walls& walls, const Rooms& rooms, const std::vector<Link>& links,
                  const Report& report) {
    constexpr std::size_t most_searches = 16;
    std::set<const Opening*> parting;
    for (const Link& link : links) {
        if (rooms.of_region[link.front] != rooms.of_region[link.back]) {
            parting.insert(link.opening);
        }
    }
    std::set<const Opening*> seen;
    std::size_t searches = 0;
    std::vector<Point> leaks;
    // Openings were sorted by area, and the largest are the likeliest doors.
    for (const Link& link : std::views::reverse(links)) {
        const Opening& opening = *link.opening;
        if (!seen.insert(&opening).second) {
            continue;
        }
        const std::array sides{step_from(walls, opening, 1), step_from(walls, opening, -1)};
        if (!opening.placed.empty() && !parting.contains(&opening)) {
            const std::optional<Space::Gap> way = rooms.space.bottleneck(sides[0], sides[1]);
            report.warn("portal-one-room",
                        fmt::format("{} has one room on both sides{}", opening.placed,
                                    way ? ", which meet at " + to_text(way->middle) : ""),
                        "it is left out; close the way round it, or put a portal there too");
            continue;
        }
        for (const Point& side : sides) {
            if (!opening.framed || searches == most_searches ||
                rooms.space.region_at(side) != Space::outside ||
                !seems_indoors(walls, side, std::sqrt(link.area))) {
                continue;
            }
            ++searches;
            const std::optional<Space::Gap> leak = rooms.space.bottleneck(side, std::nullopt);
            if (leak && std::ranges::count(leaks, leak->middle) == 0) {
                leaks.push_back(leak->middle);
                report.warn(
                    "leak",
                    fmt::format(
                        "the room at {} leaks to the outdoors at {}, by a gap at least {:.2g} wide",
                        to_text(side), to_text(leak->middle), leak->width),
                    "it is built as part of the outdoors; close the gap, put a portal in it, or "
                    "set \"seal_gaps\" in the project");
            }
        }
    }
}

} // namespace

Rooms find_rooms(const Walls& walls, const Project& project, const core::Workers& workers,
                 const Report& report) {
    std::vector<Opening> openings = placed_openings(walls, project, report);
    if (project.find_portals) {
        openings = find_openings(walls, std::move(openings), workers);
    }
    std::vector<Polygon> doors;
    std::ranges::transform(openings, std::back_inserter(doors), &Opening::outline);
    Rooms rooms{Space{walls, doors, workers}};
    std::vector<Link> links;
    for (const Opening& opening : openings) {
        add_links(walls, rooms.space, opening, links);
    }

    Sets sets{rooms.space.regions().size()};
    const std::vector<Extent> extents = measure(walls, rooms.space, workers);
    while (absorb_recesses(walls, extents, links, sets)) {
    }
    remove_portals(links, project, sets, report);
    number_rooms(find_air(walls, extents, links), sets, rooms);

    for (const Link& link : links) {
        const std::size_t front = rooms.of_region[link.front];
        if (const std::size_t back = rooms.of_region[link.back]; front != back) {
            add_portal({link.opening->outline, link.opening->plane, front, back}, walls.crack(),
                       rooms.portals);
        }
    }
    std::ranges::stable_sort(rooms.portals, {},
                             [](const Portal& one) { return std::pair{one.front, one.back}; });
    report_leaks(walls, rooms, links, report);
    return rooms;
}

} // namespace diorama::wow::build
