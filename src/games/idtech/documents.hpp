// id Tech 4's files, parsed.
#pragma once

#include "asset/document.hpp"

namespace diorama::idtech {

/// As an asset, a map is all its brushes and patches, standing still. Its Director plays it whole.
Result<std::unique_ptr<asset::Document>> open_map(vfs::File file, asset::Loader& loader);
/// An LWO, ASE or md5mesh file, which wears the materials that it names.
Result<std::unique_ptr<asset::Document>> open_native_mesh(vfs::File file, asset::Loader& loader);
Result<std::unique_ptr<asset::Document>> open_script(vfs::File file, asset::Loader& loader);
Result<std::unique_ptr<asset::Document>> open_decls(vfs::File file, asset::Loader& loader);

} // namespace diorama::idtech
