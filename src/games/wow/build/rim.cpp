#include "games/wow/build/rim.hpp"

#include <algorithm>
#include <map>

namespace diorama::wow::build {
namespace {

constexpr std::size_t most_planes = 12;
constexpr int rays = 96;
/// With this share of rays stopped, a hole is closed. The others leave by cracks.
constexpr double closed_share = 0.9;
constexpr double least_closed_share = 0.7;

using Edge = std::array<glm::dvec2, 2>;

double cross(glm::dvec2 a, glm::dvec2 b) {
    return a.x * b.y - a.y * b.x;
}

/// The shadows on a plane of what is within `depth` of it.
std::vector<Edge> edges_near(const std::vector<collision::Triangle>& triangles, const Plane& plane,
                             double depth) {
    const auto [u, v] = plane.axes();
    std::vector<Edge> edges;
    for (const collision::Triangle& triangle : triangles) {
        const auto [low, high] =
            std::minmax({plane.distance(triangle[0]), plane.distance(triangle[1]),
                         plane.distance(triangle[2])});
        if (low > depth || high < -depth) {
            continue;
        }
        Polygon part = split(polygon_of(triangle), {plane.normal, plane.offset + depth}, 0).front;
        part = split(std::move(part), {-plane.normal, depth - plane.offset}, 0).front;
        for (std::size_t i = 0; i < part.size(); ++i) {
            const Point next = part[(i + 1) % part.size()];
            edges.push_back({{{glm::dot(part[i], u), glm::dot(part[i], v)},
                              {glm::dot(next, u), glm::dot(next, v)}}});
        }
    }
    return edges;
}

double distance_to(const std::vector<Edge>& edges, glm::dvec2 from, glm::dvec2 way) {
    double nearest = collision::endless;
    for (const auto& [a, b] : edges) {
        const double side_a = cross(way, a - from);
        const double side_b = cross(way, b - from);
        if ((side_a < 0) != (side_b < 0)) {
            const double along = glm::dot(glm::mix(a, b, side_a / (side_a - side_b)) - from, way);
            nearest = along >= 0 ? std::min(nearest, along) : nearest;
        }
    }
    return nearest;
}

} // namespace

Surround::Surround(const Walls& walls, const Polygon& points, double reach)
    : walls_{walls}, reach_{reach}, triangles_{walls.around(points, reach)} {
    collision::cover_with_level(collision::grown(bounds_of(points), static_cast<float>(2 * reach)),
                                static_cast<float>(walls.grid().ground()), triangles_);
}

std::vector<Plane> Surround::planes(Point middle, double depth, Point normal,
                                    double least_cosine) const {
    struct Sheet {
        Plane plane; ///< Of its largest triangle.
        double largest = 0;
        double area = 0;
    };
    std::map<std::array<long long, 4>, Sheet> sheets;
    for (const collision::Triangle& triangle : triangles_) {
        const Polygon polygon = polygon_of(triangle);
        Plane plane = plane_of(polygon);
        plane = glm::dot(plane.normal, normal) < 0 ? plane.flipped() : plane;
        if (glm::dot(plane.normal, normal) < least_cosine ||
            std::abs(plane.distance(middle)) > depth) {
            continue;
        }
        const Point rough = plane.normal * 32.0;
        Sheet& sheet = sheets[{std::llround(rough.x), std::llround(rough.y), std::llround(rough.z),
                               std::llround(plane.distance(middle) / walls_.skin())}];
        const double area = area_of(polygon);
        sheet.plane = area > sheet.largest ? plane : sheet.plane;
        sheet.largest = std::max(sheet.largest, area);
        sheet.area += area;
    }
    std::vector<Sheet> ranked;
    std::ranges::transform(sheets, std::back_inserter(ranked),
                           [](const auto& one) { return one.second; });
    std::ranges::stable_sort(ranked, std::greater{}, &Sheet::area);
    ranked.resize(std::min(ranked.size(), most_planes));
    std::vector<Plane> planes;
    std::ranges::transform(ranked, std::back_inserter(planes), &Sheet::plane);
    return planes;
}

std::optional<Rim> Surround::rim(const Plane& plane, Polygon points) const {
    const double step = walls_.grid().step();
    const auto [u, v] = plane.axes();
    std::optional<Rim> best;
    // A hole in a sheet that is curved or uneven is closed only in a thicker slice.
    for (const double depth : {walls_.flatness(), step / 3, 1.5 * step}) {
        std::erase_if(points, [&](Point point) {
            return walls_.cast(point - plane.normal * depth, plane.normal, 2 * depth).has_value();
        });
        if (points.empty()) {
            break;
        }
        const std::vector<Edge> edges = edges_near(triangles_, plane, depth);
        const Point middle = middle_of(points);
        const Point inmost =
            std::ranges::min(points, {}, [&](Point one) { return glm::distance(one, middle); });
        Polygon ends = points;
        const auto add_end = [&](Point from, Point way, double reach) {
            const double distance = distance_to(edges, {glm::dot(from, u), glm::dot(from, v)},
                                                {glm::dot(way, u), glm::dot(way, v)});
            ends.insert(ends.end(), distance <= reach ? 1 : 0, from + way * distance);
            return distance <= reach;
        };
        double closed = 0;
        for (int i = 0; i < rays; ++i) {
            const double angle = 2 * std::numbers::pi * i / rays;
            const Point way = u * std::cos(angle) + v * std::sin(angle);
            const Point outmost =
                std::ranges::max(points, {}, [&](Point one) { return glm::dot(one, way); });
            closed += add_end(outmost, way, reach_) ? 1.0 / rays : 0;
            add_end(inmost, way, glm::dot(outmost - inmost, way) + reach_);
        }
        const double misfit = closed < least_closed_share
                                  ? collision::endless
                                  : depth / step / 2 + 3 * std::max(closed_share - closed, 0.0);
        const Polygon hull = hull_of(ends, plane, walls_.flatness());
        if (!hull.empty() && (!best || misfit < best->misfit)) {
            best = Rim{grown(quad_around(hull, plane.normal), plane.normal, depth), plane, misfit};
        }
        if (closed >= closed_share) {
            break;
        }
    }
    return best;
}

} // namespace diorama::wow::build
