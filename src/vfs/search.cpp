#include "vfs/search.hpp"

#include "core/extensions.hpp"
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

constexpr auto all_roots = std::to_array<std::string_view>({
    "_hd.w3mod/_locales/enus.w3mod/",
    "_hd.w3mod/",
    "war3.w3mod/_hd.w3mod/_locales/enus.w3mod/",
    "war3.w3mod/_hd.w3mod/",
    "_locales/enus.w3mod/",
    "",
    "war3.w3mod/_locales/enus.w3mod/",
    "war3.w3mod/",
    "_deprecated.w3mod/",
    "war3.w3mod/_deprecated.w3mod/",
});
constexpr Roots hd_roots = Roots{all_roots}.first(4);
constexpr Roots classic_roots = Roots{all_roots}.subspan(hd_roots.size());

std::optional<Location> first_of(Layers layers, Roots roots, Paths paths, Rule rule) {
    for (const auto& layer : layers) {
        for (const std::string_view root : roots) {
            for (const std::string& path : paths) {
                if (auto spelling = layer->find(std::string{root} + path)) {
                    return Location{layer, *std::move(spelling), rule};
                }
            }
        }
    }
    return std::nullopt;
}

/// `paths` holds the path as it was asked for, then the same with each other extension.
std::optional<Location> by_whole_path(Layers layers, Roots roots, Paths paths) {
    auto exact = first_of(layers, roots, paths.first(1), Rule::exact);
    return exact ? exact : first_of(layers, roots, paths.subspan(1), Rule::other_extension);
}

/// Drops one leading folder at a time, looking beside the asking file and at its layer's root.
std::optional<Location> by_trailing_path(const Location& from, std::vector<std::string> paths) {
    const std::array<std::string_view, 2> places{folder_of(from.path), ""};
    const Roots roots = Roots{places}.first(places[0].empty() ? 1 : 2);
    while (true) {
        if (auto found = first_of({&from.layer, 1}, roots, paths, Rule::trailing_path)) {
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

bool is_hd(const Location& location) {
    const auto real = location.layer->on_disk(location.path);
    return is_in_hd_overlay(real ? real->string() : location.path);
}

} // namespace

std::optional<Location> search(Layers layers, const Dependency& dependency, bool prefer_hd) {
    const CleanPath path = clean(dependency.path);
    if (path.text.empty()) {
        return std::nullopt;
    }
    const Location* from = dependency.from;
    const bool has_asker = from != nullptr && from->layer != nullptr;
    std::vector<std::string> paths = with_extensions(path.text, dependency.extensions);
    std::optional<Location> found;
    if (!path.escaped && (prefer_hd || (has_asker && is_hd(*from)))) {
        found = by_whole_path(layers, all_roots, paths);
    } else if (!path.escaped) {
        found = by_whole_path(layers, classic_roots, paths);
        found = found ? found : by_whole_path(layers, hd_roots, paths);
    }
    return found || !has_asker ? found : by_trailing_path(*from, std::move(paths));
}

std::span<const std::string_view> typed_alternatives(std::string_view path) {
    static constexpr std::array<std::string_view, 2> of_models{".mdx", ".mdl"};
    const std::string extension = core::lower_case(extension_of(path));
    const bool is_model = extension == of_models[0] || extension == of_models[1];
    return std::span{of_models}.first(is_model ? of_models.size() : 0);
}

} // namespace diorama::vfs
