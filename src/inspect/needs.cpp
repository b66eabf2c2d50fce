#include "inspect/needs.hpp"

#include "api/games.hpp"
#include "asset/document.hpp"
#include "core/text.hpp"
#include "vfs/path.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <set>

namespace diorama::inspect {
namespace {

/// By `key_of` each path.
using Sought = std::map<std::string, Need>;

std::string with_slashes(std::string path) {
    std::ranges::replace(path, '\\', '/');
    return path;
}

std::string key_of(const std::string& path) {
    return vfs::fold(with_slashes(path));
}

/// Those of one file. `sought` gathers all that the loader looks for meanwhile, which is more than
/// a document lists, and has the locations.
std::vector<Need> own_needs(vfs::File file, asset::Loader& loader, Sought& sought) {
    sought.clear();
    const Result<std::unique_ptr<asset::Document>> document = loader.open(std::move(file));
    std::vector<Need> needs;
    if (document) {
        asset::Dependencies dependencies{loader, (*document)->file().location};
        (*document)->list_dependencies(dependencies);
        for (const Dependency& one : dependencies.take()) {
            const auto heard = sought.extract(key_of(one.path));
            if (one.kind != DependencyKind::other) {
                needs.push_back({with_slashes(one.path), one.kind,
                                 heard ? heard.mapped().found : loader.files().find(one.path)});
            }
        }
    }
    // Reading a file is heard too, by the path at which it was found.
    std::set<std::string> listed;
    for (const Need& need : needs) {
        listed.insert(need.found ? need.found->name() : "");
    }
    for (auto& [key, need] : sought) {
        if (!need.found || need.path != need.found->path || !listed.contains(need.found->name())) {
            needs.push_back(std::move(need));
        }
    }
    return needs;
}

} // namespace

std::vector<Need> needs_of(vfs::File file, vfs::FileSystem layers) {
    const vfs::FileSystem unwatched = layers;
    Sought sought;
    layers.watch([&](std::string_view path, const std::optional<vfs::Location>& found) {
        const std::string text = with_slashes(unwatched.code_page().to_utf8(path));
        sought.try_emplace(key_of(text), Need{.path = text, .found = found, .is_optional = true});
    });
    asset::Loader loader{std::move(layers), api::games(), {.threads = 1}};

    std::vector<Need> needs;
    std::set<std::string> paths;
    std::set<std::string> opened{file.location.name()};
    std::deque<vfs::Location> waiting;
    const auto add_those_of = [&](vfs::File model) {
        const std::string from = core::to_utf8(model.name);
        for (Need& need : own_needs(std::move(model), loader, sought)) {
            need.from = from;
            const bool is_model =
                need.kind == DependencyKind::model || need.kind == DependencyKind::doodad;
            if (is_model && need.found && opened.insert(need.found->name()).second) {
                waiting.push_back(*need.found);
            }
            if (paths.insert(key_of(need.path)).second) {
                needs.push_back(std::move(need));
            }
        }
    };
    add_those_of(std::move(file));
    for (; !waiting.empty(); waiting.pop_front()) {
        if (Result<vfs::File> child = unwatched.read(waiting.front())) {
            add_those_of(*std::move(child));
        }
    }
    return needs;
}

} // namespace diorama::inspect
