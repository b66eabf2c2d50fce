// Which files belong to a game, and which of an upload's own nothing uses.
#pragma once

#include "asset/document.hpp"
#include "inspect/walk.hpp"

#include <set>

namespace diorama::inspect {

/// Whether it starts in one of the games' own folders, and is in ASCII as all their paths are.
/// In a map, only the folders of the game that has such maps count.
bool looks_stock(std::string_view path, bool is_in_map = false);
/// Whether the layers have a file that every installation of one of the games has.
bool has_game(const vfs::FileSystem& layers);

class Imports {
public:
    void note_file(const FoundFile& file, const vfs::FileSystem& data);
    /// `user` is the name of the file that uses it.
    void note_use(const vfs::Location& location, const std::string& user);
    /// For a text that mentions files of any bundle.
    void note_mentions(const vfs::File& text);
    void note_pieces(std::span<const asset::MapUses::Piece> pieces);
    /// Nothing in that file's map can be shown to be unused.
    void note_unknown_uses(const FoundFile& file);
    void note_missing(std::string_view path);

    /// The names of textures and sounds that no checked file uses, beside models that could; in a
    /// map, of models too. One that any script or table of a map mentions counts as used, and one
    /// that only unused files use does not.
    std::vector<std::string> unused() const;

private:
    struct Import {
        std::string name;
        std::string stem;
        std::string follows; ///< As in FileRole.
        vfs::FileKind kind;
        std::string path; ///< Folded, from the top of its bundle.
    };

    /// An archive, or a folder that was named.
    struct Bundle {
        std::vector<Import> imports;
        std::set<std::string> mentioned;
        bool has_models = false;
        bool is_map = false;
        bool has_unknown_uses = false;
    };

    Bundle& bundle_of(const FoundFile& file);
    bool may_be_named(const Import& one, const Bundle& bundle) const;

    std::map<std::string, Bundle> bundles_;
    std::map<std::string, std::set<std::string>> used_by_; ///< What each file uses.
    std::set<std::string> mentioned_;                      ///< For all bundles.
    std::set<std::string, std::less<>>
        starts_; ///< These two are pieces of names that scripts put together.
    std::set<std::string, std::less<>> ends_;
    std::set<std::string> missing_; ///< Stems.
    bool misses_foreign_name_ = false;
};

} // namespace diorama::inspect
