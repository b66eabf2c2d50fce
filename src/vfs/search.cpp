#include "vfs/search.hpp"

#include "core/extensions.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "vfs/folder.hpp"
#include "vfs/path.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace diorama::vfs {
namespace {

using LayerSpan = std::span<const std::shared_ptr<const Layer>>;

/// The folders of a layer that act as its root, in the order that they are searched.
using RootSpan = std::span<const std::string>;

RootSpan only_root() {
    static const std::string root;
    return {&root, 1};
}

/// One path, clean, in each way that its bytes can be read.
using Spellings = std::vector<std::string>;

/// The bytes as they are, since an unpacker may have kept them, and what they mean in the code
/// page. A short name in a code page can be valid UTF-8 by chance.
std::vector<std::string> readings_of(std::string_view path, const core::CodePage& code_page) {
    std::vector<std::string> readings{std::string{path}};
    if (!core::is_ascii(path) && (code_page.is_given() || !core::is_utf8(path))) {
        readings.push_back(code_page.decode(path));
        // A text file's paths are decoded already.
        if (std::string bytes = code_page.encode(path); code_page.decode(bytes) == path) {
            readings.push_back(std::move(bytes));
        }
    }
    return readings;
}

std::optional<Location> if_wanted(const std::shared_ptr<const Layer>& layer,
                                  std::optional<std::string> spelling, MatchRule rule,
                                  const Query& query) {
    if (!spelling) {
        return std::nullopt;
    }
    Location found{layer, *std::move(spelling), rule};
    return !query.is_wanted || query.is_wanted(found) ? std::optional{std::move(found)}
                                                      : std::nullopt;
}

/// With `literal`, each layer's root is first asked for the query's own bytes.
std::optional<Location> first_of(LayerSpan layers, RootSpan roots, Spellings paths, MatchRule rule,
                                 const Query& query, bool literal = false) {
    for (const auto& layer : layers) {
        for (const std::string& root : roots) {
            std::optional<Location> found;
            if (literal && root.empty()) {
                found = if_wanted(layer, layer->find_literal(query.path), rule, query);
            }
            for (auto path = paths.begin(); !found && path != paths.end(); ++path) {
                found = if_wanted(layer, layer->find(root + *path), rule, query);
            }
            if (found) {
                return found;
            }
        }
        if (std::erase_if(paths, [&](const auto& path) { return layer->removes(path); }) > 0) {
            literal = false;
        }
    }
    return std::nullopt;
}

Spellings with_other_extensions(const Spellings& paths, const Query& query) {
    Spellings others;
    for (const std::string_view extension : query.extensions) {
        for (const std::string& path : paths) {
            if (!core::equal_ignoring_case(extension, extension_of(path))) {
                others.push_back(core::with_ending(path, extension));
            }
        }
    }
    return others;
}

std::optional<Location> by_whole_path(LayerSpan layers, RootSpan roots, const Spellings& paths,
                                      const Query& query, bool literal = false) {
    auto exact = first_of(layers, roots, paths, MatchRule::exact, query, literal);
    return exact ? exact
                 : first_of(layers, roots, with_other_extensions(paths, query),
                            MatchRule::other_extension, query);
}

/// From the root of its disk or its archive, and so with the folders above its layer.
std::string whole_path(const Location& location) {
    const auto real = location.layer->on_disk(location.path);
    return real ? core::text_of(*real) : location.path;
}

/// What follows the folders of `root` in a path that lies under them. Both are clean.
std::optional<std::string> path_under(std::string_view root, std::string_view path) {
    const std::string whole = std::string{root}.append(root.empty() ? "" : "/");
    std::size_t length = 0;
    for (auto depth = std::ranges::count(whole, '/'); depth > 0; --depth) {
        length = std::min(path.find('/', length), path.size() - 1) + 1;
    }
    return fold(path.substr(0, length)) == fold(whole)
               ? std::optional{std::string{path.substr(length)}}
               : std::nullopt;
}

/// From the asking file's folder. A path that climbs out of that file's layer is followed into any
/// mounted folder that holds the place where it ends.
std::optional<Location> by_relative_path(LayerSpan layers, std::string_view asked,
                                         const Query& query) {
    const Location& from = *query.from;
    const CleanPath relative = clean(std::string{folder_of(from.path)}.append(asked));
    if (relative.text.empty()) {
        return std::nullopt;
    }
    if (!relative.escaped) {
        return by_whole_path({&from.layer, 1}, only_root(), {relative.text}, query);
    }
    if (!from.layer->on_disk(from.path)) {
        return std::nullopt;
    }
    const std::string end = clean(std::string{folder_of(whole_path(from))}.append(asked)).text;
    for (const auto& layer : layers) {
        const auto* folder = dynamic_cast<const FolderLayer*>(layer.get());
        const std::optional<std::string> within =
            folder && !end.empty() ? path_under(clean(core::text_of(folder->real_root())).text, end)
                                   : std::nullopt;
        if (auto found =
                within ? by_whole_path({&layer, 1}, only_root(), {*within}, query) : std::nullopt) {
            return found;
        }
    }
    return std::nullopt;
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

/// Drops one leading folder at a time, looking beside the asking file and at its layer's root.
std::optional<Location> by_trailing_path(std::string_view asked, const Query& query) {
    const Location& from = *query.from;
    const std::array<std::string, 2> places{std::string{folder_of(from.path)}, ""};
    const RootSpan roots = RootSpan{places}.first(places[0].empty() ? 1 : 2);
    for (std::string path = clean(asked).text; !path.empty();) {
        Spellings paths = with_other_extensions({path}, query);
        paths.insert(paths.begin(), path);
        if (auto found =
                first_of({&from.layer, 1}, roots, paths, MatchRule::trailing_path, query)) {
            if (lies_at(*found, asked, from)) {
                const bool same = fold(extension_of(found->path)) == fold(extension_of(path));
                found->rule = same ? MatchRule::exact : MatchRule::other_extension;
            }
            return found;
        }
        path.erase(0, std::min(path.find('/'), path.size() - 1) + 1);
    }
    return std::nullopt;
}

} // namespace

std::optional<Location> search(LayerSpan layers, const Query& query, const FileSystem& files) {
    const Conventions& conventions = files.conventions();
    const std::vector<std::string> readings = readings_of(query.path, files.code_page());
    Spellings paths;
    for (const std::string& reading : readings) {
        if (CleanPath path = clean(reading); !path.escaped && !path.text.empty()) {
            paths.push_back(std::move(path.text));
        }
    }
    const Location* from = query.from;
    const bool has_asker = from != nullptr && from->layer != nullptr;
    std::optional<Location> found;
    if (files.prefers_hd() || (has_asker && conventions.is_hd(whole_path(*from)))) {
        found = by_whole_path(layers, files.roots().all(), paths, query, true);
    } else {
        found = by_whole_path(layers, files.roots().classic(), paths, query, true);
        found = found ? found : by_whole_path(layers, files.roots().hd(), paths, query);
    }
    if (!has_asker) {
        return found;
    }
    for (const std::string& reading : readings) {
        found = found ? found : by_relative_path(layers, reading, query);
    }
    for (const std::string& reading : readings) {
        found = found ? found : by_trailing_path(reading, query);
    }
    return found;
}

namespace {

std::string advice_on_climbing(std::string_view path, const Location* from,
                               const FileSystem& files) {
    if (from == nullptr || from->layer == nullptr || !from->layer->on_disk(from->path)) {
        return {};
    }
    const std::string asked = files.code_page().to_utf8(path);
    if (clean(std::string{folder_of(from->path)}.append(asked)).climbs == 0) {
        return {};
    }
    std::filesystem::path folder = core::path_of(from->name()).parent_path();
    for (std::size_t climbs = clean(asked).climbs; climbs > 0; --climbs) {
        folder /= "..";
    }
    folder = core::normal(folder / "");
    const std::string name = core::text_of(folder.has_filename() ? folder : folder.parent_path());
    if (std::ranges::count(files.layer_names(), name) > 0) {
        return {};
    }
    const std::string cause = "the path leads out of the model's folder";
    const auto* own = dynamic_cast<const FolderLayer*>(from->layer.get());
    return own != nullptr && own->is_fenced()
               ? cause
               : fmt::format("{}, so pass --data {}", cause, core::shell_word(name));
}

} // namespace

std::string advice_for(std::string_view path, const Location* from, const FileSystem& files) {
    std::string advice = advice_on_climbing(path, from, files);
    if (advice.empty() && !files.code_page().is_given() && !core::is_ascii(path)) {
        return "if it or the file is named in a code page, say which: --encoding gbk, cp949, "
               "shift_jis or cp1251";
    }
    return advice;
}

} // namespace diorama::vfs
