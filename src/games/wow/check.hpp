// The faults of a building's root and groups.
#pragma once

#include "asset/findings.hpp"
#include "asset/loader.hpp"

namespace diorama::wow {

/// For a root, with all its groups; or for a group alone.
void check_building(const vfs::File& file, asset::Loader& loader, asset::Findings& findings);

} // namespace diorama::wow
