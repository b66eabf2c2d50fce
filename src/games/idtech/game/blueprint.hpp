// What an entity will spawn with: its keys after its def and the difficulty, and its attachments.
#pragma once

#include "games/idtech/game/difficulty.hpp"

namespace diorama::idtech {

struct Blueprint {
    Args args;
    bool known = true; ///< Whether there is a def of its classname.
    std::vector<Blueprint> attachments;

    /// These are set for an attachment.
    std::string key;      ///< The parent's key that asks for it.
    std::string name;     ///< By which `set KEY on NAME` finds it.
    std::string position; ///< The name of the parent's position that holds it.
};

/// How many of an entity and its attachments have no def.
std::size_t count_unknown(const Blueprint& blueprint);

/// The one way from an entity's own keys to its final ones, for spawning and for explaining.
class Drafter {
public:
    /// All three must outlive it. With a null difficulty, no rule runs.
    Drafter(Decls& decls, const Difficulty* difficulty, core::Warnings& warnings)
        : decls_{decls}, difficulty_{difficulty}, warnings_{warnings} {}

    /// Whether the layers have such a def, or it is built in.
    bool knows(std::string_view def) const;

    Blueprint draft(Args own) const;

private:
    struct Tree;

    bool has_all_ancestors(const std::string& def) const;
    bool merge_def(Args& args) const;
    void merge_stock_parents(const EntityDef& def, Args& args) const;
    void complete(Blueprint& blueprint, Tree& tree) const;
    Blueprint attachment(const Args& parent, const Arg& key) const;
    void pass_overrides(const Args& parent, Blueprint& child, Tree& tree) const;

    Decls& decls_;
    const Difficulty* difficulty_;
    core::Warnings& warnings_;
};

} // namespace diorama::idtech
