#include "games/wow/build/group_lists.hpp"

#include <algorithm>

namespace diorama::wow::build {

void relist(GroupList list, std::size_t number, const std::vector<std::size_t>& listers,
            std::vector<wmo::Group>& groups) {
    for (std::size_t i = 0; i < groups.size(); ++i) {
        std::vector<std::uint16_t>& entries = groups[i].*list;
        const bool wanted = std::ranges::count(listers, i) > 0;
        if (wanted == (std::ranges::find(entries, number) != entries.end())) {
            continue;
        }
        if (wanted) {
            entries.push_back(static_cast<std::uint16_t>(number));
        } else {
            std::erase(entries, number);
        }
        wmo::settle(groups[i]);
    }
}

void renumber(GroupList list, const std::vector<std::optional<std::size_t>>& numbers,
              std::vector<wmo::Group>& groups) {
    for (wmo::Group& group : groups) {
        std::vector<std::uint16_t> entries;
        for (const std::size_t old : group.*list) {
            if (const std::optional<std::size_t> now = old < numbers.size() ? numbers[old] : old) {
                entries.push_back(static_cast<std::uint16_t>(*now));
            }
        }
        if (entries != group.*list) {
            group.*list = std::move(entries);
            wmo::settle(group);
        }
    }
}

} // namespace diorama::wow::build
