#include "games/wow/installation.hpp"

#include "core/extensions.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "vfs/casc.hpp"

#include <array>

namespace diorama::wow {
namespace {

constexpr auto archives = std::to_array<std::string_view>(
    {"base",       "dbc",        "fonts",      "interface", "misc",      "model",
     "sound",      "speech",     "terrain",    "texture",   "wmo",       "art",
     "world",      "world2",     "common",     "common-2",  "expansion", "lichking",
     "expansion1", "expansion2", "expansion3", "expansion4"});
constexpr auto locale_archives =
    std::to_array<std::string_view>({"base", "locale", "speech", "expansion-locale",
                                     "expansion-speech", "lichking-locale", "lichking-speech"});
constexpr auto doodad_extensions = std::to_array<std::string_view>({".m2"});

/// Looks for archives by their names without ".mpq", in rising priority.
struct Collector {
    const vfs::FolderLayer& folder;
    std::vector<std::string> found;

    void add(const std::string& stem) {
        if (auto spelling = folder.find(stem + ".mpq")) {
            found.push_back(*std::move(spelling));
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

    /// A language's archives are in a folder such as enUS, and have its name in theirs.
    void add_locale(const std::string& data, const std::string& locale) {
        add_all(data + locale + '/', locale_archives, '-' + locale);
        add_patches(data + locale + "/patch-" + locale);
    }

    void add_data(const std::string& data) {
        constexpr std::size_t locale_length = 4;
        if (folder.files_ending(data, ".mpq").empty()) {
            return;
        }
        add_all(data, archives);
        for (const std::string& name : folder.folders_in(data)) {
            if (name.size() == locale_length) {
                add_locale(data, name);
            }
        }
        add_patches(data + "patch");
    }
};

Result<std::vector<std::string>> installed_archives(const vfs::FolderLayer& folder) {
    Collector collector{folder};
    collector.add_data("");
    collector.add_data("data/");
    DIORAMA_TRY(collector.found.empty() ? vfs::refuse_casc(folder) : Result<>{});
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
    return {.installed_archives = installed_archives,
            .doodad_extensions = doodad_extensions,
            .is_named_as_part = is_named_as_group};
}

} // namespace diorama::wow
