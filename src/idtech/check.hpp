// The faults of maps at each difficulty, and of definitions beside the others that are mounted.
#pragma once

#include "stage/findings.hpp"
#include "stage/loader.hpp"

namespace diorama::idtech {

void check_map(const vfs::File& file, stage::Loader& loader, stage::Findings& findings);
void check_decls(const vfs::File& file, stage::Loader& loader, stage::Findings& findings);

} // namespace diorama::idtech
