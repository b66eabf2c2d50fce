// For each cell of the grid, how far the nearest wall is and how much of the sky it sees.
#pragma once

#include "core/workers.hpp"
#include "games/wow/build/walls.hpp"

namespace diorama::wow::build {

/// Rooms are made of wide cells: those where a person would fit. So cracks, the gap between two
/// skins and the space behind furniture join nothing, whatever the mesh is like there.
class Field {
public:
    /// In cells: about how far from the walls the wide cells begin.
    static constexpr double wide_radius = 2.5;

    Field(const Walls& walls, const core::Workers& workers);

    const Grid& grid() const { return grid_; }

    /// The square of the distance to the nearest cell that a wall touches, in cells.
    std::uint16_t clearance(Cell cell) const { return clearances_[cell]; }
    bool is_wide(Cell cell) const { return clearances_[cell] > wide_radius * wide_radius; }
    bool is_wide(Point point) const {
        const std::optional<Cell> cell = grid_.cell_at(point);
        return cell && is_wide(*cell);
    }
    bool is_roofed(Cell cell) const { return skies_[cell] != Sky::overhead; }
    /// It has a roof, and sees no more of the sky than windows or a far door would show.
    bool is_sheltered(Cell cell) const { return skies_[cell] == Sky::little; }

    /// Makes it a part of the walls.
    void fill(Cell cell) { clearances_[cell] = 0; }

private:
    enum class Sky : std::uint8_t { little, much, overhead };

    void look_at_the_sky();

    Grid grid_;
    std::vector<std::uint16_t> clearances_;
    std::vector<Sky> skies_;
};

} // namespace diorama::wow::build
