// Windows's known folders, which a user may have moved, as into OneDrive.
#include "viewer/system/folders.hpp"

#include "viewer/system/windows/com.hpp"

#include <shlobj.h>

namespace diorama::viewer {
namespace {

namespace fs = std::filesystem;

fs::path known_folder(const KNOWNFOLDERID& id) {
    wchar_t* text = nullptr;
    const HRESULT status = SHGetKnownFolderPath(id, KF_FLAG_DEFAULT, nullptr, &text);
    const fs::path folder = take_path(text);
    return SUCCEEDED(status) ? folder : fs::path{};
}

fs::path own_folder(const KNOWNFOLDERID& id) {
    const fs::path folder = known_folder(id);
    return folder.empty() ? folder : folder / "Diorama";
}

} // namespace

fs::path settings_folder() {
    return own_folder(FOLDERID_RoamingAppData);
}

fs::path cache_folder() {
    return own_folder(FOLDERID_LocalAppData);
}

fs::path pictures_folder() {
    return known_folder(FOLDERID_Pictures);
}

} // namespace diorama::viewer
