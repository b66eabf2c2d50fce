#include "vfs/casc.hpp"

namespace diorama::vfs {

Result<> refuse_casc(const FolderLayer& folder) {
    const auto has_index = [&](std::string_view path) {
        return !folder.files_ending(path, ".idx").empty();
    };
    const bool is_casc = folder.find(".build.info") || has_index("data/data") ||
                         (has_index("data") && folder.has_folder("config"));
    if (!is_casc || folder.has_folder("war3.w3mod")) {
        return {};
    }
    return core::error("casc-unsupported", {folder.name()},
                       "this installation keeps its files in CASC storage, which is not read",
                       "extract them with a CASC tool such as CascView (for Warcraft III, all "
                       "of war3.w3mod) and pass the extracted folder as --data");
}

} // namespace diorama::vfs
