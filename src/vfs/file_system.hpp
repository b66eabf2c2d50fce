// Layered, case-blind files: the one way that the library reads anything.
#pragma once

#include "core/bytes.hpp"
#include "core/code_page.hpp"
#include "core/diagnostics.hpp"
#include "diorama/dependency.hpp"
#include "diorama/limits.hpp"
#include "vfs/conventions.hpp"

#include <filesystem>
#include <functional>
#include <memory>
#include <span>

namespace diorama::vfs {

class Aliases;
class DiskCache;
class Layer;
class LazyListFile;
class ReadLog;
class SharedFiles;

using Layers = std::vector<std::shared_ptr<const Layer>>;

/// A file that exists.
struct Location {
    std::shared_ptr<const Layer> layer;
    std::string path; ///< Within the layer, as the layer spells it, with '/' between folders.
    MatchRule rule = MatchRule::exact;

    /// The folder or archive, as it was mounted.
    std::string layer_name() const;
    /// For messages, and unique to the file: its path on disk, or "Map.w3x:Units/Imp.mdx".
    std::string name() const;
};

struct File {
    Location location;
    std::string name;
    core::Bytes bytes;
    core::CodePage code_page; ///< Of the names and text in it that are not Unicode.

    /// As `core::decode_text` gives it, and in UTF-8 if the user has named a code page.
    std::string text() const;
};

/// What one file asks for.
struct Query {
    std::string_view path; ///< In UTF-8, or in the code page.
    /// Tried in order when the path's own is not found, such as ".dds".
    std::span<const std::string_view> extensions;
    /// The file that asks; its folder is searched for the trailing parts of the path.
    const Location* from = nullptr;
    /// When it is given, the search goes on past each file that it turns down.
    std::function<bool(const Location&)> is_wanted;
};

/// Bounds the layers that opening a file brings along: its folder, its game's root above that, and
/// the rest of an extracted game.
struct Fence {
    std::filesystem::path folder;  ///< Absolute and free of links. When empty, it bounds nothing.
    bool loose_files_only = false; ///< Its subfolders and archives are out of bounds too.
};

/// Which of an installed game's variants the user asks for. Whatever is empty is chosen for them.
struct Edition {
    std::string product; ///< In lower case.
    std::string locale;  ///< One of `known_locales`.
    char tileset = 0;    ///< One of a game's `tilesets`. It counts in place of a map's own.
    std::shared_ptr<const LazyListFile> list;
};

/// Whether mounting a folder may read anything outside it.
enum class Reach {
    inside, ///< As for an upload.
    around, ///< A subfolder such as `_retail_` stands for its game, and Data may be a link.
};

/// Copies share their layers. Reading is safe from any thread; mounting is not.
class FileSystem {
public:
    /// The conventions must outlive it and its copies.
    explicit FileSystem(const Conventions& conventions, const Limits& limits = {});

    const Conventions& conventions() const { return *conventions_; }

    const Limits& limits() const;

    /// For the archives that are opened from now on, and for every path that is sought.
    void set_code_page(core::CodePage code_page) { code_page_ = std::move(code_page); }
    const core::CodePage& code_page() const { return code_page_; }

    /// What is mounted from now on, here and in copies, goes through `shared`.
    void share(std::shared_ptr<SharedFiles> shared) { shared_ = std::move(shared); }
    SharedFiles* shared() const { return shared_.get(); } ///< May be null.
    /// Null unless `share` was called.
    std::shared_ptr<DiskCache> disk_cache() const;
    /// For the files that are opened from now on.
    void confine(Fence fence) { fence_ = std::move(fence); }

    /// Its product, locale and list count for the installations that are mounted from now on.
    void set_edition(Edition edition);
    const Edition& edition() const { return edition_; }
    /// For an edition's list.
    Result<std::shared_ptr<const LazyListFile>> open_list_file(const Location& file) const;
    /// By the edition, the installed language and the open map's tileset.
    const SearchRoots& roots() const { return *roots_; }

    /// Puts a folder, an archive or an installation above the layers mounted so far.
    Result<> mount(const std::filesystem::path& path, Reach reach = Reach::around);
    void mount(std::shared_ptr<const Layer> layer);

    /// The layers that were mounted last, from the lowest. There must be some.
    const Layers& last_mount() const { return mounts_.back(); }
    /// What mounting has chosen for the user, or passed over.
    const std::vector<Diagnostic>& notes() const { return notes_; }

    /// Fills the one slot for a map's archive or folder, above all other layers. An empty path
    /// clears it. After an error the slot is as it was.
    Result<> set_map(const std::filesystem::path& path);

    /// Whether HD overlays come before the files they replace. Otherwise they are only
    /// used for files that exist nowhere else, and for the dependencies of their own files.
    void prefer_hd(bool prefer);
    bool prefers_hd() const { return prefer_hd_; }

    /// Finds the file that a user named, on disk or else in the layers, and mounts its folder on
    /// top. An archive is mounted itself, and yields `member` or else its only model. So is
    /// an installation, if a member is named.
    Result<Location> open(std::string_view file, std::string_view member = {});

    /// The same, but an archive is yielded as the file that it is.
    Result<Location> locate(std::string_view file);

    /// The topmost file with this very path.
    std::optional<Location> find(std::string_view path) const;
    /// The same, and failing that by each looser rule.
    std::optional<Location> find(const Query& query) const;

    /// The files directly in a folder such as "def/", without those that a higher layer hides:
    /// a list for each mount from the topmost, sorted by lower-case name. A folder and its packs
    /// are one mount.
    std::vector<std::vector<Location>> list(std::string_view folder) const;

    Result<File> read(const Location& location) const;

    /// Topmost first.
    std::vector<std::string> layer_names() const;

    /// Every file on disk that this or any copy has read or mounted.
    std::shared_ptr<const ReadLog> read_log() const { return read_log_; }

    /// Hears of each dependency that is sought and each file that is read. Copies keep it, and it
    /// is called from any thread.
    using Watcher =
        std::function<void(std::string_view path, const std::optional<Location>& found)>;
    void watch(Watcher watcher) { watcher_ = std::move(watcher); }

private:
    /// The layer of a tileset's own archive, and where that was found.
    struct TilesetArchive {
        Location file;
        std::shared_ptr<const Layer> layer;
    };

    /// The archive at a path on disk.
    Result<Layers> open_packed(const std::filesystem::path& path) const;
    /// A game's storage and archives, if the folder is an installation, then its loose files.
    Result<Layers> open_folder(const std::filesystem::path& path, Reach reach);
    Result<Location> open_in_game(const std::filesystem::path& folder, std::string_view member);
    /// The folder's packs in the order of their names, and then the folder.
    Result<Layers> with_packs(const std::shared_ptr<const Layer>& folder) const;
    /// The map, then the mounted layers, topmost first.
    Layers stack() const;
    /// For layers that have just been mounted: logs their files, and takes on their language, their
    /// aliases and their tileset.
    void adopt(const Layers& layers);
    void follow_tileset();
    /// `map` is the layer that chose the tileset, or null.
    void mount_tileset_archive(char letter, std::string_view extension, const Layer* map);
    void add_note(Diagnostic note);
    /// Mounts layers in place of any earlier mount of the same ones.
    void raise(const Layers& mount);
    /// Mounts the layer that a named file lies in; with its packs, if it is a game's root.
    Result<> raise_around(const Location& file);

    const Conventions* conventions_;
    Limits limits_;
    core::CodePage code_page_;
    std::vector<Layers> mounts_; ///< Lowest first, and so are the layers of each.
    Layers map_;
    bool prefer_hd_ = false;
    Edition edition_;
    std::string installed_locale_;
    Overlays overlays_;
    std::shared_ptr<const SearchRoots> roots_;
    TilesetArchive tileset_archive_;
    std::vector<std::shared_ptr<const Aliases>> aliases_; ///< Lowest first.
    std::vector<Diagnostic> notes_;
    Watcher watcher_;
    std::shared_ptr<SharedFiles> shared_;
    Fence fence_;
    std::shared_ptr<ReadLog> read_log_;
};

} // namespace diorama::vfs
