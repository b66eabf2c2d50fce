// What --viewer publishes: the web player, and the files that it needs to play an asset.
#pragma once

#include "cli/batch/gallery_files.hpp"
#include "cli/batch/report.hpp"

namespace diorama::asset {
class Document;
}

namespace diorama::batch {

constexpr std::string_view player_script = "diorama-viewer.js";

/// In the folder that the user has named, or else where it is installed with this program.
Result<PlayerFiles> find_player(const std::string& named_folder);

/// Copies the document's file and all that it needs into `folder`, under their stored names. For a
/// format that the player lacks it copies nothing.
Result<std::vector<StoredFile>> store_for_player(asset::Document& document,
                                                 const std::filesystem::path& folder);

} // namespace diorama::batch
