#include "output/portable_name.hpp"

#include "core/diagnostics.hpp"
#include "core/listing.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "platform/disk.hpp"
#include "vfs/path.hpp"

#include <fmt/core.h>

namespace diorama::output {
namespace {

#ifdef _WIN32
constexpr bool names_must_be_portable = true;
#else
constexpr bool names_must_be_portable = false;
#endif

/// Windows takes these for devices, with any extension and with spaces before that.
bool is_device(std::string_view name) {
    std::string stem = core::lower_case(name.substr(0, name.find('.')));
    stem.erase(stem.find_last_not_of(' ') + 1);
    return core::is_among(stem, "con prn aux nul conin$ conout$") ||
           (stem.size() > 3 && core::is_among(stem.substr(0, 3), "com lpt") &&
            core::is_among(stem.substr(3), "1 2 3 4 5 6 7 8 9 \u00B9 \u00B2 \u00B3"));
}

/// One that every system can hold, and takes for a file of that very name.
std::string safe_part(std::string name) {
    constexpr std::size_t longest = 240; // Of 255 bytes, the rest is room for a number.
    constexpr std::size_t longest_extension = 16;
    if (name.size() > longest) {
        const std::string_view extension = vfs::extension_of(name);
        const std::size_t kept = extension.size() <= longest_extension ? extension.size() : 0;
        std::size_t end = longest - kept;
        while ((name[end] & 0xC0) == 0x80) { // Within a letter of UTF-8.
            --end;
        }
        name.erase(end, name.size() - kept - end);
    }
    return portable_name(std::move(name));
}

} // namespace

std::string portable_name(std::string name) {
    for (char& letter : name) {
        const bool is_control = static_cast<unsigned char>(letter) < ' ' || letter == '\x7F';
        if (is_control || std::string_view{R"(<>:"|?*/\)"}.find(letter) != std::string_view::npos) {
            letter = '_';
        }
    }
    if (name.ends_with('.') || name.ends_with(' ')) {
        name.back() = '_';
    }
    return is_device(name) ? '_' + name : name;
}

Result<> check_name(const std::filesystem::path& path) {
    if (!names_must_be_portable) {
        return {};
    }
    // The prefix of a literal path is no name.
    const std::string text = core::text_of(path);
    for (std::filesystem::path up = core::path_of(text.substr(text.starts_with("//?/") ? 4 : 0));
         up.has_relative_path() && !platform::is_folder(up); up = up.parent_path()) {
        const std::string name = core::text_of(up.filename());
        if (name != "." && name != ".." && portable_name(name) != name) {
            return core::caller_error(
                "output-name", core::text_of(path),
                fmt::format("Windows forbids or reserves the name \"{}\"", core::printable(name)),
                fmt::format("choose another, such as \"{}\"", portable_name(name)));
        }
    }
    return {};
}

std::string portable_path(std::string_view name) {
    const std::string clean = vfs::clean(core::to_utf8(name)).text;
    std::string path;
    for (std::size_t start = 0; start < clean.size();) {
        const std::size_t end = std::min(clean.find('/', start), clean.size());
        path.append(start == 0 ? "" : "/").append(safe_part(clean.substr(start, end - start)));
        start = end + 1;
    }
    return path.empty() ? "_" : path;
}

std::filesystem::path below(const std::filesystem::path& folder, std::string_view name) {
    const std::filesystem::path path = core::path_of(name);
    return folder / (path.has_root_path() ? core::path_of(portable_path(name)) : path);
}

} // namespace diorama::output
