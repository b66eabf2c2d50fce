// A Warcraft III map with all its members in memory, to be changed and written as an archive.
#pragma once

#include "core/workers.hpp"
#include "vfs/file_system.hpp"
#include "vfs/mpq_repack.hpp"

#include <map>

namespace diorama::inspect {

/// New bytes by old ones, since a member may have lost its name.
using Replacements = std::map<core::Bytes, core::Bytes>;

struct WholeMap {
    /// From an archive or a folder. It fails rather than lose a member.
    static Result<WholeMap> read(const std::string& path, const vfs::FileSystem& data);

    /// As findings name the item. It is empty for one whose name is lost.
    std::string name_of(const vfs::MpqItem& item) const;
    void replace(const Replacements& replacements);
    /// Packs the items that are not packed yet.
    void pack(const core::Workers& workers);
    core::Bytes write(const core::Workers& workers);

    vfs::MpqContents contents;
    std::shared_ptr<const vfs::Layer> layer;
    core::CodePage code_page;
    std::optional<vfs::SourceFile> archive; ///< None for a folder.
    std::uint64_t size = 0;                 ///< Of the archive, or of all the folder's files.
};

/// By its extension.
bool is_map_name(const std::filesystem::path& path);

} // namespace diorama::inspect
