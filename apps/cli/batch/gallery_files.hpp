// The folder with the gallery's pages and all that they load. Each file in it proves by itself that
// a batch wrote it: a page ends in its own digest, and anything else is named by its fingerprint.
#pragma once

#include "cli/batch/hash.hpp"
#include "diorama/request.hpp"

#include <filesystem>
#include <map>
#include <set>

namespace diorama::batch {

/// The web player's files by their names, which have no folder.
using PlayerFiles = std::map<std::string, core::Bytes>;

/// Under which these bytes are kept for a player. No host serves such a file as a page or a script,
/// whatever a stranger has put in it.
std::string stored_name(core::ByteView bytes);
bool is_stored_name(std::string_view name);

/// For one of many files that a rerun makes again when a loss of power has left it empty.
Result<> write_unflushed(const std::filesystem::path& file, core::ByteView bytes);
/// None unless the path is a file, and no link.
std::optional<core::Bytes> read_whole(const std::filesystem::path& file);

/// The last line of a page, which holds the digest of all before it.
std::string signature(const Hash& page);
bool is_signed(std::string_view page);

class GalleryFiles {
public:
    /// The observer, which must outlive it, hears of each file that is kept since it was edited.
    GalleryFiles(const std::filesystem::path& output_folder, const Observer& observer);

    /// These three write nothing that is there already. The first two give the name, of the file or
    /// of the folder.
    Result<std::string> add_shared(std::string_view text, std::string_view extension);
    Result<std::string> add_player(const PlayerFiles& player);
    Result<> add_page(const std::string& name, std::string page);
    /// For one that a job has stored.
    void keep(const std::string& name) { wanted_.insert(name); }

    /// Deletes those of a batch's files that were neither added nor kept, unless they are among
    /// `inputs`, which are paths from the output folder.
    void sweep(const std::set<std::string>& inputs) const;

private:
    Result<> put(const std::string& name, core::ByteView bytes) const;

    std::filesystem::path folder_;
    const Observer& observer_;
    std::set<std::string> wanted_;
};

} // namespace diorama::batch
