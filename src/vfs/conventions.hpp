// How the games name and lay out their files. Each game states its own, and a FileSystem follows
// them all.
#pragma once

#include "diorama/result.hpp"

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace diorama::vfs {

class FolderLayer;

/// A list of file ids and their paths is sought in the layers under this name.
constexpr std::string_view file_id_list = "listfile.csv";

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

/// One game's layout. Whatever a game has no use for is left empty. Paths are clean; see path.hpp.
struct GameLayout {
    /// The archives of an installation, from the lowest to the last patch; none in another folder.
    Result<std::vector<std::string>> (*installed_archives)(const FolderLayer& folder) = nullptr;
    /// A file that only an installation has. To open such a folder is to open this file.
    std::string_view main_file;
    /// Archives with this extension are mounted with the folder that they lie in, under it.
    std::string_view pack_extension;
    /// For a file whose dependencies are named from a folder above its own: that folder.
    std::optional<std::string_view> (*root_above)(std::string_view path) = nullptr;
    /// For a file on disk that lies in an extracted game: that game's folder.
    std::optional<std::filesystem::path> (*extracted_root)(const std::filesystem::path& file) =
        nullptr;

    /// Folders that stand for a layer's root, in the order that they are searched: those that come
    /// before the root itself, those that come after it, and those with HD art.
    std::span<const std::string_view> roots_before;
    std::span<const std::string_view> roots_after;
    std::span<const std::string_view> hd_roots;
    bool (*is_hd)(std::string_view path) = nullptr;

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
    Result<std::vector<std::string>> installed_archives(const FolderLayer& folder) const;
    std::optional<std::string_view> root_above(std::string_view path) const;
    std::optional<std::filesystem::path> extracted_root(const std::filesystem::path& file) const;
    bool is_hd(std::string_view path) const { return any(&GameLayout::is_hd, path); }
    bool is_accessory(std::string_view path) const { return any(&GameLayout::is_accessory, path); }
    bool is_named_as_part(std::string_view path) const {
        return any(&GameLayout::is_named_as_part, path);
    }
    std::span<const std::string_view> model_extensions() const { return model_extensions_; }
    std::span<const std::string_view> doodad_extensions() const { return doodad_extensions_; }
    /// The extensions that may stand in for the one of a path that a user typed.
    std::span<const std::string_view> alternatives_to(std::string_view path) const;

    /// The HD roots, and then the classic ones, among which is the empty root itself.
    std::span<const std::string_view> roots() const { return roots_; }
    std::span<const std::string_view> hd_roots() const { return roots().first(hd_root_count_); }
    std::span<const std::string_view> classic_roots() const {
        return roots().subspan(hd_root_count_);
    }

private:
    bool any(bool (*GameLayout::*test)(std::string_view), std::string_view path) const;

    std::vector<GameLayout> layouts_;
    std::vector<Extension> extensions_;
    std::vector<std::string_view> model_extensions_;
    std::vector<std::string_view> doodad_extensions_;
    std::vector<std::string_view> roots_{""};
    std::size_t hd_root_count_ = 0;
};

} // namespace diorama::vfs
