// A group's pieces as its file holds them: vertices, batches and the collision tree.
#pragma once

#include "games/wow/build/groups.hpp"
#include "games/wow/format/wmo.hpp"

namespace diorama::wow::build {

/// None when it is more than one file can hold. The header has only its counts of batches.
std::optional<wmo::Group> encode(const Group& group);

} // namespace diorama::wow::build
