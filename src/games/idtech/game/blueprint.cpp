#include "games/idtech/game/blueprint.hpp"

#include "games/idtech/game/origin.hpp"
#include "games/idtech/game/stock_defs.hpp"

#include <algorithm>
#include <set>

namespace diorama::idtech {
namespace {

constexpr std::string_view attach_prefix = "def_attach";
constexpr std::string_view head_key = "def_head";
constexpr std::string_view override_prefix = "set ";
constexpr std::size_t deepest_attachment = 16;
constexpr std::size_t most_attachments = 1024;

/// The parts of "set KEY on NAME".
struct Override {
    explicit Override(std::string_view text) {
        text.remove_prefix(override_prefix.size());
        key = text.substr(0, text.find(' '));
        text.remove_prefix(key.size());
        if (constexpr std::string_view on = " on "; core::starts_ignoring_case(text, on)) {
            name = text.substr(on.size());
        }
    }

    std::string key;
    std::optional<std::string> name;
};

} // namespace

std::size_t count_unknown(const Blueprint& blueprint) {
    std::size_t count = blueprint.known ? 0 : 1;
    for (const Blueprint& child : blueprint.attachments) {
        count += count_unknown(child);
    }
    return count;
}

/// What is known of one entity and all its attachments while they are drafted.
struct Drafter::Tree {
    std::vector<std::string> path; ///< The defs from the root down.
    std::size_t size = 0;
    std::set<std::string> names;
    bool is_whole = true; ///< No def is missing, which might have had more attachments.
};

bool Drafter::knows(std::string_view def) const {
    return decls_.find(DeclType::entity_def, def) || stock_def(canonical_name(def));
}

void Drafter::merge_stock_parents(const EntityDef& def, Args& args) const {
    std::vector<std::string> ancestors = def.parents;
    std::set<std::string> seen;
    for (std::size_t i = 0; i < ancestors.size() && seen.size() < most_ancestors; ++i) {
        if (!seen.insert(ancestors[i]).second) {
            continue;
        }
        if (const EntityDef* known = decls_.entity_def(ancestors[i])) {
            ancestors.insert(ancestors.end(), known->parents.begin(), known->parents.end());
        } else if (const Args* stock = stock_def(ancestors[i])) {
            for (const auto& arg : stock->all()) {
                if (args.find(arg->key) == nullptr) {
                    args.add_default(arg);
                }
            }
        }
    }
}

bool Drafter::has_all_ancestors(const std::string& def) const {
    std::vector<std::string> waiting{def};
    for (std::set<std::string> seen; !waiting.empty() && seen.size() < most_ancestors;) {
        const std::string name = waiting.back();
        waiting.pop_back();
        const EntityDef* known = decls_.entity_def(name);
        if (known == nullptr && stock_def(name) == nullptr) {
            return false;
        }
        if (known != nullptr && seen.insert(name).second) {
            waiting.insert(waiting.end(), known->parents.begin(), known->parents.end());
        }
    }
    return true;
}

bool Drafter::merge_def(Args& args) const {
    const std::string name = canonical_name(args.text("classname"));
    const EntityDef* def = decls_.entity_def(name);
    const Args* defaults = def ? &def->args : stock_def(name);
    if (defaults == nullptr) {
        return false;
    }
    for (const auto& arg : defaults->all()) {
        if (!core::starts_ignoring_case(arg->key, "editor_") &&
            !core::equal_ignoring_case(arg->key, "classname")) {
            args.add_default(arg);
        }
    }
    if (def != nullptr && args.find("spawnclass") == nullptr) {
        merge_stock_parents(*def, args);
    }
    return true;
}

Blueprint Drafter::attachment(const Args& parent, const Arg& key) const {
    Blueprint child{.key = key.key};
    const std::string rule = fmt::format("{} at {}", key.key, key.origin);
    child.args.set("classname", key.value, key.origin);
    child.args.set("no_touch", "1", rule);
    child.args.set("dropToFloor", "0", rule);
    if (!core::equal_ignoring_case(key.key, head_key)) {
        const std::string suffix = key.key.substr(attach_prefix.size());
        child.name = parent.text("name_attach" + suffix);
        child.position = parent.text("pos_attach" + suffix);
        return child;
    }
    child.name = "head";
    if (const Arg* joint = parent.find("head_joint")) {
        child.args.set("joint", joint->value, joint->origin);
    }
    if (!knows(key.value) && decls_.find(DeclType::model, key.value)) {
        child.args.set("classname", std::string{head_def}, rule);
        child.args.set("model", key.value, key.origin);
    }
    return child;
}

void Drafter::pass_overrides(const Args& parent, Blueprint& child, Tree& tree) const {
    for (const auto& arg : parent.with_prefix(override_prefix)) {
        const Override wanted{arg->key};
        if (!wanted.name) {
            warnings_.add(core::warning(
                "attachment-override", place_of(*arg),
                fmt::format("\"{}\" names no attachment, so it changes every one", arg->key),
                "write \"set KEY on NAME\""));
        }
        if (!wanted.name || *wanted.name == child.name) {
            child.args.cover(wanted.key, arg->value,
                             fmt::format("\"{}\" at {}", arg->key, arg->origin));
        } else {
            child.args.add_default(arg);
        }
    }
    tree.names.insert(child.name);
}

void Drafter::complete(Blueprint& blueprint, Tree& tree) const {
    tree.path.push_back(canonical_name(blueprint.args.text("classname")));
    blueprint.known = merge_def(blueprint.args);
    tree.is_whole = tree.is_whole && blueprint.known && has_all_ancestors(tree.path.back());
    if (difficulty_ != nullptr) {
        difficulty_->apply(blueprint.args);
    }

    const Args& args = blueprint.args;
    for (const auto& key : args.all()) {
        const bool is_head = core::equal_ignoring_case(key->key, head_key) && !key->value.empty();
        if ((!is_head && !core::starts_ignoring_case(key->key, attach_prefix)) ||
            key->value == "-") {
            continue;
        }
        const bool cycles = std::ranges::count(tree.path, canonical_name(key->value)) > 1;
        if (cycles || tree.path.size() > deepest_attachment || ++tree.size > most_attachments) {
            warnings_.add(
                core::warning("attachment-cycle", place_of(*key),
                              fmt::format("\"{}\" is not attached here, since {}", key->value,
                                          cycles ? "it keeps attaching itself"
                                                 : "the entity has too many attachments")));
            continue;
        }
        Blueprint child = attachment(args, *key);
        pass_overrides(args, child, tree);
        complete(child, tree);
        blueprint.attachments.push_back(std::move(child));
    }
    tree.path.pop_back();
}

Blueprint Drafter::draft(Args own) const {
    const Args::List overrides = own.with_prefix(override_prefix);
    Blueprint blueprint{std::move(own)};
    Tree tree;
    complete(blueprint, tree);
    // A def may well prepare for attachments that it lacks, so only the entity's own keys warn.
    for (const auto& arg : overrides) {
        const Override wanted{arg->key};
        if (tree.is_whole && wanted.name && !tree.names.contains(*wanted.name)) {
            warnings_.add(core::warning(
                "attachment-override", place_of(*arg),
                fmt::format("\"{}\" does nothing: no attachment is called \"{}\"", arg->key,
                            *wanted.name),
                "an attachment gets its name from name_attach, not from its position"));
        }
    }
    return blueprint;
}

} // namespace diorama::idtech
