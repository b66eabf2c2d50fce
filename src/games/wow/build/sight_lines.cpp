#include "games/wow/build/sight_lines.hpp"

#include "core/random.hpp"

namespace diorama::wow::build {

SightLines::SightLines(const Rooms& rooms, const Options& options)
    : rooms_{rooms}, seed_{options.seed} {
    // A room's walls are about so many times a side of a cube of its volume.
    constexpr double sides = 12;
    // In a coarse grid, that would be too few to find a window.
    constexpr double least_lines = 12'000;
    const Space& space = rooms.space;
    std::vector<double> shares;
    for (Space::Region region = 0; region < space.regions().size(); ++region) {
        const std::size_t room = rooms.of(region);
        const bool looks =
            room != Rooms::solid && (room != Rooms::outdoors || options.has_outdoors);
        const auto volume = static_cast<double>(space.regions()[region].volume);
        const double lines =
            std::max(sides * std::pow(volume, 2.0 / 3), std::min(least_lines, 16 * volume));
        shares.push_back(looks ? options.density * lines / std::max(volume, 1.0) : 0);
    }
    std::vector<double> owed(shares.size());
    for (Cell cell = 0; cell < space.walls().grid().count(); ++cell) {
        if (const Space::Region region = space.region_of(cell); region != Space::none) {
            owed[region] += shares[region];
            const auto count = static_cast<std::size_t>(owed[region]);
            cells_.insert(cells_.end(), count, cell);
            owed[region] -= static_cast<double>(count);
        }
    }
}

SightLine SightLines::line(std::size_t index) const {
    constexpr int directions = 1 << 20;
    const Cell cell = cells_[index];
    const auto direction = static_cast<int>(core::Random{seed_}.keyed(index).next() % directions);
    return {rooms_.of(rooms_.space.region_of(cell)), rooms_.space.walls().grid().center_of(cell),
            direction_of(direction, directions)};
}

} // namespace diorama::wow::build
