// Game paths: any slash, any case, any code page, and never a way out of a layer.
#pragma once

#include <string>
#include <string_view>

namespace diorama::vfs {

struct CleanPath {
    /// Names joined by '/', none of them empty, "." or "..". Empty when too long to name a file.
    std::string text;
    /// The path began at a drive or climbed above its start; `text` is what came after.
    bool escaped = false;
    std::size_t climbs = 0; ///< How many folders above its start.
};

CleanPath clean(std::string_view path);

/// The form in which clean paths are compared: UTF-8, with its case folded and its accents
/// composed. It may differ from the path in length.
std::string fold(std::string_view path);

/// Of a clean path: up to and with its last '/', or empty.
std::string_view folder_of(std::string_view path);
std::string_view file_name_of(std::string_view path);
/// With its dot, or empty.
std::string_view extension_of(std::string_view path);

} // namespace diorama::vfs
