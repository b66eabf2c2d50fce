// Reading the registry.
#pragma once

#include "platform/windows/system.hpp"

#include <vector>

namespace diorama::platform {

/// Empty when there is no such text.
std::wstring registry_text(HKEY root, const std::wstring& key, const wchar_t* value);
std::vector<std::wstring> registry_keys(HKEY root, const std::wstring& key);

} // namespace diorama::platform
