// Rays from all over the rooms, which test what was decided from the cells.
#pragma once

#include "games/wow/build/rooms.hpp"

namespace diorama::wow::build {

struct SightLine {
    std::size_t room = 0;
    Point from{0};
    Point way{0};
};

/// The same on any number of threads.
class SightLines {
public:
    struct Options {
        double density = 1; ///< About how many reach each cell of a room's walls.
        bool has_outdoors = false;
        std::uint64_t seed = 0;
    };

    SightLines(const Rooms& rooms, const Options& options);

    /// What `look` answers for each, where that is anything.
    template <class Found, class Look>
    std::vector<Found> gather(const core::Workers& workers, const Look& look) const {
        constexpr std::size_t batch = 4096;
        std::vector<std::vector<Found>> batches((cells_.size() + batch - 1) / batch);
        workers.for_each(batches.size(), 1, [&](std::size_t index) {
            for (std::size_t i = index * batch; i < std::min(cells_.size(), (index + 1) * batch);
                 ++i) {
                if (std::optional<Found> found = look(line(i))) {
                    batches[index].push_back(*std::move(found));
                }
            }
        });
        std::vector<Found> all;
        for (std::vector<Found>& some : batches) {
            all.insert(all.end(), std::move_iterator{some.begin()}, std::move_iterator{some.end()});
        }
        return all;
    }

private:
    SightLine line(std::size_t index) const;

    const Rooms& rooms_;
    std::uint64_t seed_;
    std::vector<Cell> cells_; ///< One for each line.
};

} // namespace diorama::wow::build
