#include "platform/program_folders.hpp"

#include "core/text.hpp"
#include "platform/disk.hpp"
#include "platform/process.hpp"
#include "platform/windows/registry.hpp"

#include <array>

namespace diorama::platform {
namespace {

using std::filesystem::path;
using Paths = std::vector<path>;

constexpr auto folders_of_a_drive = std::to_array<std::wstring_view>(
    {L"Program Files (x86)", L"Program Files", L"Games", L"", L"Battle.net", L"Blizzard",
     L"Blizzard Games", L"Games\\Battle.net", L"Games\\Blizzard"});

/// Only the machine's own disks, since to ask an empty drive or a share that is gone takes long.
Paths fixed_drives() {
    Paths drives;
    for (wchar_t letter = L'C'; letter <= L'Z'; ++letter) {
        if (const std::wstring root{letter, L':', L'\\'};
            GetDriveTypeW(root.c_str()) == DRIVE_FIXED) {
            drives.emplace_back(root);
        }
    }
    return drives;
}

/// Installers write them with and without quotes and a last backslash.
void add_folder(std::wstring text, Paths& folders) {
    std::erase(text, L'"');
    if (const path folder = text; folder.has_root_directory()) {
        folders.push_back(folder.has_filename() ? folder : folder.parent_path());
    }
}

} // namespace

Paths program_folders() {
    Paths folders;
    for (const char* name : {"ProgramFiles(x86)", "ProgramFiles"}) {
        add_folder(wide(environment(name).value_or("")), folders);
    }
    Paths drives = fixed_drives();
    add_folder(wide(environment("USERPROFILE").value_or("")), drives);
    for (const path& drive : drives) {
        for (const std::wstring_view name : folders_of_a_drive) {
            folders.push_back(name.empty() ? drive : drive / name);
        }
    }
    std::erase_if(folders, [](const path& folder) { return !is_folder(folder); });
    return folders;
}

Paths registered_folders(std::string_view program) {
    const std::array<std::pair<HKEY, std::wstring>, 3> places{
        {{HKEY_LOCAL_MACHINE, LR"(Software\WOW6432Node\)"},
         {HKEY_LOCAL_MACHINE, LR"(Software\)"},
         {HKEY_CURRENT_USER, LR"(Software\)"}}};
    Paths folders;
    // The list of installed programs comes first, since an uninstaller leaves the other keys
    // behind.
    for (const auto& [root, software] : places) {
        const std::wstring installed = software + LR"(Microsoft\Windows\CurrentVersion\Uninstall\)";
        for (const std::wstring& name : registry_keys(root, installed)) {
            if (core::starts_ignoring_case(narrow(name), program)) {
                add_folder(registry_text(root, installed + name, L"InstallLocation"), folders);
            }
        }
    }
    for (const auto& [root, software] : places) {
        for (const std::wstring& maker : registry_keys(root, software)) {
            const std::wstring key =
                std::wstring{software}.append(maker).append(L"\\") + wide(program);
            add_folder(registry_text(root, key, L"InstallPath"), folders);
        }
    }
    return folders;
}

} // namespace diorama::platform
