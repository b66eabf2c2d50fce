// Explorer's Open and Save dialogs.
#include "viewer/system/file_dialog.hpp"

#include "core/paths.hpp"
#include "platform/windows/system.hpp"
#include "viewer/system/windows/com.hpp"

#include <SDL_syswm.h>
#include <shobjidl.h>

namespace diorama::viewer {
namespace {

namespace fs = std::filesystem;
using platform::wide;
using Kind = PathQuestion::Kind;

/// COM on this thread, as dialogs need it.
class Apartment {
public:
    Apartment() = default;
    Apartment(const Apartment&) = delete;
    Apartment& operator=(const Apartment&) = delete;
    ~Apartment() {
        if (entered_) {
            CoUninitialize();
        }
    }

private:
    bool entered_ =
        SUCCEEDED(CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE));
};

/// To save, each extension is a type of its own. To open, they make one, beside that of all files.
void set_types(IFileDialog& dialog, const PathQuestion& question) {
    std::vector<std::pair<std::wstring, std::wstring>> types;
    if (question.kind == Kind::new_file) {
        for (const std::string& extension : question.extensions) {
            std::wstring name = wide(extension.substr(1));
            types.emplace_back(CharUpperW(name.data()), wide('*' + extension));
        }
        dialog.SetDefaultExtension(wide(question.extensions.front().substr(1)).c_str());
    } else {
        std::string patterns;
        for (const std::string& extension : question.extensions) {
            patterns += (patterns.empty() ? "*" : ";*") + extension;
        }
        types = {{L"Known files", wide(patterns)}, {L"All files", L"*.*"}};
    }
    std::vector<COMDLG_FILTERSPEC> views;
    views.reserve(types.size());
    for (const auto& [name, patterns] : types) {
        views.push_back({name.c_str(), patterns.c_str()});
    }
    dialog.SetFileTypes(views.size(), views.data());
}

void begin_at(IFileDialog& dialog, fs::path path) {
    ComPtr<IShellItem> folder;
    if (SUCCEEDED(SHCreateItemFromParsingName(path.make_preferred().parent_path().c_str(), nullptr,
                                              IID_PPV_ARGS(&folder)))) {
        dialog.SetFolder(folder.Get());
    }
    dialog.SetFileName(path.filename().c_str());
}

HWND handle_of(SDL_Window* window) {
    SDL_SysWMinfo info{};
    SDL_VERSION(&info.version);
    return SDL_GetWindowWMInfo(window, &info) == SDL_TRUE ? info.info.win.window : nullptr;
}

} // namespace

std::optional<std::string> ask_system(SDL_Window* owner, const PathQuestion& question) {
    const Apartment apartment;
    ComPtr<IFileDialog> dialog;
    FILEOPENDIALOGOPTIONS options = 0;
    if (FAILED(CoCreateInstance(question.kind == Kind::new_file ? CLSID_FileSaveDialog
                                                                : CLSID_FileOpenDialog,
                                nullptr, CLSCTX_INPROC_SERVER, IID_PPV_ARGS(&dialog))) ||
        FAILED(dialog->GetOptions(&options))) {
        return std::nullopt;
    }
    // Paths from the command line must go on meaning the same, so the current folder stays.
    dialog->SetOptions(options | FOS_FORCEFILESYSTEM | FOS_NOCHANGEDIR |
                       (question.kind == Kind::folder     ? FOS_PICKFOLDERS
                        : question.kind == Kind::new_file ? FOS_OVERWRITEPROMPT
                                                          : FOS_FILEMUSTEXIST));
    dialog->SetTitle(wide(question.title).c_str());
    if (!question.extensions.empty()) {
        set_types(*dialog.Get(), question);
    }
    begin_at(*dialog.Get(), core::path_of(question.path));

    const HRESULT shown = dialog->Show(handle_of(owner));
    if (shown == HRESULT_FROM_WIN32(ERROR_CANCELLED)) {
        return "";
    }
    ComPtr<IShellItem> chosen;
    wchar_t* path = nullptr;
    if (FAILED(shown) || FAILED(dialog->GetResult(&chosen)) ||
        FAILED(chosen->GetDisplayName(SIGDN_FILESYSPATH, &path))) {
        return std::nullopt;
    }
    return core::text_of(take_path(path));
}

} // namespace diorama::viewer
