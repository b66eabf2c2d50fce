#include "games/wow/build/cutter.hpp"

#include "games/wow/build/tally.hpp"

#include <algorithm>
#include <map>

namespace diorama::wow::build {
namespace {

/// In cells. No room is so narrow that it could pass between samples.
constexpr double sample_spacing = 3;
constexpr int most_samples_along = 96;
/// In cells. A face's edge grazes what is beyond its neighbour, and that does not count.
constexpr double edge_margin = 0.3;
constexpr int most_cuts_in_a_row = 32;
constexpr std::size_t most_candidates = 24;

struct Sample {
    Point point{0};
    std::size_t room = Rooms::solid;
};

/// One near each corner, and after those a lattice.
Polygon points_on(const Polygon& polygon, const Grid& grid, std::size_t& corners) {
    const Point middle = middle_of(polygon);
    const double margin = edge_margin * grid.step();
    const double inset = std::min(margin / (width_of(polygon) + margin), 0.25);
    double longest = 0;
    Polygon points;
    for (const Point& corner : polygon) {
        longest = std::max(longest, glm::distance(corner, middle));
        points.push_back(glm::mix(corner, middle, inset));
    }
    if (longest < 2 * margin) {
        points = {middle};
    }
    corners = points.size();
    const auto steps = [&](double length) {
        return static_cast<int>(
            std::min(length / (sample_spacing * grid.step()), 1.0 * most_samples_along));
    };
    for (std::size_t i = 2; i < corners; ++i) {
        // Rows run from the shortest edge to the corner across from it.
        std::array triangle{points[0], points[i - 1], points[i]};
        const auto base = [&](std::size_t at) {
            return glm::distance(triangle[(at + 1) % 3], triangle[(at + 2) % 3]);
        };
        const std::ptrdiff_t tip = std::ranges::min({0, 1, 2}, {}, base);
        std::ranges::rotate(triangle, triangle.begin() + tip);
        const auto& [a, b, c] = triangle;
        const int rows = steps(std::max(glm::distance(a, b), glm::distance(a, c))) + 1;
        for (int row = 1; row <= rows && rows > 1; ++row) {
            const Point left = glm::mix(a, b, 1.0 * row / rows);
            const Point right = glm::mix(a, c, 1.0 * row / rows);
            const int count = steps(glm::distance(left, right)) + 1;
            for (int k = 0; k < count; ++k) {
                points.push_back(glm::mix(left, right, (k + 0.5) / count));
            }
        }
    }
    return points;
}

/// How mixed the rooms on the two sides of a plane are (Gini impurity).
double impurity(const std::vector<Sample>& samples, const Plane& plane) {
    std::map<std::size_t, std::array<double, 2>> counts;
    for (const auto& [point, room] : samples) {
        ++counts[room][plane.distance(point) < 0 ? 1 : 0];
    }
    double sum = 0;
    for (const std::size_t side : {0, 1}) {
        double all = 0;
        double squares = 0;
        for (const auto& [room, count] : counts) {
            all += count[side];
            squares += count[side] * count[side];
        }
        sum += all > 0 ? all - squares / all : collision::endless;
    }
    return sum;
}

class Cutter {
public:
    Cutter(const Rooms& rooms, Point normal)
        : rooms_{rooms}, walls_{rooms.space.walls()}, normal_{normal} {}

    void divide(Polygon polygon, int cuts, std::vector<Part>& parts) const {
        std::size_t corners = 0;
        const Polygon points = points_on(polygon, walls_.grid(), corners);
        std::vector<Sample> samples = sample(points, corners);
        if (is_mixed(samples)) {
            samples = sample(points, points.size());
        }
        const std::optional<Plane> cut = cuts < most_cuts_in_a_row && is_mixed(samples)
                                             ? best_cut(polygon, samples)
                                             : std::nullopt;
        if (cut) {
            Halves halves = split(std::move(polygon), *cut, walls_.flatness());
            divide(std::move(halves.front), cuts + 1, parts);
            divide(std::move(halves.back), cuts + 1, parts);
            return;
        }
        Part& part = parts.emplace_back(Part{std::move(polygon), commonest(samples)});
        for (const auto& [point, room] : samples) {
            part.samples.insert(part.samples.end(), room == part.room ? 1 : 0, point);
        }
        part.share = static_cast<double>(part.samples.size()) / static_cast<double>(points.size());
    }

private:
    /// Those that have a room. After the first few, one that agrees with the last is believed.
    std::vector<Sample> sample(const Polygon& points, std::size_t checked) const {
        std::vector<Sample> samples;
        for (std::size_t i = 0; i < points.size(); ++i) {
            const std::size_t expected =
                i < checked || samples.empty() ? Rooms::solid : samples.back().room;
            if (const std::size_t room = rooms_.ahead_of(points[i], normal_, expected);
                room != Rooms::solid) {
                samples.push_back({points[i], room});
            }
        }
        return samples;
    }

    static bool is_mixed(const std::vector<Sample>& samples) {
        return std::ranges::any_of(samples,
                                   [&](const Sample& one) { return one.room != samples[0].room; });
    }

    static std::size_t commonest(const std::vector<Sample>& samples) {
        if (!is_mixed(samples)) {
            return samples.empty() ? Rooms::solid : samples[0].room;
        }
        Tally<std::size_t> tally;
        for (const Sample& one : samples) {
            tally.add(one.room);
        }
        return tally.winner_or(Rooms::solid);
    }

    /// The plane of what stands between two points of the face.
    std::optional<Plane> barrier_between(Point from, Point to) const {
        const Point way = glm::normalize(to - from);
        // The second height is over any crack at the foot of a wall.
        for (const double height : {walls_.skin(), walls_.crack()}) {
            const Point start = from + normal_ * height;
            if (const auto hit = rooms_.space.cast(start, way, glm::distance(from, to))) {
                return Plane::through(start + way * double{hit->distance},
                                      glm::normalize(Point{hit->normal}));
            }
        }
        return std::nullopt;
    }

    std::optional<Plane> best_cut(const Polygon& polygon,
                                  const std::vector<Sample>& samples) const {
        const std::size_t most = commonest(samples);
        const auto others = static_cast<std::size_t>(
            std::ranges::count_if(samples, [&](const Sample& one) { return one.room != most; }));
        std::optional<Plane> best;
        double least = collision::endless;
        std::size_t seen = 0;
        for (const Sample& one : samples) {
            if (one.room == most || seen++ % (others / most_candidates + 1) != 0) {
                continue;
            }
            const Point other = std::ranges::min(samples, {}, [&](const Sample& next) {
                                    return next.room == one.room
                                               ? collision::endless
                                               : glm::distance(next.point, one.point);
                                }).point;
            // Furniture may stand before the wall on either side.
            for (const auto& cut :
                 {barrier_between(one.point, other), barrier_between(other, one.point)}) {
                if (cut && side_of(polygon, *cut, walls_.flatness()) == Side::both) {
                    const double cost = impurity(samples, *cut);
                    best = cost < least ? cut : best;
                    least = std::min(least, cost);
                }
            }
        }
        return best;
    }

    const Rooms& rooms_;
    const Walls& walls_;
    Point normal_;
};

} // namespace

std::vector<Part> parts_of(const Rooms& rooms, Polygon polygon, Point normal) {
    std::vector<Part> parts;
    Cutter{rooms, normal}.divide(std::move(polygon), 0, parts);
    return parts;
}

} // namespace diorama::wow::build
