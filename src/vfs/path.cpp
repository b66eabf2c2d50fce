#include "vfs/path.hpp"

#include "core/code_page.hpp"
#include "core/text.hpp"

#include <algorithm>

namespace diorama::vfs {

CleanPath clean(std::string_view path) {
    constexpr std::size_t longest_path = std::size_t{3} * 1023; // A byte may be three in UTF-8.
    CleanPath result;
    if (path.size() > longest_path || path.find('\0') != std::string_view::npos) {
        return result;
    }
    if (path.size() > 2 && path[1] == ':' && (path[2] == '/' || path[2] == '\\')) {
        result.escaped = true;
        path.remove_prefix(2);
    }
    std::string& text = result.text;
    while (!path.empty()) {
        const std::string_view name = path.substr(0, path.find_first_of("/\\"));
        path.remove_prefix(std::min(name.size() + 1, path.size()));
        if (name == "..") {
            result.escaped = result.escaped || text.empty();
            result.climbs += text.empty() ? 1 : 0;
            text.resize(std::max<std::size_t>(folder_of(text).size(), 1) - 1);
        } else if (!name.empty() && name != ".") {
            text.append(text.empty() ? "" : "/").append(name);
        }
    }
    return result;
}

std::string fold(std::string_view path) {
    return core::is_ascii(path) ? core::lower_case(path) : core::fold_case(core::to_utf8(path));
}

std::string_view folder_of(std::string_view path) {
    return path.substr(0, path.rfind('/') + 1);
}

std::string_view file_name_of(std::string_view path) {
    return path.substr(folder_of(path).size());
}

std::string_view extension_of(std::string_view path) {
    const std::string_view name = file_name_of(path);
    return name.substr(std::min(name.rfind('.'), name.size()));
}

} // namespace diorama::vfs
