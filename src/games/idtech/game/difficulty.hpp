// What a level of difficulty does to entities: which stay away, and how the keys of the rest
// change.
#pragma once

#include "games/idtech/format/decls.hpp"
#include "games/idtech/format/map.hpp"

namespace diorama::idtech {

constexpr int hardest_difficulty = 2;

/// What was asked for, or else the world's `difficulty`, or else 0. `map` may have no entities.
Result<int> choose_difficulty(std::optional<int> asked, const Map& map, std::string_view file);

class Difficulty {
public:
    /// The declarations and the warnings must outlive it.
    Difficulty(int level, const Map& map, Decls& decls, core::Warnings& warnings);

    int level() const { return level_; }
    /// As the map or the game calls the level.
    const std::string& name() const { return name_; }
    const Args& cvars() const { return cvars_; }
    /// Whether The Dark Mod is mounted, whose rules then hold where the games differ.
    bool dark_mod() const { return dark_mod_; }

    /// Why a map's entity does not spawn, by its own keys; empty when it does. With no seed,
    /// nothing is left to chance.
    std::string inhibits(const Map& map, std::size_t entity,
                         std::optional<std::uint64_t> seed) const;

    /// Runs the rules among the keys themselves, then those of the def's ancestors and the def.
    void apply(Args& args) const;

private:
    struct Rule {
        std::string def;
        std::string key;
        std::string argument;
        std::string origin;
    };

    /// `verb` is "change" or "cvar".
    std::vector<Rule> rules_in(const Args& args, std::string_view verb) const;
    void learn(const Args& settings);
    static void run(const Rule& rule, Args& args);

    int level_;
    std::string name_;
    Decls& decls_;
    core::Warnings& warnings_;
    bool dark_mod_ = false;
    std::map<std::string, std::vector<Rule>, std::less<>> class_rules_;
    Args cvars_;
};

/// Whether the map compiler makes the entity's brushes or model a part of the world.
bool joins_world(const Args& own);

} // namespace diorama::idtech
