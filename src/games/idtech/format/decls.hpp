// Every declaration in the mounted layers, by type and name.
#pragma once

#include "diorama/args.hpp"
#include "vfs/file_system.hpp"

namespace diorama::idtech {

enum class DeclType { entity_def, map_def, model, material, skin, sound, table, particle, other };

/// Where a declaration is, and its text.
struct Decl {
    std::string name; ///< Canonical.
    vfs::Location location;
    int line = 0;
    int body_line = 0;
    std::string body; ///< From its opening brace to its closing one.
    /// Those of the same type and name that lost to it, as "def/x.def:12 in LAYER".
    std::vector<std::string> hides;

    /// Such as "def/x.def:12".
    std::string origin() const;
};

/// An entityDef with all that it inherits.
struct EntityDef {
    const Decl* decl = nullptr;
    Args args;                        ///< With `classname`, and without the `inherit` keys.
    std::vector<std::string> parents; ///< Canonical, in order; the unknown ones too.
    /// The canonical name after the first "inherit" in its text, even within a comment. The Dark
    /// Mod's difficulty rules follow this and not `parents`.
    std::string difficulty_parent;
};

/// Of one entityDef or model. Each is resolved on its own, so a long chain would cost its square.
constexpr std::size_t most_ancestors = 256;

/// For a declaration that has more.
Diagnostic too_many_ancestors(const Decl& decl);

/// In lower case, with '/', and without all from the last dot.
std::string canonical_name(std::string_view name);

/// It scans when it is made, and parses a body when that is first asked for. What it gives lives
/// as long as it does. Not safe to share between threads.
class Decls {
public:
    /// `warnings` must outlive it.
    Decls(const vfs::FileSystem& files, core::Warnings& warnings);
    Decls(const Decls&) = delete;
    Decls& operator=(const Decls&) = delete;
    ~Decls();

    /// These take a name in any spelling, and give null when it is unknown. What is wrong with a
    /// declaration warns when it is asked for.
    const Decl* find(DeclType type, std::string_view name) const;
    const EntityDef* entity_def(std::string_view name);

    /// Canonical and sorted.
    std::vector<std::string> names(DeclType type) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace diorama::idtech
