// Takes the place of vfs/solid_archive.cpp, vfs/installed_storage.cpp and
// games/warcraft/convert.cpp in the player, which so does without libarchive, the reader of CASC
// and the way into MDX.
#include "games/warcraft/convert.hpp"
#include "model/model.hpp"
#include "vfs/casc/build_info.hpp"
#include "vfs/installed_game.hpp"

namespace diorama::vfs {

// NOLINTNEXTLINE(performance-unnecessary-value-param): as the header has it.
Result<Archive> open_solid(const SourceFile& file, std::string format,
                           const FileSystem& /*files*/) {
    return core::error("archive-unsupported", {file.name()},
                       "the player does not read " + format + " archives",
                       "pack its files as a ZIP");
}

Result<InstalledGame> open_storage(const std::shared_ptr<const FolderLayer>& folder,
                                   Reach /*reach*/, const FileSystem& /*files*/) {
    if (!folder->find(casc::build_info_name)) {
        return InstalledGame{};
    }
    return core::error("archive-unsupported", {folder->name()},
                       "the player does not read a game's CASC storage",
                       "take out what it needs with `diorama extract`");
}

} // namespace diorama::vfs

namespace diorama::warcraft {
namespace {

Diagnostic no_conversion() {
    return core::caller_error("unknown-output", {}, "the player converts nothing");
}

} // namespace

Result<mdx::Model> edited(const LoadContext& /*context*/, const ModelEdits& /*edits*/) {
    return no_conversion();
}

Result<asset::Written> convert_model(const LoadContext& /*context*/, std::string_view /*extension*/,
                                     const ConvertOptions& /*options*/) {
    return no_conversion();
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): as the header has it.
Result<asset::Written> write_neutral_model(model::Model /*source*/, std::string_view /*name*/,
                                           const ConvertOptions& /*options*/,
                                           asset::Document& /*document*/) {
    return no_conversion();
}

} // namespace diorama::warcraft
