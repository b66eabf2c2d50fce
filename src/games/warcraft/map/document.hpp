// A map as a Document. Its terrain file stands for all of it.
#pragma once

#include "asset/document.hpp"

namespace diorama::warcraft {

Result<std::unique_ptr<asset::Document>> open_map(vfs::File terrain, asset::Loader& loader);

} // namespace diorama::warcraft
