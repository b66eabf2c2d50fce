// Warcraft III's files, parsed.
#pragma once

#include "asset/document.hpp"

namespace diorama::warcraft {

/// MDX and MDL.
Result<std::unique_ptr<asset::Document>> open_model(vfs::File file, asset::Loader& loader);
/// SLK.
Result<std::unique_ptr<asset::Document>> open_table(vfs::File file, asset::Loader& loader);

} // namespace diorama::warcraft
