#include "vfs/search.hpp"

#include "core/extensions.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "vfs/layer.hpp"
#include "vfs/path.hpp"

#include <array>

namespace diorama::vfs {
namespace {

using Layers = std::span<const std::shared_ptr<const Layer>>;
using Paths = std::span<const std::string>;

/// The folders of a layer that act as its root, in the order that they are searched.
using Roots = std::span<const std::string_view>;

std::optional<Location> first_of(Layers layers, Roots roots, Paths paths, MatchRule rule,
                                 const Query& query) {
    for (const auto& layer : layers) {
        for (const std::string_view root : roots) {
            for (const std::string& path : paths) {
                if (auto spelling = layer->find(std::string{root} + path)) {
                    Location found{layer, *std::move(spelling), rule};
                    if (!query.is_wanted || query.is_wanted(found)) {
                        return found;
                    }
                }
            }
        }
    }
    return std::nullopt;
}

/// `paths` holds the path as it was asked for, then the same with each other extension.
std::optional<Location> by_whole_path(Layers layers, Roots roots, Paths paths, const Query& query) {
    auto exact = first_of(layers, roots, paths.first(1), MatchRule::exact, query);
    return exact ? exact
                 : first_of(layers, roots, paths.subspan(1), MatchRule::other_extension, query);
}

/// Drops one leading folder at a time, looking beside the asking file and at its layer's root.
std::optional<Location> by_trailing_path(const Query& query, std::vector<std::string> paths) {
    const Location& from = *query.from;
    const std::array<std::string_view, 2> places{folder_of(from.path), ""};
    const Roots roots = Roots{places}.first(places[0].empty() ? 1 : 2);
    while (true) {
        if (auto found =
                first_of({&from.layer, 1}, roots, paths, MatchRule::trailing_path, query)) {
            return found;
        }
        const std::size_t slash = paths.front().find('/');
        if (slash == std::string::npos) {
            return std::nullopt;
        }
        for (std::string& path : paths) {
            path.erase(0, slash + 1);
        }
    }
}

std::vector<std::string> with_extensions(const std::string& path,
                                         std::span<const std::string_view> extensions) {
    const std::string_view own = extension_of(path);
    std::vector<std::string> paths{path};
    for (const std::string_view extension : extensions) {
        if (!core::equal_ignoring_case(extension, own)) {
            paths.push_back(core::with_ending(path, extension));
        }
    }
    return paths;
}

/// From the root of its disk or its archive, and so with the folders above its layer.
std::string whole_path(const Location& location) {
    const auto real = location.layer->on_disk(location.path);
    return real ? core::text_of(*real) : location.path;
}

/// Whether a file that was found by a trailing part lies at the whole of the path after all, when
/// the folders above its layer are counted: as Units/Imp/skin.blp does for a model in Units/Imp.
bool lies_at(const Location& found, std::string_view asked, const Location& from) {
    const auto stem = [](std::string_view path) {
        return '/' + fold(clean(path.substr(0, path.size() - extension_of(path).size())).text);
    };
    const CleanPath path = clean(asked);
    const std::string where = stem(whole_path(found));
    if (!path.escaped) {
        return where.ends_with(stem(path.text));
    }
    return where == stem(clean(std::string{folder_of(whole_path(from))}.append(asked)).text);
}

/// For a path that no layer has at its root.
std::optional<Location> near_asker(const Query& query, const CleanPath& path) {
    const Location& from = *query.from;
    const CleanPath relative = clean(std::string{folder_of(from.path)}.append(query.path));
    if (!relative.escaped && !relative.text.empty()) {
        const std::array<std::string_view, 1> root{};
        if (auto found = by_whole_path({&from.layer, 1}, root,
                                       with_extensions(relative.text, query.extensions), query)) {
            return found;
        }
    }
    std::optional<Location> found =
        by_trailing_path(query, with_extensions(path.text, query.extensions));
    if (found && lies_at(*found, query.path, from)) {
        const bool same = fold(extension_of(found->path)) == fold(extension_of(path.text));
        found->rule = same ? MatchRule::exact : MatchRule::other_extension;
    }
    return found;
}

} // namespace

std::optional<Location> search(Layers layers, const Query& query, const Conventions& conventions,
                               bool prefer_hd) {
    const CleanPath path = clean(query.path);
    if (path.text.empty()) {
        return std::nullopt;
    }
    const Location* from = query.from;
    const bool has_asker = from != nullptr && from->layer != nullptr;
    const std::vector<std::string> paths = with_extensions(path.text, query.extensions);
    std::optional<Location> found;
    if (!path.escaped && (prefer_hd || (has_asker && conventions.is_hd(whole_path(*from))))) {
        found = by_whole_path(layers, conventions.roots(), paths, query);
    } else if (!path.escaped) {
        found = by_whole_path(layers, conventions.classic_roots(), paths, query);
        found = found ? found : by_whole_path(layers, conventions.hd_roots(), paths, query);
    }
    return found || !has_asker ? found : near_asker(query, path);
}

} // namespace diorama::vfs
