#include "asset/dependencies.hpp"

#include "asset/texture_file.hpp"
#include "core/text.hpp"
#include "vfs/path.hpp"

#include <array>

namespace diorama {

const char* to_string(DependencyKind kind) {
    constexpr std::array names{"model",  "texture",   "sound", "group",
                               "doodad", "companion", "other"};
    return names[static_cast<std::size_t>(kind)];
}

const char* to_string(MatchRule rule) {
    constexpr std::array names{"exact", "other_extension", "trailing_path"};
    return names[static_cast<std::size_t>(rule)];
}

} // namespace diorama

namespace diorama::asset {

void Dependencies::add(Loader::Kind kind, std::string_view path) {
    const std::size_t known = entries_.size();
    add_quietly(kind, path);
    if (entries_.size() > known && !entries_.back().found && kind != Loader::Kind::other) {
        loader_.require(kind, core::trim(path), &from_);
    }
}

void Dependencies::add_quietly(Loader::Kind kind, std::string_view path) {
    // A protected map may have a file whose name ends in a space.
    const std::string_view trimmed = core::trim(path);
    path = trimmed != path && loader_.files().find(path) ? path : trimmed;
    std::string shown = loader_.files().code_page().to_utf8(path);
    if (!path.empty() && seen_.insert(vfs::fold(shown)).second) {
        Dependency& added = entries_.emplace_back(Dependency{std::move(shown), kind});
        if (const std::optional<vfs::Location> found = loader_.find(kind, path, &from_)) {
            added.found = {core::to_utf8(found->layer_name()), core::to_utf8(found->path),
                           found->rule};
            add_side_files(*found);
        }
    }
}

void Dependencies::add_optional(std::string_view path) {
    if (loader_.find(Loader::Kind::companion, path, &from_)) {
        add_quietly(Loader::Kind::companion, path);
    }
}

void Dependencies::add_side_files(const vfs::Location& texture) {
    for (const std::string& path : side_files_of(texture)) {
        if (seen_.insert(core::lower_case(path)).second) {
            const std::string shown = core::to_utf8(path);
            entries_.push_back({shown, Loader::Kind::companion});
            entries_.back().found = {core::to_utf8(texture.layer_name()), shown, MatchRule::exact};
        }
    }
}

} // namespace diorama::asset
