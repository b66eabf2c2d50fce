#include "core/paths.hpp"

#include "core/text.hpp"

#include <unicode/unistr.h>

#include <algorithm>

namespace diorama::core {

using std::filesystem::path;

#ifdef _WIN32

namespace {

/// Such as "c:" or "//server/share", in lower case. Empty for a path that names neither.
std::string drive_of(const path& path) {
    const std::string text = lower_case(text_of(path));
    const bool is_share = text.starts_with("//");
    return text.substr(0, is_share ? text.find('/', text.find('/', 2) + 1)
                                   : path.root_name().native().size());
}

} // namespace

// The standard library's conversions throw at half of a surrogate pair, which a name may hold.
path path_of(std::string_view text) {
    const icu::UnicodeString wide = icu::UnicodeString::fromUTF8(to_utf8(text));
    return std::wstring{wide.getBuffer(), wide.getBuffer() + wide.length()};
}

std::string text_of(const path& path) {
    const std::wstring& wide = path.native();
    std::string text;
    icu::UnicodeString{wide.data(), static_cast<std::int32_t>(wide.size())}.toUTF8String(text);
    std::ranges::replace(text, '\\', '/');
    return text;
}

path normal(const path& path) {
    const bool is_share = text_of(path).starts_with("//");
    return is_share ? L'\\' + path.lexically_normal().native() : path.lexically_normal().native();
}

#else

namespace {

std::string drive_of(const path& /*path*/) {
    return {};
}

} // namespace

path path_of(std::string_view text) {
    return text;
}

std::string text_of(const path& path) {
    return path.native();
}

path normal(const path& path) {
    return path.lexically_normal();
}

#endif

path relative(const path& path, const std::filesystem::path& folder) {
    const auto way = path.lexically_relative(folder);
    return way.empty() || drive_of(path) != drive_of(folder) ? path : way;
}

path resolved(const path& way, const path& folder) {
    return normal(drive_of(way).empty() ? folder / way : way);
}

} // namespace diorama::core
