// World of Warcraft's files, parsed.
#pragma once

#include "asset/document.hpp"

namespace diorama::wow {

/// A building's root, or one of its groups.
Result<std::unique_ptr<asset::Document>> open_wmo(vfs::File file, asset::Loader& loader);
/// With its skin and animation files.
Result<std::unique_ptr<asset::Document>> open_m2(vfs::File file, asset::Loader& loader);

} // namespace diorama::wow
