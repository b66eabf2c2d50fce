#include "games/wow/build/section.hpp"

#include <algorithm>

namespace diorama::wow::build {
namespace {

constexpr double whole_turn = 2 * std::numbers::pi;

using Line = std::array<glm::vec3, 2>;

std::array<float, 6> key_of(const Line& line) {
    return std::bit_cast<std::array<float, 6>>(line);
}

/// Where a triangle that does not lie in a plane crosses or touches it along a line.
std::optional<Line> crossing(const collision::Triangle& triangle, Point heights, double tolerance) {
    Line line{};
    std::size_t found = 0;
    for (int i = 0; i < 3 && found < 2; ++i) {
        const double here = heights[i];
        const double there = heights[(i + 1) % 3];
        if (std::abs(here) <= tolerance) {
            line[found++] = triangle[i];
        } else if (std::abs(there) > tolerance && here * there < 0) {
            line[found++] =
                glm::mix(Point{triangle[i]}, Point{triangle[(i + 1) % 3]}, here / (here - there));
        }
    }
    return found == 2 ? std::optional{line} : std::nullopt;
}

} // namespace

struct Section::Sweep {
    Point from{0};
    std::vector<Point> rim;
    std::vector<std::pair<double, Point>> shadows; ///< The length and middle of each one's edge.
    bool open = false;
};

Section::Section(const Walls& walls, const Plane& plane)
    : walls_{walls}, plane_{plane}, axes_{plane.axes()}, fences_{fences()} {}

std::vector<collision::Triangle> Section::fences() {
    const double tolerance = 2 * walls_.flatness();
    std::vector<Line> lines;
    std::vector<Line> edges; // Of the triangles in the plane, counter-clockwise.
    for (collision::Triangle triangle : walls_.triangles()) {
        const Point heights{plane_.distance(triangle[0]), plane_.distance(triangle[1]),
                            plane_.distance(triangle[2])};
        const double low = std::min({heights.x, heights.y, heights.z});
        const double high = std::max({heights.x, heights.y, heights.z});
        if (low > tolerance || high < -tolerance) {
            continue;
        }
        if (low >= -tolerance && high <= tolerance) {
            if (glm::dot(area_vector(polygon_of(triangle)), plane_.normal) < 0) {
                std::swap(triangle[1], triangle[2]);
            }
            for (std::size_t i = 0; i < 3; ++i) {
                edges.push_back({triangle[i], triangle[(i + 1) % 3]});
            }
        } else if (const std::optional<Line> line = crossing(triangle, heights, tolerance)) {
            lines.push_back(*line);
        }
    }
    std::ranges::sort(edges, {}, key_of);
    for (const Line& edge : edges) {
        if (std::ranges::binary_search(edges, key_of({edge[1], edge[0]}), {}, key_of)) {
            continue;
        }
        lines.push_back(edge);
        const Point out = glm::cross(Point{edge[1] - edge[0]}, plane_.normal);
        if (const double length = glm::length(out); length > 4 * walls_.crack()) {
            shores_.push_back({plane_.project(Point{edge[0] + edge[1]} / 2.0) +
                                   out * (3 * walls_.crack() / length),
                               length});
        }
    }

    std::vector<collision::Triangle> triangles;
    const glm::vec3 up{0, 0, walls_.diagonal() / 100};
    for (const Line& line : lines) {
        // Longer by a crack, to close the gaps where lines meet.
        const glm::vec3 more = core::unit_or(flat(line[1]) - flat(line[0]), glm::vec3{0}) *
                               static_cast<float>(walls_.crack());
        const glm::vec3 from = flat(line[0]) - more;
        const glm::vec3 to = flat(line[1]) + more;
        triangles.push_back({from - up, to - up, to + up});
        triangles.push_back({from - up, to + up, from + up});
    }
    return triangles;
}

glm::vec3 Section::flat(Point point) const {
    return {glm::dot(point, axes_[0]), glm::dot(point, axes_[1]), 0};
}

Point Section::heading(double angle) const {
    return axes_[0] * std::cos(angle) + axes_[1] * std::sin(angle);
}

std::optional<Point> Section::hit(Point from, Point direction) const {
    const std::optional<collision::Hit> found = fences_.cast({flat(from), flat(direction)});
    return found ? std::optional{from + direction * double{found->distance}} : std::nullopt;
}

bool Section::sees(Point from, Point to) const {
    return glm::distance(from, to) < walls_.flatness() ||
           !fences_.cast({flat(from), flat(to - from), 1});
}

std::vector<Point> Section::fan(Point from, int rays) const {
    std::vector<Point> ends;
    for (int i = 0; i < rays; ++i) {
        const std::optional<Point> end = hit(from, heading(whole_turn * (i + 0.5) / rays));
        if (!end) {
            return {};
        }
        ends.push_back(*end);
    }
    return ends;
}

std::vector<Point> Section::glance(Point center) const {
    return fan(center, fan_rays);
}

std::optional<Point> Section::center_from(Point point) const {
    constexpr int rays = 12;
    if (walls_.reach(point + plane_.normal * walls_.crack(), -plane_.normal) < 2 * walls_.crack()) {
        return std::nullopt;
    }
    for (int step = 0; step < 3; ++step) {
        const std::vector<Point> ends = fan(point, rays);
        if (ends.empty()) {
            return std::nullopt;
        }
        Point moment{0};
        double area = 0;
        for (std::size_t i = 0; i < ends.size(); ++i) {
            const Point next = ends[(i + 1) % ends.size()];
            const double part = glm::length(glm::cross(ends[i] - point, next - point));
            moment += (point + ends[i] + next) * (part / 3);
            area += part;
        }
        if (area > 0 && sees(point, moment / area)) {
            point = moment / area;
        }
    }
    return point;
}

/// Finds the corners between two rays by halving the angle.
void Section::refine(Sweep& sweep, std::array<double, 2> angles,
                     const std::array<Point, 2>& ends) const {
    const double gap = glm::distance(ends[0], ends[1]);
    if (sweep.open || gap < walls_.flatness()) {
        return;
    }
    const double far =
        std::max(glm::distance(ends[0], sweep.from), glm::distance(ends[1], sweep.from));
    const double angle = (angles[0] + angles[1]) / 2;
    if ((angles[1] - angles[0]) * far < walls_.flatness() / 4) {
        if (gap > 8 * walls_.crack()) {
            sweep.shadows.emplace_back(gap, (ends[0] + ends[1]) / 2.0);
        }
        return;
    }
    const std::optional<Point> end = hit(sweep.from, heading(angle));
    if (!end) {
        sweep.open = true;
        return;
    }
    sweep.rim.push_back(*end);
    const double bulge = glm::length(glm::cross(ends[1] - ends[0], *end - ends[0])) / gap;
    const bool between =
        std::max(glm::distance(*end, ends[0]), glm::distance(*end, ends[1])) < 0.9 * gap;
    if (bulge > walls_.flatness() / 4 || !between) {
        refine(sweep, {angles[0], angle}, {ends[0], *end});
        refine(sweep, {angle, angles[1]}, {*end, ends[1]});
    }
}

Polygon Section::outline(Point center) const {
    // What the center cannot see is looked at from the edges of the longest shadows.
    constexpr int most_viewpoints = 8;
    Sweep sweep{.shadows = {{0, center}}};
    for (int view = 0; view < most_viewpoints && !sweep.shadows.empty(); ++view) {
        const auto longest =
            std::ranges::max_element(sweep.shadows, {}, &std::pair<double, Point>::first);
        sweep.from = longest->second;
        sweep.shadows.erase(longest);
        const std::vector<Point> ends = glance(sweep.from);
        for (std::size_t i = 0; i < ends.size(); ++i) {
            const double angle = whole_turn * (static_cast<double>(i) + 0.5) / fan_rays;
            sweep.rim.push_back(ends[i]);
            refine(sweep, {angle, angle + whole_turn / fan_rays},
                   {ends[i], ends[(i + 1) % ends.size()]});
        }
        if (ends.empty() || sweep.open) {
            return {};
        }
    }
    return grown(hull_of(sweep.rim, plane_, walls_.crack() / 2), plane_.normal, walls_.crack());
}

} // namespace diorama::wow::build
