#include "vfs/conventions.hpp"

#include "core/text.hpp"
#include "vfs/layer.hpp"
#include "vfs/path.hpp"

#include <algorithm>

namespace diorama::vfs {

Conventions::Conventions(std::vector<GameLayout> layouts, std::vector<Extension> extensions)
    : layouts_{std::move(layouts)}, extensions_{std::move(extensions)} {
    const auto gather = [this](auto list, std::vector<std::string_view>& all) {
        for (const GameLayout& layout : layouts_) {
            all.insert(all.end(), (layout.*list).begin(), (layout.*list).end());
        }
    };
    gather(&GameLayout::model_extensions, model_extensions_);
    gather(&GameLayout::doodad_extensions, doodad_extensions_);
}

Extension Conventions::extension_of(std::string_view path) const {
    const auto found =
        std::ranges::find(extensions_, core::lower_case(vfs::extension_of(path)), &Extension::text);
    return found == extensions_.end() ? Extension{.kind = FileKind::other} : *found;
}

InstalledArchives Conventions::installed_archives(const FolderLayer& folder,
                                                  std::string_view locale) const {
    for (const GameLayout& layout : layouts_) {
        if (layout.installed_archives != nullptr) {
            if (auto archives = layout.installed_archives(folder, locale);
                !archives.items.empty()) {
                return archives;
            }
        }
    }
    return {};
}

SearchRoots Conventions::roots(const Overlays& overlays) const {
    Roots all;
    for (const GameLayout& layout : layouts_) {
        Roots own = layout.roots != nullptr ? layout.roots(overlays) : Roots{};
        for (const auto list : {&Roots::hd, &Roots::before, &Roots::after}) {
            std::ranges::move(own.*list, std::back_inserter(all.*list));
        }
    }
    std::vector<std::string> joined = all.hd;
    std::ranges::move(all.before, std::back_inserter(joined));
    joined.emplace_back();
    std::ranges::move(all.after, std::back_inserter(joined));
    return {std::move(joined), all.hd.size()};
}

std::optional<std::string_view> Conventions::root_above(std::string_view path) const {
    for (const GameLayout& layout : layouts_) {
        if (const auto root = layout.root_above ? layout.root_above(path) : std::nullopt) {
            return root;
        }
    }
    return std::nullopt;
}

std::optional<std::filesystem::path>
Conventions::extracted_root(const std::filesystem::path& file) const {
    for (const GameLayout& layout : layouts_) {
        if (auto root = layout.extracted_root ? layout.extracted_root(file) : std::nullopt) {
            return root;
        }
    }
    return std::nullopt;
}

std::span<const std::string_view> Conventions::alternatives_to(std::string_view path) const {
    const std::string extension = core::lower_case(vfs::extension_of(path));
    for (const GameLayout& layout : layouts_) {
        if (std::ranges::count(layout.model_extensions, extension) > 0) {
            return layout.model_extensions;
        }
    }
    return {};
}

std::optional<std::string> Conventions::map_in(const Layer& layer) const {
    for (const GameLayout& layout : layouts_) {
        if (auto path = layout.map_file.empty() ? std::nullopt : layer.find(layout.map_file)) {
            return path;
        }
    }
    return std::nullopt;
}

bool Conventions::is_map_file(std::string_view path) const {
    const std::string name = core::lower_case(file_name_of(path));
    return !name.empty() && std::ranges::count(layouts_, name, &GameLayout::map_file) > 0;
}

bool Conventions::any(bool (*GameLayout::*test)(std::string_view), std::string_view path) const {
    return std::ranges::any_of(layouts_, [&](const GameLayout& layout) {
        return layout.*test != nullptr && (layout.*test)(path);
    });
}

} // namespace diorama::vfs
