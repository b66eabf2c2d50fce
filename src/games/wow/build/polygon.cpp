#include "games/wow/build/polygon.hpp"
#include "collision/clip.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::wow::build {
namespace {

void drop_slight_corners(Polygon& polygon, double tolerance) {
    while (polygon.size() > 3) {
        const std::size_t count = polygon.size();
        double least = tolerance;
        std::size_t slightest = count;
        for (std::size_t i = 0; i < count; ++i) {
            const Point before = polygon[(i + count - 1) % count];
            const Point chord = polygon[(i + 1) % count] - before;
            const double height =
                glm::length(glm::cross(chord, polygon[i] - before)) / glm::length(chord);
            if (height < least) {
                least = height;
                slightest = i;
            }
        }
        if (slightest == count) {
            return;
        }
        polygon.erase(polygon.begin() + static_cast<std::ptrdiff_t>(slightest));
    }
}

} // namespace

std::array<Point, 2> Plane::axes() const {
    const Point first = glm::normalize(
        glm::cross(std::abs(normal.z) < 0.9 ? Point{0, 0, 1} : Point{0, 1, 0}, normal));
    return {first, glm::cross(normal, first)};
}

Point area_vector(const Polygon& polygon) {
    Point sum{0};
    for (std::size_t i = 2; i < polygon.size(); ++i) {
        sum += glm::cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
    }
    return sum / 2.0;
}

double area_of(const Polygon& polygon) {
    return glm::length(area_vector(polygon));
}

double width_of(const Polygon& polygon) {
    double around = 0;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        around += glm::distance(polygon[i], polygon[(i + 1) % polygon.size()]);
    }
    return around > 0 ? 2 * area_of(polygon) / around : 0;
}

Point middle_of(const Polygon& polygon) {
    Point sum{0};
    for (const Point& corner : polygon) {
        sum += corner;
    }
    return sum / static_cast<double>(polygon.size());
}

Plane plane_of(const Polygon& polygon) {
    const Point area = area_vector(polygon);
    const double length = glm::length(area);
    return Plane::through(middle_of(polygon), length > 0 ? area / length : Point{0, 0, 1});
}

core::Bounds bounds_of(const Polygon& polygon) {
    core::Bounds box;
    for (const Point& corner : polygon) {
        box.add(corner);
    }
    return box;
}

std::vector<Point> samples_of(const Polygon& polygon) {
    const Point middle = middle_of(polygon);
    std::vector<Point> samples{middle};
    for (const Point& corner : polygon) {
        samples.push_back(glm::mix(middle, corner, 0.7));
    }
    return samples;
}

bool covers(const Polygon& polygon, Point normal, Point point) {
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Point edge = polygon[(i + 1) % polygon.size()] - polygon[i];
        if (glm::dot(glm::cross(edge, point - polygon[i]), normal) < 0) {
            return false;
        }
    }
    return true;
}

Polygon moved(Polygon polygon, Point step) {
    for (Point& corner : polygon) {
        corner += step;
    }
    return polygon;
}

Polygon grown(const Polygon& polygon, Point normal, double margin) {
    const std::size_t count = polygon.size();
    const auto outward = [&](std::size_t edge) {
        return glm::normalize(glm::cross(polygon[(edge + 1) % count] - polygon[edge], normal));
    };
    Polygon larger;
    for (std::size_t i = 0; i < count; ++i) {
        const Point before = outward((i + count - 1) % count);
        const Point after = outward(i);
        larger.push_back(polygon[i] +
                         (before + after) * margin / std::max(1 + glm::dot(before, after), 0.01));
    }
    return larger;
}

Side side_of(const Polygon& polygon, const Plane& plane, double tolerance) {
    bool front = false;
    bool back = false;
    for (const Point& corner : polygon) {
        const double distance = plane.distance(corner);
        front = front || distance > tolerance;
        back = back || distance < -tolerance;
    }
    return front ? (back ? Side::both : Side::front) : (back ? Side::back : Side::on);
}

Halves split(Polygon polygon, const Plane& plane, double tolerance) {
    if (const Side side = side_of(polygon, plane, tolerance); side != Side::both) {
        return side == Side::back ? Halves{{}, std::move(polygon)} : Halves{std::move(polygon), {}};
    }
    Halves halves;
    halves.front.reserve(polygon.size() + 1);
    halves.back.reserve(polygon.size() + 1);
    // Either direction gives the same bits, so neighbours are cut at one point.
    const auto cut = [](const Point& from, const Point& to, double here, double there) {
        return (to * here - from * there) / (here - there);
    };
    const auto height = [&](const Point& point) { return plane.distance(point); };
    const auto depth = [&](const Point& point) { return -plane.distance(point); };
    collision::clip(polygon, height, tolerance, cut, halves.front);
    collision::clip(polygon, depth, tolerance, cut, halves.back);
    return halves;
}

Polygon hull_of(std::span<const Point> points, const Plane& plane, double tolerance) {
    const auto [u, v] = plane.axes();
    std::vector<std::array<double, 2>> flat;
    for (const Point& point : points) {
        flat.push_back({glm::dot(point, u), glm::dot(point, v)});
    }
    std::ranges::sort(flat);

    // Andrew's monotone chain.
    Polygon hull;
    for (int half = 0; half < 2 && !flat.empty(); ++half) {
        const std::size_t start = hull.size();
        for (const auto& [x, y] : flat) {
            const Point next = u * x + v * y - plane.normal * plane.offset;
            while (hull.size() >= start + 2 &&
                   glm::dot(glm::cross(hull.back() - hull[hull.size() - 2], next - hull.back()),
                            plane.normal) <= 0) {
                hull.pop_back();
            }
            hull.push_back(next);
        }
        hull.pop_back();
        std::ranges::reverse(flat);
    }
    drop_slight_corners(hull, tolerance);
    return width_of(hull) > tolerance ? hull : Polygon{};
}

Polygon quad_around(const Polygon& polygon, Point normal) {
    constexpr double level_preference = 0.9;
    Polygon best = polygon;
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t edge = 0; polygon.size() > 4 && edge <= polygon.size(); ++edge) {
        const bool is_level = edge == polygon.size();
        const std::size_t i = edge % polygon.size();
        const Point u = is_level ? Plane{normal}.axes()[0]
                                 : glm::normalize(polygon[(i + 1) % polygon.size()] - polygon[i]);
        const Point v = glm::cross(normal, u);
        glm::dvec2 low{0};
        glm::dvec2 high{0};
        for (const Point& corner : polygon) {
            const glm::dvec2 flat{glm::dot(corner - polygon[i], u),
                                  glm::dot(corner - polygon[i], v)};
            low = glm::min(low, flat);
            high = glm::max(high, flat);
        }
        if (const double area = (high.x - low.x) * (high.y - low.y) *
                                (is_level && std::abs(normal.z) < 0.9 ? level_preference : 1);
            area < least) {
            least = area;
            best = moved({u * low.x + v * low.y, u * high.x + v * low.y, u * high.x + v * high.y,
                          u * low.x + v * high.y},
                         polygon[i]);
        }
    }
    return best;
}

std::string to_text(Point point) {
    const Point rounded = glm::round(point * 100.0) / 100.0 + 0.0;
    return fmt::format("{},{},{}", rounded.x, rounded.y, rounded.z);
}

} // namespace diorama::wow::build
