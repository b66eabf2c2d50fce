// By the XDG rules.
#include "viewer/system/folders.hpp"

#include <cstdlib>

namespace diorama::viewer {
namespace {

namespace fs = std::filesystem;

fs::path own_folder(const char* variable, const char* in_home) {
    const char* set = std::getenv(variable);
    const char* home = std::getenv("HOME");
    return set && *set != '\0' ? fs::path{set} / "diorama"
           : home              ? fs::path{home} / in_home / "diorama"
                               : fs::path{};
}

} // namespace

fs::path settings_folder() {
    return own_folder("XDG_CONFIG_HOME", ".config");
}

fs::path cache_folder() {
    return own_folder("XDG_CACHE_HOME", ".cache");
}

fs::path pictures_folder() {
    return {};
}

} // namespace diorama::viewer
