// The targets for what an installed game holds: its CASC storage, and the patches in its updates.
#pragma once

#include "fuzz/targets.hpp"

namespace diorama::fuzz {

/// Its parts are a `.build.info`, a configuration, the index of all buckets, and data.000.
bool run_storage(const Target& target, const Folder& files);
std::vector<std::string> storage_seeds();

/// Its parts are a patch and the file that it applies to.
bool run_patch(const Target& target, const Folder& files);
std::vector<std::string> patch_seeds();

} // namespace diorama::fuzz
