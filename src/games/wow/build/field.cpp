#include "games/wow/build/field.hpp"

#include <algorithm>
#include <bit>

namespace diorama::wow::build {
namespace {

constexpr std::uint16_t far = UINT16_MAX;
/// Of the 17 directions to a cell's neighbours that are level or lead up.
constexpr int most_sheltered_views = 2;

struct Range {
    double low = collision::endless;
    double high = -collision::endless;

    void add(double value) {
        low = std::min(low, value);
        high = std::max(high, value);
    }
    /// The first cell that it touches along an axis, and one past the last.
    std::pair<int, int> cells(int size) const {
        return {static_cast<int>(std::clamp(low, 0.0, 1.0 * size)),
                static_cast<int>(std::clamp(high + 1, 0.0, 1.0 * size))};
    }
};

/// What a triangle spans along each axis, between `row` and the next along one.
std::array<Range, 3> span_in_row(const std::array<Point, 3>& corners, int axis, int row) {
    std::array<Range, 3> spans;
    const auto add = [&](Point point) {
        for (int i = 0; i < 3; ++i) {
            spans[i].add(point[i]);
        }
    };
    for (std::size_t i = 0; i < 3; ++i) {
        const Point from = corners[i];
        const Point to = corners[(i + 1) % 3];
        if (from[axis] >= row && from[axis] <= row + 1) {
            add(from);
        }
        for (const int edge : {row, row + 1}) {
            if ((from[axis] < edge) != (to[axis] < edge)) {
                add(glm::mix(from, to, (edge - from[axis]) / (to[axis] - from[axis])));
            }
        }
    }
    return spans;
}

/// Zeroes every cell that it touches, at a cost that follows their number and not its box.
void rasterize(const collision::Triangle& triangle, const Grid& grid,
               std::vector<std::uint16_t>& cells) {
    const std::array corners{grid.local(triangle[0]), grid.local(triangle[1]),
                             grid.local(triangle[2])};
    const Point normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    const Point size = glm::abs(normal);
    const int w = size.x > std::max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
    const int u = (w + 1) % 3;
    const int v = (w + 2) % 3;
    const Point slope = size[w] > 0 ? -normal / normal[w] : Point{0};
    const double spread = (std::abs(slope[u]) + std::abs(slope[v])) / 2;
    const auto [lowest, highest] = std::minmax({corners[0][v], corners[1][v], corners[2][v]});

    glm::ivec3 at{0};
    const auto [first_row, end_row] = Range{lowest, highest}.cells(grid.size()[v]);
    for (at[v] = first_row; at[v] < end_row; ++at[v]) {
        const std::array<Range, 3> spans = span_in_row(corners, v, at[v]);
        const auto [first_column, end_column] = spans[u].cells(grid.size()[u]);
        for (at[u] = first_column; at[u] < end_column; ++at[u]) {
            const double middle = corners[0][w] + slope[u] * (at[u] + 0.5 - corners[0][u]) +
                                  slope[v] * (at[v] + 0.5 - corners[0][v]);
            const auto [first, end] =
                Range{std::clamp(middle - spread, spans[w].low, spans[w].high),
                      std::clamp(middle + spread, spans[w].low, spans[w].high)}
                    .cells(grid.size()[w]);
            for (at[w] = first; at[w] < end; ++at[w]) {
                cells[grid.cell_of(at)] = 0;
            }
        }
    }
}

/// One pass of Felzenszwalb and Huttenlocher's distance transform: the lower envelope of parabolas.
void spread_along(std::uint16_t* line, std::size_t stride, int count) {
    struct Parabola {
        double place;
        double height;
        double from; ///< Where it becomes the lowest.
    };
    thread_local std::vector<Parabola> envelope;
    envelope.clear();
    for (int i = 0; i < count; ++i) {
        Parabola next{1.0 * i, 1.0 * line[i * stride], -collision::endless};
        if (next.height == far) {
            continue;
        }
        for (; !envelope.empty(); envelope.pop_back()) {
            const Parabola& last = envelope.back();
            next.from = ((next.height - last.height) / (i - last.place) + i + last.place) / 2;
            if (next.from > last.from) {
                break;
            }
        }
        envelope.push_back(next);
    }
    for (int i = count - 1; i >= 0 && !envelope.empty(); --i) {
        while (envelope.back().from > i) {
            envelope.pop_back();
        }
        const double along = i - envelope.back().place;
        line[i * stride] = static_cast<std::uint16_t>(
            std::min<double>(envelope.back().height + along * along, far));
    }
}

} // namespace

Field::Field(const Walls& walls, const core::Workers& workers)
    : grid_{walls.grid()}, clearances_(grid_.count(), far), skies_(grid_.count(), Sky::overhead) {
    std::fill_n(clearances_.begin(), 2 * grid_.stride(2), 0);
    for (const collision::Triangle& triangle : walls.triangles()) {
        rasterize(triangle, grid_, clearances_);
    }
    look_at_the_sky();

    const glm::ivec3 size = grid_.size();
    const auto for_each_line = [&](int axis, const auto& work) {
        const int inner = axis == 0 ? 1 : 0;
        const int outer = 3 - axis - inner;
        workers.for_each(size[outer], 1, [&](std::size_t sheet) {
            for (int i = 0; i < size[inner]; ++i) {
                work(&clearances_[sheet * grid_.stride(outer) +
                                  std::size_t{grid_.stride(inner)} * i],
                     std::size_t{grid_.stride(axis)}, size[axis]);
            }
        });
    };
    for (int axis = 0; axis < 3; ++axis) {
        for_each_line(axis, spread_along);
    }
    for (int axis = 0; axis < 3; ++axis) {
        for_each_line(axis, [](std::uint16_t* line, std::size_t stride, int count) {
            line[0] = line[stride * (count - 1)] = 0;
        });
    }
}

/// A cell sees the sky in a direction when it is free and its neighbour that way does.
void Field::look_at_the_sky() {
    constexpr std::uint32_t all_views = (1U << 17U) - 1;
    constexpr std::uint32_t straight_up = 1U << 4U;
    const glm::ivec3 size = grid_.size();
    const int row = size.x;
    const std::array around{-row - 1, -row, -row + 1, -1, 0, 1, row - 1, row, row + 1};
    std::vector<std::uint32_t> above(grid_.stride(2), all_views);
    std::vector<std::uint32_t> views = above;
    for (int z = size.z - 2; z > 0; --z, std::swap(views, above)) {
        const Cell layer = grid_.cell_of({0, 0, z});
        for (int y = 1; y < size.y - 1; ++y) {
            for (int at = y * row + 1; at < (y + 1) * row - 1; ++at) {
                std::uint32_t seen = 0;
                for (unsigned way = 0; way < around.size(); ++way) {
                    seen |= above[at + around[way]] & 1U << way;
                }
                for (unsigned way = 0; way < 4; ++way) {
                    seen |= views[at + around[way]] & 1U << (9 + way);
                }
                views[at] = clearances_[layer + at] == 0 ? 0 : seen;
            }
        }
        for (int y = size.y - 2; y > 0; --y) {
            for (int at = (y + 1) * row - 2; at > y * row; --at) {
                for (unsigned way = 0; way < 4 && clearances_[layer + at] != 0; ++way) {
                    views[at] |= views[at - around[way]] & 1U << (13 + way);
                }
                skies_[layer + at] = (views[at] & straight_up) != 0 ? Sky::overhead
                                     : std::popcount(views[at]) > most_sheltered_views
                                         ? Sky::much
                                         : Sky::little;
            }
        }
    }
}

} // namespace diorama::wow::build
