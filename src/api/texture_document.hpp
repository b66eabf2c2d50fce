// A texture, as a Document.
#pragma once

#include "asset/document.hpp"

namespace diorama::api {

Result<std::unique_ptr<asset::Document>> open_texture(vfs::File file, asset::Loader& loader);

} // namespace diorama::api
