// The faults of a building's root and groups.
#pragma once

#include "stage/findings.hpp"
#include "stage/loader.hpp"

namespace diorama::wow {

/// For a root, with all its groups; or for a group alone.
void check_building(const vfs::File& file, stage::Loader& loader, stage::Findings& findings);

} // namespace diorama::wow
