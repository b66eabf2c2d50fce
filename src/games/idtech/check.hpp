// The faults of maps at each difficulty, and of definitions beside the others that are mounted.
#pragma once

#include "asset/findings.hpp"
#include "asset/loader.hpp"
#include "games/idtech/format/decl_file.hpp"
#include "games/idtech/format/map.hpp"

namespace diorama::idtech {

void check_map(Map map, const vfs::File& file, asset::Loader& loader, asset::Findings& findings);
void check_decls(const DeclFile& scanned, const vfs::File& file, asset::Loader& loader,
                 asset::Findings& findings);

} // namespace diorama::idtech
