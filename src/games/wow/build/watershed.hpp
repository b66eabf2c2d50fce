// The wide cells, shared out among the places where the space is widest.
#pragma once

#include "games/wow/build/field.hpp"

namespace diorama::wow::build {

/// A stretch of space, measured in cells.
struct Basin {
    Cell peak = 0; ///< Where it is widest.
    std::size_t volume = 0;
    std::size_t unroofed = 0; ///< How much of the volume.
};

struct Watershed {
    static constexpr std::uint32_t none = UINT32_MAX;
    static constexpr std::uint32_t outdoors = 0;

    std::vector<Basin> basins;
    /// Basins reach from the wide cells to the walls beside them.
    std::vector<std::uint32_t> of_cell;
};

/// The space narrows between two basins, unless one is sheltered and the other is not. That parts a
/// tunnel from the outdoors. A room may have many basins.
Watershed watershed_of(const Field& field);

} // namespace diorama::wow::build
