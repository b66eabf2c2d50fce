// Which files belong to a game, and which of an upload's own nothing uses.
#pragma once

#include "inspect/walk.hpp"

#include <set>

namespace diorama::inspect {

/// Whether it starts in one of the games' own folders, and is in ASCII as all their paths are.
bool looks_stock(std::string_view path);
/// Whether the layers have a file that every installation of one of the games has.
bool has_game(const vfs::FileSystem& layers);

class Imports {
public:
    void note_file(const FoundFile& file, const vfs::FileSystem& data);
    void note_use(const vfs::Location& location);
    void note_missing(std::string_view path);

    /// The names of textures and sounds that no checked file uses, beside models that could; in a
    /// map, of models too. One that any script or table of a map mentions counts as used.
    std::vector<std::string> unused() const;

private:
    struct Import {
        std::string name;
        std::string stem;
        std::string follows; ///< As in FileRole.
        vfs::FileKind kind;
    };

    /// An archive, or a folder that was named.
    struct Bundle {
        std::vector<Import> imports;
        std::set<std::string> mentioned;
        bool has_models = false;
        bool is_map = false;
    };

    std::map<std::string, Bundle> bundles_;
    std::set<std::string> used_;
    std::set<std::string> missing_; ///< Stems.
    bool misses_foreign_name_ = false;
};

} // namespace diorama::inspect
