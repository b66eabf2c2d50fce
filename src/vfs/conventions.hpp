// How the games name and lay out their files. Each game states its own, and a FileSystem follows
// them all.
#pragma once

#include "diorama/limits.hpp"

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace diorama::vfs {

class FolderLayer;
class Layer;

/// What a file is taken for by its name alone.
enum class FileKind {
    model,         ///< Anything that can be shown, maps too.
    model_or_part, ///< Only its contents tell whether it is whole, as with a building's groups.
    texture,
    sound,
    other,
};

/// An archive that is opened without naming a member yields its only file of the first of these.
enum class Preference { game_model, map, mesh, never };

struct Extension {
    std::string_view text; ///< In lower case, with its dot.
    FileKind kind = FileKind::model;
    Preference preference = Preference::never;
};

/// The archives of an installation.
struct InstalledArchives {
    struct Item {
        std::string path;
        bool is_update = false; ///< See update_layer.hpp.
    };
    std::vector<Item> items; ///< From the lowest to the last patch.
    std::string locale;      ///< That its updates are read in.
    /// That one was taken from among several, or in place of the one that was asked for.
    bool is_locale_chosen = false;
};

/// What decides which of a game's overlays count.
struct Overlays {
    std::vector<std::string> locales; ///< The first goes over the game's files; the rest under.
    char tileset = 0;                 ///< A lower-case letter, or 0 for none.

    bool operator==(const Overlays&) const = default;
};

/// Folders that stand for a layer's root, in the order that they are searched.
struct Roots {
    std::vector<std::string> hd;     ///< Those with HD art.
    std::vector<std::string> before; ///< Those that come before the root itself.
    std::vector<std::string> after;
};

/// Those of all games in one list.
class SearchRoots {
public:
    SearchRoots(std::vector<std::string> all, std::size_t hd_count)
        : all_{std::move(all)}, hd_count_{hd_count} {}

    /// The HD roots, and then the classic ones, among which is the empty root itself.
    std::span<const std::string> all() const { return all_; }
    std::span<const std::string> hd() const { return all().first(hd_count_); }
    std::span<const std::string> classic() const { return all().subspan(hd_count_); }

private:
    std::vector<std::string> all_;
    std::size_t hd_count_;
};

/// One game's layout. Whatever a game has no use for is left empty. Paths are clean; see path.hpp.
struct GameLayout {
    /// What its installer calls its folder, where a user may be offered it.
    std::string_view folder_name;
    /// None in another folder. `locale` is the user's choice, and may be empty.
    InstalledArchives (*installed_archives)(const FolderLayer& folder,
                                            std::string_view locale) = nullptr;
    /// A file that only an installation has. To open such a folder is to open this file.
    std::string_view main_file;
    /// The folder or archive that holds this file is a map. To open that is to open this file.
    std::string_view map_file;
    /// What the game seeks in a map, with spaces between. A protected map lists none of it.
    std::string_view map_members;
    /// Archives with this extension are mounted with the folder that they lie in, under it.
    std::string_view pack_extension;
    /// For a file whose dependencies are named from a folder above its own: that folder.
    std::optional<std::string_view> (*root_above)(std::string_view path) = nullptr;
    /// For a file on disk that lies in an extracted game: that game's folder.
    std::optional<std::filesystem::path> (*extracted_root)(const std::filesystem::path& file) =
        nullptr;

    Roots (*roots)(const Overlays& overlays) = nullptr;
    bool (*is_hd)(std::string_view path) = nullptr;
    /// Whether a storage has a language installed.
    bool (*has_locale)(const Layer& storage, std::string_view locale) = nullptr;
    /// See aliases.hpp.
    std::string_view aliases_file;

    /// The letters of its tilesets, in lower case.
    std::string_view tilesets;
    /// That of the map that a layer holds, or 0.
    char (*tileset_of)(const Layer& layer, const Limits& limits) = nullptr;
    /// After a tileset's letter, it names the archive with that tileset's own files.
    std::string_view tileset_extension;

    /// The extensions of a model that stand in for one another.
    std::span<const std::string_view> model_extensions;
    /// The same for the doodads that furnish its buildings.
    std::span<const std::string_view> doodad_extensions;
    /// Whether a file only accompanies another, as a portrait does.
    bool (*is_accessory)(std::string_view path) = nullptr;
    /// Where the game keeps the portrait of a model, when that has a file of its own.
    std::string (*portrait_of)(std::string_view path) = nullptr;
    /// Whether a file is named like a part of another, so that lists can leave it out unread.
    bool (*is_named_as_part)(std::string_view path) = nullptr;
};

class Conventions {
public:
    Conventions() = default;
    Conventions(std::vector<GameLayout> layouts, std::vector<Extension> extensions);

    std::span<const GameLayout> layouts() const { return layouts_; }
    /// What is declared for a path's extension; for an unknown one, FileKind::other.
    Extension extension_of(std::string_view path) const;
    FileKind kind_of(std::string_view path) const { return extension_of(path).kind; }

    /// These gather what each GameLayout says.
    InstalledArchives installed_archives(const FolderLayer& folder, std::string_view locale) const;
    SearchRoots roots(const Overlays& overlays) const;
    std::optional<std::string_view> root_above(std::string_view path) const;
    std::optional<std::filesystem::path> extracted_root(const std::filesystem::path& file) const;
    /// The layer's spelling of the `map_file` at its root, if it has one.
    std::optional<std::string> map_in(const Layer& layer) const;
    bool is_map_file(std::string_view path) const;
    bool is_hd(std::string_view path) const { return any(&GameLayout::is_hd, path); }
    bool is_accessory(std::string_view path) const { return any(&GameLayout::is_accessory, path); }
    bool is_named_as_part(std::string_view path) const {
        return any(&GameLayout::is_named_as_part, path);
    }
    std::span<const std::string_view> model_extensions() const { return model_extensions_; }
    std::span<const std::string_view> doodad_extensions() const { return doodad_extensions_; }
    /// The extensions that may stand in for the one of a path that a user typed.
    std::span<const std::string_view> alternatives_to(std::string_view path) const;

private:
    bool any(bool (*GameLayout::*test)(std::string_view), std::string_view path) const;

    std::vector<GameLayout> layouts_;
    std::vector<Extension> extensions_;
    std::vector<std::string_view> model_extensions_;
    std::vector<std::string_view> doodad_extensions_;
};

} // namespace diorama::vfs
