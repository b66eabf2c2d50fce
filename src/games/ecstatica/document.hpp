// A FANT file, parsed from its binary form or its text.
#pragma once

#include "asset/document.hpp"

namespace diorama::ecstatica {

Result<std::unique_ptr<asset::Document>> open_fant(vfs::File file, asset::Loader& loader);

} // namespace diorama::ecstatica
