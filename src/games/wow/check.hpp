// The faults of a building's root and groups.
#pragma once

#include "asset/findings.hpp"
#include "asset/loader.hpp"
#include "games/wow/format/wmo.hpp"

namespace diorama::wow {

/// It reads every group.
void check_building(const wmo::Root& root, const vfs::File& file, asset::Loader& loader,
                    asset::Findings& findings);
void check_lone_group(const wmo::Group& group, asset::Findings& findings);

} // namespace diorama::wow
