#include "platform/windows/registry.hpp"

#include <array>

namespace diorama::platform {

std::wstring registry_text(HKEY root, const std::wstring& key, const wchar_t* value) {
    std::array<wchar_t, 4096> text{};
    DWORD bytes = sizeof text;
    const LSTATUS status =
        RegGetValueW(root, key.c_str(), value, RRF_RT_REG_SZ, nullptr, text.data(), &bytes);
    return status == ERROR_SUCCESS ? text.data() : L"";
}

std::vector<std::wstring> registry_keys(HKEY root, const std::wstring& key) {
    std::vector<std::wstring> names;
    HKEY opened = nullptr;
    if (RegOpenKeyExW(root, key.c_str(), 0, KEY_READ, &opened) == ERROR_SUCCESS) {
        std::array<wchar_t, 256> name{}; // No name is longer.
        while (RegEnumKeyW(opened, static_cast<DWORD>(names.size()), name.data(), name.size()) ==
               ERROR_SUCCESS) {
            names.emplace_back(name.data());
        }
        RegCloseKey(opened);
    }
    return names;
}

} // namespace diorama::platform
