// Holding COM's objects and texts.
#pragma once

#include <objbase.h>
#include <wrl/client.h>

#include <filesystem>
#include <memory>

namespace diorama::viewer {

using Microsoft::WRL::ComPtr;

/// A path that COM has allocated, which this frees. Null gives an empty one.
inline std::filesystem::path take_path(wchar_t* text) {
    const std::unique_ptr<wchar_t, decltype(&CoTaskMemFree)> owner{text, CoTaskMemFree};
    return text != nullptr ? text : L"";
}

} // namespace diorama::viewer
