#include "games/idtech/format/decls.hpp"

#include "core/text.hpp"
#include "games/idtech/format/decl_file.hpp"
#include "games/idtech/format/lexer.hpp"
#include "vfs/path.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

namespace diorama::idtech {
namespace {

constexpr std::size_t type_count = static_cast<std::size_t>(DeclType::other) + 1;

/// What one entityDef writes itself.
struct Written {
    const Decl* decl = nullptr;
    Args::List pairs;
    Args::List parents;
};

/// A def on the way from the one that was asked for to an ancestor.
struct Step {
    const Written* def = nullptr;
    std::size_t next_parent = 0;
};

int line_of(const Arg& arg) {
    return core::parse_number<int>(arg.origin.substr(arg.origin.rfind(':') + 1)).value_or(1);
}

std::string difficulty_parent_of(const Decl& decl) {
    constexpr std::string_view key = "\"inherit\"";
    const std::size_t at = decl.body.find(key);
    if (at == std::string::npos) {
        return {};
    }
    Lexer rest{std::string_view{decl.body}.substr(at + key.size()), "", Dialect::decl};
    return canonical_name(rest.next().text);
}

/// The last step leads back to `again`.
Diagnostic cycle_warning(std::span<const Step> path, const Written& again, const Arg& link) {
    constexpr std::size_t most_shown = 12;
    path = {std::ranges::find(path, &again, &Step::def), path.end()};
    std::string chain;
    for (const Step& step : path.first(std::min(path.size(), most_shown))) {
        chain += step.def->decl->name + " -> ";
    }
    return warning_in(*path.back().def->decl, line_of(link), "inherit-cycle",
                      fmt::format("definitions inherit from each other: {}{}{}; the last link is "
                                  "left out",
                                  chain, path.size() > most_shown ? "... -> " : "",
                                  again.decl->name));
}

} // namespace

std::string Decl::origin() const {
    return fmt::format("{}:{}", location.path, line);
}

std::string canonical_name(std::string_view name) {
    std::string canonical = vfs::fold(name.substr(0, name.rfind('.')));
    std::ranges::replace(canonical, '\\', '/');
    return canonical;
}

Diagnostic too_many_ancestors(const Decl& decl) {
    return warning_in(decl, decl.line, "inherit-limit",
                      fmt::format("\"{}\" has over {} ancestors; the rest are left out", decl.name,
                                  most_ancestors));
}

struct Decls::State {
    struct Known {
        Decl decl;
        std::size_t mount = 0;
        std::string
            process; ///< The first that it hides in its own mount, which is likely a mistake.
    };

    void scan(const vfs::File& file, std::size_t mount);
    const Decl* find(DeclType type, std::string_view name);
    const Written& written(const Decl& decl);
    const Written* parent(const Written& child, const Arg& link);
    void inherit(const Written& own, Args& args);

    core::Warnings& warnings;
    std::array<std::unordered_map<std::string, Known>, type_count> known;
    std::map<std::string, Diagnostic> slips;
    std::unordered_map<const Decl*, Written> bodies;
    std::unordered_map<const Decl*, EntityDef> defs;
};

void Decls::State::scan(const vfs::File& file, std::size_t mount) {
    DeclFile found = scan_decls(file);
    for (auto& [word, decl] : found.entries) {
        const DeclType type = decl_type(word);
        const auto [place, is_new] = known[static_cast<std::size_t>(type)].try_emplace(decl.name);
        Known& first = place->second;
        if (is_new) {
            first = {std::move(decl), mount};
        } else if (type != DeclType::other) {
            first.decl.hides.push_back(decl.origin() + " in " + decl.location.layer_name());
            if (first.mount == mount && first.process.empty()) {
                first.process = decl.origin();
            }
        }
    }
    for (auto& [name, warning] : found.slips) {
        if (!name.empty()) {
            slips.try_emplace(name, std::move(warning));
        }
    }
    if (found.cut_short) {
        warnings.add(*std::move(found.cut_short));
    }
}

const Decl* Decls::State::find(DeclType type, std::string_view name) {
    const std::string canonical = canonical_name(name);
    auto& table = known[static_cast<std::size_t>(type)];
    const auto found = table.find(canonical);
    if (found == table.end()) {
        if (auto slip = slips.extract(canonical)) {
            warnings.add(std::move(slip.mapped()));
        }
        return nullptr;
    }
    auto& [decl, mount, process] = found->second;
    if (!process.empty()) {
        warnings.add(warning_in(decl, decl.line, "decl-repeated",
                                fmt::format("\"{}\" is declared again at {}; this first one holds",
                                            decl.name, std::exchange(process, {}))));
    }
    return &decl;
}

const Written& Decls::State::written(const Decl& decl) {
    const auto [place, is_new] = bodies.try_emplace(&decl, Written{&decl});
    if (is_new) {
        Args args = read_pairs(decl, warnings);
        args.cover("classname", decl.name, decl.origin());
        for (const auto& arg : args.all()) {
            const bool is_link = core::starts_ignoring_case(arg->key, "inherit");
            (is_link ? place->second.parents : place->second.pairs).push_back(arg);
        }
    }
    return place->second;
}

const Written* Decls::State::parent(const Written& child, const Arg& link) {
    if (const Decl* decl = find(DeclType::entity_def, link.value)) {
        return &written(*decl);
    }
    warnings.add_once(canonical_name(link.value),
                      warning_in(*child.decl, line_of(link), "parent-missing",
                                 fmt::format("\"{}\" inherits from \"{}\", which no layer defines",
                                             child.decl->name, link.value)));
    return nullptr;
}

/// Visiting each ancestor once, depth first, gives what merging resolved parents gives. It needs
/// no recursion, and what a cycle yields does not depend on what was asked for before.
void Decls::State::inherit(const Written& own, Args& args) {
    std::vector<Step> path{{&own}};
    std::unordered_map<const Written*, bool> on_path{{&own, true}};
    while (!path.empty()) {
        Step& step = path.back();
        if (step.next_parent == step.def->parents.size()) {
            on_path[step.def] = false;
            path.pop_back();
            continue;
        }
        const Arg& link = *step.def->parents[step.next_parent++];
        const Written* above = parent(*step.def, link);
        if (above == nullptr) {
            continue;
        }
        if (const auto [seen, is_new] = on_path.emplace(above, true); !is_new) {
            if (seen->second) {
                warnings.add(cycle_warning(path, *above, link));
            }
            continue;
        }
        if (on_path.size() > 1 + most_ancestors) {
            return warnings.add_once({}, too_many_ancestors(*own.decl));
        }
        for (const auto& arg : above->pairs) {
            if (!core::equal_ignoring_case(arg->key, "classname")) {
                args.add_default(arg);
            }
        }
        path.push_back({above});
    }
}

Decls::Decls(const vfs::FileSystem& files, core::Warnings& warnings)
    : state_{std::make_unique<State>(State{warnings})} {
    std::multimap<std::size_t, vfs::Location> by_mount;
    for (const DeclFolder& folder : decl_folders()) {
        std::vector<std::vector<vfs::Location>> mounts = files.list(folder.path);
        for (std::size_t mount = 0; mount < mounts.size(); ++mount) {
            for (vfs::Location& location : mounts[mount]) {
                if (vfs::fold(vfs::extension_of(location.path)) == folder.extension) {
                    by_mount.emplace(mount, std::move(location));
                }
            }
        }
    }
    for (const auto& [mount, location] : by_mount) {
        if (const Result<vfs::File> file = files.read(location)) {
            state_->scan(*file, mount);
        } else {
            warnings.add(core::as_warning(file.error()));
        }
    }
}

Decls::~Decls() = default;

const Decl* Decls::find(DeclType type, std::string_view name) const {
    return state_->find(type, name);
}

const EntityDef* Decls::entity_def(std::string_view name) {
    const Decl* decl = find(DeclType::entity_def, name);
    if (decl == nullptr) {
        return nullptr;
    }
    const auto [place, is_new] = state_->defs.try_emplace(decl);
    EntityDef& def = place->second;
    if (is_new) {
        const Written& own = state_->written(*decl);
        def.decl = decl;
        def.difficulty_parent = difficulty_parent_of(*decl);
        for (const auto& arg : own.pairs) {
            def.args.add_default(arg);
        }
        for (const auto& link : own.parents) {
            def.parents.push_back(canonical_name(link->value));
        }
        state_->inherit(own, def.args);
    }
    return &def;
}

std::vector<std::string> Decls::names(DeclType type) const {
    std::vector<std::string> names;
    for (const auto& [name, known] : state_->known[static_cast<std::size_t>(type)]) {
        names.push_back(name);
    }
    std::ranges::sort(names);
    return names;
}

} // namespace diorama::idtech
