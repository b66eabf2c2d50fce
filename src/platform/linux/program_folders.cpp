// On Linux a Windows game lies on the drive of a Wine prefix, or under WSL on a real one.
#include "platform/program_folders.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace diorama::platform {
namespace {

namespace fs = std::filesystem;
using Paths = std::vector<fs::path>;

/// Each starts at the root or at a variable. A star is any folder.
constexpr auto drives = std::to_array<std::string_view>({
    "WINEPREFIX/drive_c",
    "HOME/.wine/drive_c",
    "XDG_DATA_HOME/wineprefixes/*/drive_c", // Winetricks.
    "HOME/Games/*/drive_c",                 // Lutris.
    "HOME/Games/*/pfx/drive_c",
    "HOME/Games/Heroic/Prefixes/default/*/drive_c",
    "HOME/Games/Heroic/Prefixes/default/*/pfx/drive_c",
    "XDG_DATA_HOME/bottles/bottles/*/drive_c",
    "HOME/.var/app/com.usebottles.bottles/data/bottles/bottles/*/drive_c",
    "XDG_DATA_HOME/Steam/steamapps/compatdata/*/pfx/drive_c", // Proton.
    "HOME/.steam/steam/steamapps/compatdata/*/pfx/drive_c",
    "HOME/.var/app/com.valvesoftware.Steam/data/Steam/steamapps/compatdata/*/pfx/drive_c",
    "HOME/.PlayOnLinux/wineprefix/*/drive_c",
    "HOME/.cxoffice/*/drive_c", // CrossOver.
    "/mnt/c",                   // WSL.
    "/mnt/d",
    "HOME",
});

constexpr auto folders_of_a_drive =
    std::to_array<std::string_view>({"Program Files (x86)", "Program Files", "Games", ""});

fs::path variable(const std::string& name) {
    const char* value = std::getenv(name.c_str()); // NOLINT(concurrency-mt-unsafe)
    if (value != nullptr && *value != '\0') {
        return value;
    }
    const fs::path home = name == "XDG_DATA_HOME" ? variable("HOME") : fs::path{};
    return home.empty() ? home : home / ".local/share";
}

Paths folders_within(const Paths& folders, const fs::path& name) {
    Paths found;
    std::error_code absent;
    for (const fs::path& folder : folders) {
        Paths inner;
        if (name != "*") {
            inner.push_back(name.empty() ? folder : folder / name);
        } else {
            for (fs::directory_iterator at{folder, absent}; at != fs::directory_iterator{};
                 at.increment(absent)) {
                inner.push_back(at->path());
            }
        }
        std::ranges::sort(inner);
        std::ranges::copy_if(inner, std::back_inserter(found),
                             [&](const fs::path& path) { return fs::is_directory(path, absent); });
    }
    return found;
}

Paths matches_of(const fs::path& pattern) {
    auto name = pattern.begin();
    Paths found{pattern.is_absolute() ? *name : variable(*name)};
    std::erase(found, fs::path{});
    while (++name != pattern.end()) {
        found = folders_within(found, *name);
    }
    return found;
}

} // namespace

Paths program_folders() {
    Paths folders;
    for (const std::string_view pattern : drives) {
        for (const fs::path& drive : matches_of(pattern)) {
            for (const std::string_view name : folders_of_a_drive) {
                std::ranges::move(folders_within({drive}, name), std::back_inserter(folders));
            }
        }
    }
    return folders;
}

Paths registered_folders(std::string_view /*program*/) {
    return {};
}

} // namespace diorama::platform
