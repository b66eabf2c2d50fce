#include "games/wow/build/space.hpp"

#include <algorithm>
#include <queue>

namespace diorama::wow::build {
namespace {

/// Fills a layer of cells along the opening, through which no two neighbours meet.
void shut(const Opening& opening, Field& field) {
    const Grid& grid = field.grid();
    const Point normal = opening.plane.normal;
    const Point slant = glm::abs(normal);
    const double half = grid.step() * (slant.x + slant.y + slant.z) * 0.5001;
    const Polygon outline = grown(opening.outline, normal, grid.step());
    const core::Bounds box = bounds_of(outline);
    const Point last{grid.size() - 1};
    const glm::ivec3 low{glm::clamp(grid.local(box.low) - 1.0, Point{0}, last)};
    const glm::ivec3 high{glm::clamp(grid.local(box.high) + 1.0, Point{0}, last)};
    for (glm::ivec3 at = low; at.z <= high.z; ++at.z) {
        for (at.y = low.y; at.y <= high.y; ++at.y) {
            for (at.x = low.x; at.x <= high.x; ++at.x) {
                const Point center = grid.center_of(grid.cell_of(at));
                if (std::abs(opening.plane.distance(center)) <= half &&
                    covers(outline, normal, center)) {
                    field.fill(grid.cell_of(at));
                }
            }
        }
    }
}

} // namespace

Space::Space(const Walls& walls, Field field, std::span<const Opening> openings)
    : walls_{&walls}, field_{std::move(field)}, of_cell_(walls.grid().count(), none) {
    const Grid& grid = walls.grid();
    for (const Opening& opening : openings) {
        shut(opening, field_);
    }
    std::queue<Cell> waiting;
    const auto reach = [&](Cell cell) {
        if (of_cell_[cell] == none && field_.is_wide(cell)) {
            of_cell_[cell] = static_cast<Region>(regions_.size());
            waiting.push(cell);
        }
    };
    const auto flood = [&] {
        Extent extent{waiting.empty() ? grid.open_air() : waiting.front()};
        for (; !waiting.empty(); waiting.pop(), ++extent.volume) {
            const Cell cell = waiting.front();
            extent.peak =
                field_.clearance(cell) > field_.clearance(extent.peak) ? cell : extent.peak;
            std::ranges::for_each(grid.neighbours(cell), reach);
        }
        regions_.push_back(extent);
    };
    for (Cell cell = 0; cell < grid.count(); ++cell) {
        if (field_.is_wide(cell) && grid.is_at_border(cell)) {
            reach(cell);
        }
    }
    flood();
    for (Cell cell = 0; cell < grid.count(); ++cell) {
        if (reach(cell); !waiting.empty()) {
            flood();
        }
    }
    set_doors({});
}

Space::Region Space::region_at(Point point) const {
    const Grid& grid = walls_->grid();
    const std::optional<Cell> cell = grid.cell_at(point);
    return cell ? of_cell_[*cell] : point.z > grid.ground() + grid.step() ? outside : none;
}

void Space::set_doors(std::span<const Polygon> outlines) {
    std::vector<collision::Triangle> triangles;
    for (const Polygon& outline : outlines) {
        for (std::size_t i = 2; i < outline.size(); ++i) {
            triangles.push_back({outline[0], outline[i - 1], outline[i]});
        }
    }
    doors_ = std::make_unique<const collision::TriangleSet>(std::move(triangles));
}

std::optional<collision::Hit> Space::cast(Point from, Point direction, double reach) const {
    collision::Ray ray{from, direction, static_cast<float>(reach)};
    std::optional<collision::Hit> nearest;
    collision::keep_nearer(walls_->cast(from, direction, reach), ray, nearest);
    collision::keep_nearer(doors_->cast(ray), ray, nearest);
    return nearest;
}

Space::Arrival Space::march(Point from, Point direction, double reach) const {
    const Grid& grid = walls_->grid();
    for (int i = 0; i * grid.step() <= reach; ++i) {
        const Point point = from + direction * (i * grid.step());
        if (const Region region = region_at(point); region != none) {
            return {region, i * grid.step()};
        }
        if (point.z < grid.ground() && direction.z <= 0) {
            break;
        }
    }
    return {};
}

Cell Space::bottleneck(Cell from, Cell to) const {
    const Grid& grid = walls_->grid();
    std::vector<bool> is_seen(grid.count());
    std::priority_queue<std::pair<std::uint16_t, Cell>> waiting;
    waiting.emplace(field_.clearance(from), from);
    Cell narrowest = from;
    // The flood takes a narrower cell only when no wider one is left.
    while (!waiting.empty()) {
        const Cell cell = waiting.top().second;
        waiting.pop();
        narrowest = field_.clearance(cell) < field_.clearance(narrowest) ? cell : narrowest;
        if (cell == to || (grid.is_at_border(cell) && grid.is_at_border(to))) {
            break;
        }
        for (const Cell next : grid.neighbours(cell)) {
            if (of_cell_[next] != none && !is_seen[next]) {
                is_seen[next] = true;
                waiting.emplace(field_.clearance(next), next);
            }
        }
    }
    return narrowest;
}

} // namespace diorama::wow::build
