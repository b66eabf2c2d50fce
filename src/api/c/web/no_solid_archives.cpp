// Takes the place of vfs/solid_archive.cpp in the player, which so does without libarchive.
#include "vfs/archive_layer.hpp"

namespace diorama::vfs {

// NOLINTNEXTLINE(performance-unnecessary-value-param): as the header has it.
Result<Archive> open_solid(const SourceFile& file, std::string format,
                           const FileSystem& /*files*/) {
    return core::error("archive-unsupported", {file.name()},
                       "the player does not read " + format + " archives",
                       "pack its files as a ZIP");
}

} // namespace diorama::vfs
