// Decoding a texture that lies in the layers, with the side files that a BLP0 has.
#pragma once

#include "image/image.hpp"
#include "vfs/file_system.hpp"

namespace diorama::asset {

/// The paths of the side files that lie beside a texture, from that of its top level on.
std::vector<std::string> side_files_of(const vfs::Location& texture);

/// All three must outlive the options.
image::DecodeOptions decode_options(const vfs::FileSystem& files, const vfs::Location& texture,
                                    std::vector<Diagnostic>& warnings);

} // namespace diorama::asset
