// The members of an archive, or of all the archives of an installed game as the game sees them.
#pragma once

#include "diorama/request.hpp"
#include "vfs/archive_layer.hpp"

namespace diorama::inspect {

class Members {
public:
    struct Item {
        std::string name;
        std::uint64_t size = 0; ///< As it is stated.
        vfs::Location location;
    };

    /// The observer hears what was chosen for the user.
    static Result<Members> open(const InputRequest& input, const Observer& observer);

    /// It has read the source, so its gate guards that.
    const vfs::FileSystem& files() const { return files_.system(); }
    /// Of the source's own files on disk.
    std::uint64_t packed_size() const;

    /// Those that match a pattern, or all, in the order that is quickest to read. `faults` gets an
    /// error for each part of the source that cannot be listed.
    std::vector<Item> list(const std::vector<std::string>& patterns,
                           std::vector<Diagnostic>& faults, const Observer& observer) const;

    /// By the game's overlays, and through archives within the source.
    Result<vfs::Location> find(std::string_view member) const;

private:
    Members(const Files& files, std::string name, vfs::Layers layers);

    /// Where the topmost version of a path is, unless a patch has removed it.
    std::optional<vfs::Location> topmost(const std::string& path) const;
    /// The archive that a path leads into, or null. `path` keeps what is left.
    Result<vfs::Archive> enter(const vfs::Layers& layers, std::string& path) const;

    Files files_;
    std::string name_;
    vfs::Layers layers_;                 ///< Topmost first, with a game's loose files.
    std::vector<vfs::Archive> archives_; ///< The archives among them.
};

} // namespace diorama::inspect
