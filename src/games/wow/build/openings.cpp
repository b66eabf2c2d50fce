#include "games/wow/build/openings.hpp"

#include "games/wow/build/section.hpp"

#include <algorithm>
#include <map>

namespace diorama::wow::build {
namespace {

/// The planes with the most wall in them are searched.
constexpr std::size_t most_planes = 1500;

/// By how much the area must grow on both sides of a door; or on one, for a passage's mouth.
constexpr double door_widening = 1.4;
constexpr double mouth_widening = 3.5;

/// With more than this share of the wall around it open too, it is a gap between pillars.
constexpr double most_bypass = 0.5;

/// The least rim of a door, over its size. A small facet's plane cuts whole rooms, and frames
/// nothing.
constexpr double least_rim = 0.5;

/// The plane that best fits the triangles that lie in this one's, which it marks as taken.
Plane fit_plane(const Walls& walls, const std::vector<Point>& areas, std::size_t first,
                std::vector<bool>& taken) {
    const std::vector<collision::Triangle>& triangles = walls.triangles();
    const Plane rough = plane_of(polygon_of(triangles[first]));
    // A small triangle's normal is uncertain, and so is its plane far from it.
    const double slack = walls.flatness() / 8 / width_of(polygon_of(triangles[first]));
    const double tilt = std::min(slack, 2e-3);
    std::vector<std::size_t> near;
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        const double off = std::abs(rough.distance(triangles[i][0])) - walls.flatness();
        if (off <= tilt * walls.diagonal() &&
            off <= tilt * glm::distance(triangles[i][0], triangles[first][0]) &&
            std::abs(glm::dot(areas[i], rough.normal)) > 0.9999 * glm::length(areas[i])) {
            near.push_back(i);
        }
    }
    Point normal{0};
    Point moment{0};
    for (const std::size_t i : near) {
        normal += glm::dot(areas[i], rough.normal) < 0 ? -areas[i] : areas[i];
        moment += middle_of(polygon_of(triangles[i])) * std::abs(glm::dot(areas[i], rough.normal));
    }
    const Plane fitted =
        Plane::through(moment / glm::dot(normal, rough.normal), glm::normalize(normal));
    const auto lies_in = [&](const Plane& plane, std::size_t i) {
        return side_of(polygon_of(triangles[i]), plane, walls.flatness()) == Side::on;
    };
    const Plane plane = !near.empty() && lies_in(fitted, first) ? fitted : rough;
    for (const std::size_t i : near) {
        taken[i] = taken[i] || lies_in(plane, i);
    }
    return plane;
}

std::vector<Plane> main_planes(const Walls& walls, std::size_t most) {
    struct Bucket {
        double area = 0;
        std::size_t largest = 0;
    };
    std::vector<Point> areas;
    std::map<std::array<long long, 4>, Bucket> buckets;
    for (const collision::Triangle& triangle : walls.triangles()) {
        const Polygon polygon = moved(polygon_of(triangle), -Point{walls.box().center()});
        const double area = glm::length(areas.emplace_back(area_vector(polygon)));
        Plane plane = plane_of(polygon);
        plane = glm::dot(plane.normal, Point{0.31, 0.57, 0.76}) < 0 ? plane.flipped() : plane;
        Bucket& bucket = buckets[{
            std::llround(plane.normal.x * 64), std::llround(plane.normal.y * 64),
            std::llround(plane.normal.z * 64), std::llround(plane.offset / (4 * walls.crack()))}];
        if (bucket.area == 0 || area > glm::length(areas[bucket.largest])) {
            bucket.largest = areas.size() - 1;
        }
        bucket.area += area;
    }
    std::vector<Bucket> ranked;
    ranked.reserve(buckets.size());
    for (const auto& [key, bucket] : buckets) {
        ranked.push_back(bucket);
    }
    std::ranges::stable_sort(ranked, std::greater{}, &Bucket::area);

    std::vector<Plane> planes;
    std::vector<bool> taken(areas.size());
    for (const Bucket& bucket : ranked) {
        if (planes.size() < most && !taken[bucket.largest]) {
            planes.push_back(fit_plane(walls, areas, bucket.largest, taken));
        }
    }
    return planes;
}

/// A hole as a fan of rays from its center shows it.
struct Hole {
    Plane plane;
    Point center{0};
    Polygon hull;
    double area = 0;
    double rim = 0; ///< How much of its edge is that of walls in its plane.

    double size() const { return std::sqrt(area); }
};

/// What lies to one side of a hole.
struct Approach {
    double depth = 0;    ///< To the first wall.
    double widening = 0; ///< The largest section parallel to the hole, over the hole's area.
    bool outdoors = false;
    Point origin{0};         ///< The center of the first section that is wider,
    std::vector<Point> ends; ///< and its fan.
};

Approach approach(const Walls& walls, const Hole& hole, Point way) {
    Approach found{walls.reach(hole.center, way)};
    const auto [u, v] = hole.plane.axes();
    for (const double share : {0.15, 0.4, 0.8, 1.5}) {
        const Point origin = hole.center + way * std::min(share * hole.size(), 0.9 * found.depth);
        std::vector<Point> ends;
        int escapes = 0;
        for (int i = 0; i < Section::fan_rays; ++i) {
            const double angle = 2 * std::numbers::pi * (i + 0.5) / Section::fan_rays;
            const Point direction = u * std::cos(angle) + v * std::sin(angle);
            const double reach = walls.reach(origin, direction);
            escapes += std::isinf(reach) ? 1 : 0;
            ends.push_back(origin + direction * std::min(reach, 12 * hole.size()));
        }
        found.widening = std::max(found.widening, area_of(ends) / hole.area);
        if (found.ends.empty() && found.widening >= door_widening) {
            found.outdoors = 4 * escapes >= Section::fan_rays;
            found.origin = origin;
            found.ends = std::move(ends);
        }
        if (found.widening >= mouth_widening || share * hole.size() > found.depth) {
            break;
        }
    }
    return found;
}

/// The share of a wider section, without the hole itself, that sees through the hole's plane.
double bypass(const Walls& walls, const Hole& hole, const Approach& side) {
    constexpr int rings = 6;
    const double height = hole.plane.distance(side.origin);
    const Point way = hole.plane.normal * (height > 0 ? -1.0 : 1.0);
    double all = 0;
    double open = 0;
    for (const Point& end : side.ends) {
        const double weight = glm::dot(end - side.origin, end - side.origin);
        for (int ring = 0; ring < rings; ++ring) {
            const Point point = glm::mix(side.origin, end, std::sqrt((ring + 0.5) / rings));
            if (!covers(hole.hull, hole.plane.normal, point)) {
                all += weight;
                open += walls.reach(point, way) > std::abs(height) + hole.size() / 4 ? weight : 0;
            }
        }
    }
    return all > 0 ? open / all : 0;
}

enum class Verdict { no_door, mouth, door };

Verdict judge(const Walls& walls, const Hole& hole) {
    const Point up = hole.plane.normal * (hole.plane.normal.z < 0 ? -1.0 : 1.0);
    if (hole.rim < least_rim * hole.size() ||
        std::min(walls.reach(hole.center, up), walls.reach(hole.center, -up)) < hole.size() / 5) {
        return Verdict::no_door;
    }
    const Approach above = approach(walls, hole, up);
    const Approach below = approach(walls, hole, -up);
    const bool framed = std::min(above.widening, below.widening) >= door_widening;
    // The top of a yard is no door, and nor is the open foot of a hollow wall.
    const bool unroofed = std::isinf(above.depth) && !framed;
    if ((up.z > 0.7 && (unroofed || std::isinf(below.depth))) ||
        (above.outdoors && below.outdoors) ||
        (!framed && std::max(above.widening, below.widening) < mouth_widening)) {
        return Verdict::no_door;
    }
    std::optional<double> least;
    for (const Approach* side : {&above, &below}) {
        if (!side->ends.empty() && !side->outdoors) {
            least = std::min(least.value_or(1), bypass(walls, hole, *side));
        }
    }
    if (least > most_bypass) {
        return Verdict::no_door;
    }
    return framed ? Verdict::door : Verdict::mouth;
}

std::vector<Hole> holes_in(const Section& section, const Plane& plane, double crack) {
    std::vector<Hole> holes;
    for (const Section::Shore& shore : section.shores()) {
        const std::optional<Point> center = section.center_from(shore.point);
        if (!center) {
            continue;
        }
        const auto known = std::ranges::find_if(holes, [&](const Hole& hole) {
            return covers(hole.hull, plane.normal, *center) && section.sees(hole.center, *center);
        });
        if (known != holes.end()) {
            known->rim += shore.length;
            continue;
        }
        const std::vector<Point> ends = section.glance(*center);
        if (Polygon hull = hull_of(ends, plane, crack); !hull.empty()) {
            holes.push_back({plane, *center, std::move(hull), area_of(ends), shore.length});
        }
    }
    return holes;
}

std::vector<Opening> openings_in(const Walls& walls, const Plane& plane) {
    const Section section{walls, plane};
    std::vector<Opening> openings;
    for (const Hole& hole : holes_in(section, plane, walls.crack())) {
        if (const Verdict verdict = judge(walls, hole); verdict != Verdict::no_door) {
            // A hull that is much larger spans more than the hole that was judged.
            if (Polygon outline = section.outline(hole.center);
                !outline.empty() && area_of(outline) < 3 * hole.area) {
                openings.push_back(
                    {std::move(outline), plane, hole.center, verdict == Verdict::door});
            }
        }
    }
    return openings;
}

bool pierces(const Opening& one, const Opening& other, double tolerance) {
    const Side side = side_of(one.outline, other.plane, tolerance);
    if (side == Side::on) {
        return covers(other.outline, other.plane.normal, one.center);
    }
    if (side != Side::both || side_of(other.outline, one.plane, tolerance) != Side::both) {
        return false;
    }
    Polygon line = split(one.outline, other.plane, 0).front;
    std::erase_if(line,
                  [&](Point corner) { return other.plane.distance(corner) > tolerance / 100; });
    return covers(other.outline, other.plane.normal, middle_of(line));
}

} // namespace

std::vector<Opening> find_openings(const Walls& walls, std::vector<Opening> placed,
                                   const core::Workers& workers) {
    const std::vector<Plane> planes = main_planes(walls, most_planes);
    std::vector<std::vector<Opening>> by_plane(planes.size());
    workers.for_each(planes.size(), 1,
                     [&](std::size_t i) { by_plane[i] = openings_in(walls, planes[i]); });
    std::vector<Opening> found;
    for (std::vector<Opening>& some : by_plane) {
        std::ranges::move(some, std::back_inserter(found));
    }
    std::ranges::stable_sort(
        found, {}, [](const Opening& one) { return std::pair{!one.framed, area_of(one.outline)}; });
    std::ranges::move(found, std::back_inserter(placed));

    std::vector<Opening> kept;
    for (Opening& opening : placed) {
        if (std::ranges::none_of(kept, [&](const Opening& other) {
                return pierces(opening, other, 2 * walls.crack()) ||
                       pierces(other, opening, 2 * walls.crack());
            })) {
            kept.push_back(std::move(opening));
        }
    }
    return kept;
}

std::optional<Opening> snap(const Walls& walls, const Polygon& rough) {
    constexpr std::size_t nearby_planes = 64;
    constexpr double point_reach = 1.5;
    const bool is_point = rough.size() < 3;
    const Point middle = middle_of(rough);
    const Plane own = plane_of(rough);
    const double size = is_point ? point_reach : std::sqrt(area_of(rough));

    std::vector<Plane> planes =
        main_planes(Walls{walls.around(middle, 1.5 * size), walls.box()}, nearby_planes);
    if (!is_point) {
        planes.push_back(own);
    }
    std::optional<Opening> best;
    double least = collision::endless;
    for (const Plane& plane : planes) {
        const double away = std::abs(plane.distance(middle)) / size;
        if (away > 1 || (!is_point && std::abs(glm::dot(plane.normal, own.normal)) < 0.7)) {
            continue;
        }
        const Section section{walls, plane};
        for (const Point& start : samples_of(rough)) {
            const std::optional<Point> center = section.center_from(plane.project(start));
            Polygon outline = center ? section.outline(*center) : Polygon{};
            if (outline.empty()) {
                continue;
            }
            const double misfit = std::log(area_of(outline) / (size * size));
            const double cost = std::abs(misfit) / 2 + misfit / 4 + away +
                                glm::distance(*center, middle) / size +
                                (&plane == &planes.back() && !is_point ? 0.5 : 0);
            if (std::abs(misfit) < std::log(is_point ? 30 : 6) && cost < least) {
                least = cost;
                best = Opening{std::move(outline), plane, *center, true};
            }
        }
    }
    return best;
}

} // namespace diorama::wow::build
