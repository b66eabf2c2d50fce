#include "games/wow/build/watershed.hpp"

#include "games/wow/build/sets.hpp"

#include <algorithm>
#include <numeric>

namespace diorama::wow::build {
namespace {

/// Two basins are one when the way between them has this share of the lesser one's radius.
constexpr double least_narrowing = 0.85;

/// The widest first.
std::vector<Cell> wide_cells_of(const Field& field) {
    const auto count = static_cast<Cell>(field.grid().count());
    std::vector<Cell> starts(UINT16_MAX + 2);
    for (Cell cell = 0; cell < count; ++cell) {
        starts[UINT16_MAX + 1 - field.clearance(cell)] += field.is_wide(cell) ? 1 : 0;
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<Cell> cells(starts.back());
    for (Cell cell = 0; cell < count; ++cell) {
        if (field.is_wide(cell)) {
            cells[starts[UINT16_MAX - field.clearance(cell)]++] = cell;
        }
    }
    return cells;
}

class Flood {
public:
    explicit Flood(const Field& field)
        : field_{field}, of_cell_(field.grid().count(), Watershed::none),
          peaks_{field.grid().open_air()} {}

    /// It goes to the basin of its widest neighbour, or begins one.
    void add(Cell cell) {
        std::uint32_t& own = of_cell_[cell];
        own = basin_above(cell);
        if (field_.grid().is_at_border(cell)) {
            own = Watershed::outdoors;
        } else if (own == Watershed::none) {
            own = static_cast<std::uint32_t>(sets_.add());
            peaks_.push_back(cell);
        }
        for (const Cell next : field_.grid().neighbours(cell)) {
            if (of_cell_[next] != own && is_akin(cell, next)) {
                // The later of two basins has the lesser peak.
                const std::size_t lesser = std::max(sets_.find(own), sets_.find(of_cell_[next]));
                if (field_.clearance(cell) >=
                    least_narrowing * least_narrowing * field_.clearance(peaks_[lesser])) {
                    sets_.join(own, of_cell_[next]);
                }
            }
        }
    }

    /// Adds a layer of the free cells that are not wide.
    void reach_towards_walls() {
        std::vector<std::pair<Cell, std::uint32_t>> layer;
        for (Cell cell = 0; cell < of_cell_.size(); ++cell) {
            if (of_cell_[cell] != Watershed::none || field_.clearance(cell) == 0) {
                continue;
            }
            const Cell widest =
                std::ranges::max(field_.grid().neighbours(cell), {}, [&](Cell next) {
                    return of_cell_[next] == Watershed::none ? 0 : field_.clearance(next);
                });
            layer.emplace_back(cell, of_cell_[widest]);
        }
        for (const auto& [cell, basin] : layer) {
            of_cell_[cell] = basin;
        }
    }

    Watershed finish() && {
        Watershed shed{.of_cell = std::move(of_cell_)};
        std::vector<std::uint32_t> numbers;
        for (std::size_t i = 0; i < peaks_.size(); ++i) {
            const std::size_t first = sets_.find(i);
            numbers.push_back(first == i ? static_cast<std::uint32_t>(shed.basins.size())
                                         : numbers[first]);
            if (first == i) {
                shed.basins.push_back({peaks_[i]});
            }
        }
        for (Cell cell = 0; cell < shed.of_cell.size(); ++cell) {
            if (std::uint32_t& basin = shed.of_cell[cell]; basin != Watershed::none) {
                basin = numbers[basin];
                ++shed.basins[basin].volume;
                shed.basins[basin].unroofed += field_.is_roofed(cell) ? 0 : 1;
            }
        }
        return shed;
    }

private:
    std::uint32_t basin_above(Cell cell) const {
        const Grid& grid = field_.grid();
        std::uint32_t basin = Watershed::none;
        std::uint16_t widest = 0;
        const auto look_at = [&](Cell next) {
            if (field_.clearance(next) > widest && is_akin(cell, next)) {
                widest = field_.clearance(next);
                basin = of_cell_[next];
            }
        };
        std::ranges::for_each(grid.neighbours(cell), look_at);
        // Where two walls meet, only a diagonal leads away from both.
        for (int k = 0; k < 27 && widest <= field_.clearance(cell); ++k) {
            look_at(cell + grid.cell_of(step_to(k)));
        }
        return basin;
    }

    bool is_akin(Cell cell, Cell next) const {
        return of_cell_[next] != Watershed::none &&
               field_.is_sheltered(cell) == field_.is_sheltered(next);
    }

    const Field& field_;
    std::vector<std::uint32_t> of_cell_;
    std::vector<Cell> peaks_;
    Sets sets_{1};
};

} // namespace

Watershed watershed_of(const Field& field) {
    Flood flood{field};
    for (const Cell cell : wide_cells_of(field)) {
        flood.add(cell);
    }
    flood.reach_towards_walls();
    flood.reach_towards_walls();
    return std::move(flood).finish();
}

} // namespace diorama::wow::build
