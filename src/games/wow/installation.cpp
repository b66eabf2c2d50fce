#include "games/wow/installation.hpp"

#include "core/extensions.hpp"
#include "core/text.hpp"
#include "vfs/folder.hpp"
#include "vfs/locales.hpp"

#include <algorithm>
#include <array>

namespace diorama::wow {
namespace {

constexpr auto archives = std::to_array<std::string_view>(
    {"base",        "dbc",        "fonts",      "interface",  "misc",      "model",
     "sound",       "speech",     "terrain",    "texture",    "wmo",       "art",
     "itemtexture", "world",      "world2",     "common",     "common-2",  "expansion",
     "lichking",    "expansion1", "expansion2", "expansion3", "expansion4"});
constexpr auto locale_archives = std::to_array<std::string_view>(
    {"base", "locale", "speech", "expansion-locale", "expansion-speech", "lichking-locale",
     "lichking-speech", "expansion1-locale", "expansion1-speech", "expansion2-locale",
     "expansion2-speech", "expansion3-locale", "expansion3-speech", "expansion4-locale",
     "expansion4-speech"});
constexpr auto doodad_extensions = std::to_array<std::string_view>({".m2"});

/// The builds and paths of the updates in a folder: wow-update-13164, and later ones such as
/// wow-update-base-15595 or wow-update-enus-15595 if `part` is theirs.
using Updates = std::vector<std::pair<std::uint32_t, std::string>>;
Updates updates_in(const vfs::FolderLayer& game, const std::string& folder, std::string_view part) {
    Updates updates;
    for (const std::string& path : game.files_ending(folder, ".mpq")) {
        const std::string stem = core::lower_case(core::stem_of(path));
        const std::vector<std::string_view> words = core::split(stem, "-");
        if (stem.starts_with("wow-update-") &&
            (words.size() == 3 || (words.size() == 4 && words[2] == part))) {
            if (const auto build = core::parse_number<std::uint32_t>(words.back())) {
                updates.emplace_back(*build, path);
            }
        }
    }
    return updates;
}

/// Looks for archives by their names without ".mpq", in rising priority.
struct Collector {
    const vfs::FolderLayer& folder;
    std::string_view asked_locale;
    vfs::InstalledArchives found;

    void add(const std::string& stem) {
        if (auto spelling = folder.find(stem + ".mpq")) {
            found.items.push_back({*std::move(spelling)});
        }
    }

    void add_all(const std::string& before, std::span<const std::string_view> stems,
                 const std::string& after = {}) {
        for (const std::string_view stem : stems) {
            add(std::string{before}.append(stem).append(after));
        }
    }

    void add_patches(const std::string& stem) {
        add(stem);
        for (const char suffix : std::string_view{"123456789abcdefghijklmnopqrstuvwxyz"}) {
            add(stem + '-' + suffix);
        }
    }

    /// A language's archives are in a folder such as enUS, and have its name in theirs. Only the
    /// best is read, since the patches of one do not fit the files of another.
    std::string choose_locale(const std::string& data) {
        constexpr std::size_t locale_length = 4;
        std::vector<std::string> installed = folder.folders_in(data);
        std::erase_if(installed, [&](const std::string& name) {
            return name.size() != locale_length ||
                   folder.files_ending(data + name + '/', ".mpq").empty();
        });
        if (installed.empty()) {
            return {};
        }
        const std::vector<std::string> wanted = vfs::locales_to_try(asked_locale, {});
        const auto best = std::ranges::find_first_of(wanted, installed, core::equal_ignoring_case);
        std::string name = best != wanted.end() ? core::lower_case(*best) : installed.back();
        found.locale = vfs::known_locale(name).value_or(name);
        found.is_locale_chosen =
            asked_locale.empty() ? installed.size() > 1 : found.locale != asked_locale;
        return name;
    }

    void add_data(const std::string& data) {
        if (folder.files_ending(data, ".mpq").empty()) {
            return;
        }
        add_all(data, archives);
        Updates updates = updates_in(folder, data, "base");
        const std::string locale = choose_locale(data);
        if (!locale.empty()) {
            add_all(data + locale + '/', locale_archives, '-' + locale);
            std::ranges::move(updates_in(folder, data + locale + '/', locale),
                              std::back_inserter(updates));
        }
        std::ranges::stable_sort(updates, {}, &Updates::value_type::first);
        for (auto& [build, path] : updates) {
            found.items.push_back({std::move(path), true});
        }
        if (!locale.empty()) {
            add_patches(data + locale + "/patch-" + locale);
        }
        add_patches(data + "patch");
    }
};

vfs::InstalledArchives installed_archives(const vfs::FolderLayer& folder, std::string_view locale) {
    Collector collector{folder, locale};
    collector.add_data("");
    collector.add_data("data/");
    return std::move(collector.found);
}

/// A building's groups end in an underscore and three digits.
bool is_named_as_group(std::string_view path) {
    const std::string_view stem = core::stem_of(path);
    const std::size_t last = stem.find_last_not_of("0123456789");
    return core::lower_case(path).ends_with(".wmo") && last != std::string_view::npos &&
           stem[last] == '_' && stem.size() - last == 4;
}

} // namespace

vfs::GameLayout file_layout() {
    return {.folder_name = "World of Warcraft",
            .installed_archives = installed_archives,
            .doodad_extensions = doodad_extensions,
            .is_named_as_part = is_named_as_group};
}

} // namespace diorama::wow
