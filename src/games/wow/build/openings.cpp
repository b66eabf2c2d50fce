#include "games/wow/build/openings.hpp"

#include "games/wow/build/rim.hpp"

#include <algorithm>

namespace diorama::wow::build {
namespace {

/// In cells: how far a rim may be from the wide cells, as in a corner or the top of an arch.
constexpr double rim_reach = 3 * Field::wide_radius;

/// The wide cells that a plane meets and that hang together in it, as points a cell apart.
struct Section {
    Plane plane;
    Polygon points;
    Point widest{0};
    std::uint16_t clearance = 0; ///< There.
};

/// None when it has more than `most` points, or reaches the open air.
std::optional<Section> section_at(const Field& field, Point start, Point normal, double most) {
    const Grid& grid = field.grid();
    Section section{Plane::through(start, normal), {}, start};
    const auto [u, v] = section.plane.axes();
    const int reach = 4 + static_cast<int>(3 * std::sqrt(most));
    const int side = 2 * reach + 1;
    std::vector<bool> is_seen(static_cast<std::size_t>(side) * side);
    for (std::vector<glm::ivec2> waiting{{0, 0}}; !waiting.empty();) {
        const glm::ivec2 at = waiting.back();
        waiting.pop_back();
        const Point point = start + (u * (1.0 * at.x) + v * (1.0 * at.y)) * grid.step();
        const std::optional<Cell> cell = grid.cell_at(point);
        if (!cell || static_cast<double>(section.points.size()) > most ||
            std::max(std::abs(at.x), std::abs(at.y)) >= reach) {
            return std::nullopt;
        }
        auto seen = is_seen[(at.y + reach) * side + at.x + reach];
        if (seen || !field.is_wide(*cell)) {
            continue;
        }
        seen = true;
        section.points.push_back(point);
        if (field.clearance(*cell) > section.clearance) {
            section.clearance = field.clearance(*cell);
            section.widest = point;
        }
        for (int k = 0; k < 9; ++k) {
            waiting.push_back(at + glm::ivec2{k % 3 - 1, k / 3 - 1});
        }
    }
    return section.points.empty() ? std::nullopt : std::optional{std::move(section)};
}

/// Looks for the least section near a passage, by sliding along it and turning.
class Search {
public:
    Search(const Field& field, const Passage& passage)
        : field_{field}, passage_{passage},
          least_{8 * std::pow(passage.size / field.grid().step() + Field::wide_radius, 2)} {}

    std::optional<Section> run(std::span<const Plane> wall_planes) && {
        const Point way = passage_.direction;
        slide(passage_.middle, way);
        slide(passage_.middle,
              std::abs(way.z) > 0.7 ? Point{0, 0, 1} : glm::normalize(way * Point{1, 1, 0}));
        for (const Plane& plane : wall_planes) {
            slide(passage_.middle, plane.normal);
        }
        for (const double turn : {0.6, 0.3, 0.15}) {
            const Plane plane = best_ ? best_->plane : Plane{way};
            const Point start = best_ ? best_->widest : passage_.middle;
            const auto [u, v] = plane.axes();
            for (const Point aside : {u, -u, v, -v}) {
                slide(start, glm::normalize(plane.normal + aside * turn));
            }
        }
        return std::move(best_);
    }

private:
    /// Whether the passage itself goes through it, and it is not the way into a corner.
    bool is_narrows(const Section& section) const {
        const double step = field_.grid().step();
        const double radius = std::sqrt(section.clearance) * step;
        const Point stride = section.plane.normal * std::max(2 * step, radius / 3);
        const double smaller = 0.8 * static_cast<double>(section.points.size());
        return radius >= 0.6 * passage_.radius &&
               std::ranges::all_of(std::array{stride, -stride}, [&](Point way) {
                   return field_.is_wide(section.widest + way) &&
                          !section_at(field_, section.widest + way, section.plane.normal, smaller);
               });
    }

    void slide(Point start, Point normal) {
        const double step = field_.grid().step();
        const double range = 2 * passage_.radius + 3 * step;
        // Among equals, one that is near and that is upright or level.
        const double slant = std::min(std::abs(normal.z), 1 - std::abs(normal.z)) > 0.02 ? 1.35 : 1;
        for (const double side : {1.0, -1.0}) {
            const Point stride = normal * side * std::max(step, range / 16);
            for (Point at = start; field_.is_wide(at); at += stride) {
                const double away = glm::distance(at, passage_.middle) / range;
                if (away > 1) {
                    break;
                }
                const double weight = slant * (1 + away / 5);
                std::optional<Section> section = section_at(field_, at, normal, least_ / weight);
                if (section && static_cast<double>(section->points.size()) * weight < least_ &&
                    is_narrows(*section)) {
                    least_ = static_cast<double>(section->points.size()) * weight;
                    best_ = std::move(section);
                }
            }
        }
    }

    const Field& field_;
    const Passage& passage_;
    double least_;
    std::optional<Section> best_;
};

/// Keeps the cheapest of the rims that it is offered.
class Choice {
public:
    void offer(std::optional<Rim> rim, Point center, const auto& cost_of) {
        if (const double cost = rim ? cost_of(*rim) : collision::endless; cost < least_) {
            least_ = cost;
            best_ = Opening{std::move(rim->outline), rim->plane, center};
        }
    }
    std::optional<Opening> best() && { return std::move(best_); }

private:
    double least_ = collision::endless;
    std::optional<Opening> best_;
};

/// For rims that may be open. The cost of an area is its logarithm.
double cost_of_size(const Rim& rim) {
    constexpr double worst_misfit = 2;
    return std::log(area_of(rim.outline)) + std::min(rim.misfit, worst_misfit);
}

/// What a plane that is no wall's costs more.
constexpr double free_plane_cost = 0.25;

} // namespace

std::optional<Opening> opening_at(const Walls& walls, const Field& field, const Passage& passage) {
    const double step = field.grid().step();
    const double depth = passage.radius + 3 * step;
    const std::optional<Section> least =
        Search{field, passage}.run(Surround{walls, {passage.middle}, 2 * depth}.planes(
            passage.middle, depth, passage.direction, 0.7));
    if (!least) {
        return std::nullopt;
    }
    const Surround surround{walls, least->points, rim_reach * step};
    Choice choice;
    choice.offer(surround.rim(least->plane, least->points), least->widest,
                 [](const Rim& rim) { return cost_of_size(rim) + free_plane_cost; });
    for (const Plane& plane :
         surround.planes(least->widest, rim_reach * step, least->plane.normal, 0.6)) {
        const Point center = plane.project(least->widest);
        const double most = 2.0 * static_cast<double>(least->points.size()) + 16;
        if (const std::optional<Section> section = section_at(field, center, plane.normal, most)) {
            choice.offer(surround.rim(plane, section->points), center, [&](const Rim& rim) {
                return cost_of_size(rim) + glm::distance(center, least->widest) / depth / 10;
            });
        }
    }
    return std::move(choice).best();
}

std::optional<Opening> opening_for(const Walls& walls, std::span<const collision::Ray> rays,
                                   Point normal) {
    const double reach = rim_reach * walls.grid().step();
    Polygon origins;
    std::ranges::transform(rays, std::back_inserter(origins), &collision::Ray::origin);
    const Point middle = middle_of(origins);
    const Surround surround{walls, origins, reach};
    std::vector<Plane> planes = surround.planes(middle, reach, normal, 0.85);
    planes.push_back(Plane::through(middle, normal));
    Choice choice;
    for (const Plane& plane : planes) {
        Polygon points;
        for (const collision::Ray& ray : rays) {
            const Point way{ray.direction};
            const double along = -plane.distance(ray.origin) / glm::dot(way, plane.normal);
            if (std::abs(along) <= 2 * reach) {
                points.push_back(Point{ray.origin} + way * along);
            }
        }
        if (2 * points.size() > rays.size()) {
            choice.offer(surround.rim(plane, points), points.front(), [&](const Rim& rim) {
                return cost_of_size(rim) + (&plane == &planes.back() ? free_plane_cost : 0);
            });
        }
    }
    return std::move(choice).best();
}

std::optional<Opening> snap(const Walls& walls, const Field& field, const Polygon& rough) {
    constexpr double point_reach_yards = 1.5;
    const bool is_point = rough.size() < 3;
    const Point middle = middle_of(rough);
    const Plane own = plane_of(rough);
    const double size =
        is_point ? point_reach_yards * field.grid().yard() : std::sqrt(area_of(rough));
    const Surround surround{walls, {middle}, (is_point ? 4 : 2.5) * size};
    Choice choice;
    const auto try_plane = [&](const Plane& plane, double extra_cost) {
        for (const Point& start : samples_of(rough)) {
            const Point center = plane.project(start);
            choice.offer(surround.rim(plane, {center}), center, [&](const Rim& rim) -> double {
                const double excess = std::log(area_of(rim.outline) / (size * size));
                return std::abs(excess) > std::log(is_point ? 30 : 6)
                           ? collision::endless
                           : std::abs(excess) / 2 + excess / 4 + rim.misfit + extra_cost +
                                 (std::abs(plane.distance(middle)) +
                                  glm::distance(middle_of(rim.outline), middle)) /
                                     size;
            });
        }
    };
    constexpr Point askew{0.31, 0.57, 0.76}; // It only decides which way the planes face.
    for (const Plane& plane :
         surround.planes(middle, size, is_point ? askew : own.normal, is_point ? 0 : 0.7)) {
        try_plane(plane, 0);
    }
    if (!is_point) {
        try_plane(own, 2 * free_plane_cost);
    } else if (field.is_wide(middle)) {
        // In a cave, no wall lies across the way.
        for (const Point way : {Point{1, 0, 0}, Point{0, 1, 0}, Point{0, 0, 1}}) {
            if (const auto least = Search{field, {middle, way, size / 4, 2 * size}}.run({})) {
                try_plane(least->plane, 2 * free_plane_cost);
            }
        }
    }
    return std::move(choice).best();
}

} // namespace diorama::wow::build
