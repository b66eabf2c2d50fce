#include "vfs/installation.hpp"

#include "vfs/path.hpp"

#include <algorithm>
#include <array>

namespace diorama::vfs {
namespace {

using Paths = std::vector<std::string>;

constexpr auto warcraft_archives = std::to_array<std::string_view>(
    {"deprecated", "war3", "war3local", "war3x", "war3xlocal", "war3patch", "war3mod"});

constexpr auto wow_archives = std::to_array<std::string_view>(
    {"base",       "dbc",        "fonts",      "interface", "misc",      "model",
     "sound",      "speech",     "terrain",    "texture",   "wmo",       "art",
     "world",      "world2",     "common",     "common-2",  "expansion", "lichking",
     "expansion1", "expansion2", "expansion3", "expansion4"});

constexpr auto wow_locale_archives =
    std::to_array<std::string_view>({"base", "locale", "speech", "expansion-locale",
                                     "expansion-speech", "lichking-locale", "lichking-speech"});

/// Looks for archives by their names without ".mpq", in rising priority.
struct Collector {
    const FolderLayer& folder;
    Paths found;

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
    void add_wow_locale(const std::string& data, const std::string& locale) {
        add_all(data + locale + '/', wow_locale_archives, '-' + locale);
        add_patches(data + locale + "/patch-" + locale);
    }

    void add_wow(const std::string& data) {
        constexpr std::size_t locale_length = 4;
        if (folder.files_ending(data, ".mpq").empty()) {
            return;
        }
        add_all(data, wow_archives);
        for (const std::string& name : folder.folders_in(data)) {
            if (name.size() == locale_length) {
                add_wow_locale(data, name);
            }
        }
        add_patches(data + "patch");
    }
};

bool is_casc(const FolderLayer& folder) {
    const auto has_index = [&](std::string_view path) {
        return !folder.files_ending(path, ".idx").empty();
    };
    return folder.find(".build.info") || has_index("data/data") ||
           (has_index("data") && folder.has_folder("config"));
}

} // namespace

Result<Paths> installed_archives(const FolderLayer& folder) {
    Collector archives{folder};
    archives.add_all("", warcraft_archives);
    archives.add_wow("");
    archives.add_wow("data/");
    if (archives.found.empty() && !folder.has_folder("war3.w3mod") && is_casc(folder)) {
        return core::error("casc-unsupported", {folder.name()},
                           "this installation keeps its files in CASC storage, which is not read",
                           "extract them with a CASC tool such as CascView (for Warcraft III, all "
                           "of war3.w3mod) and pass the extracted folder as --data");
    }
    return std::move(archives.found);
}

std::optional<std::filesystem::path> reforged_root_of(const std::filesystem::path& real_file) {
    std::filesystem::path root;
    for (const std::filesystem::path& part : real_file.parent_path()) {
        const std::string name = fold(part.string());
        if (name == "war3.w3mod") {
            return root / part;
        }
        if (name == "_hd.w3mod") {
            return root;
        }
        root /= part;
    }
    return std::nullopt;
}

} // namespace diorama::vfs
