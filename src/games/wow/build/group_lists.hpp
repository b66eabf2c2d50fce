// The lists in which groups name the root's lights and doodads.
#pragma once

#include "games/wow/format/wmo.hpp"

namespace diorama::wow::build {

using GroupList = std::vector<std::uint16_t> wmo::Group::*;

/// Makes `listers` the groups that have the number, and no others.
void relist(GroupList list, std::size_t number, const std::vector<std::size_t>& listers,
            std::vector<wmo::Group>& groups);

/// Gives each entry its new number, or drops it when it has none.
void renumber(GroupList list, const std::vector<std::optional<std::size_t>>& numbers,
              std::vector<wmo::Group>& groups);

} // namespace diorama::wow::build
