#include "platform/terminal.hpp"

#include "core/code_page.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "platform/disk.hpp"
#include "platform/windows/system.hpp"

#include <io.h>

#include <algorithm>
#include <array>

namespace diorama::platform {
namespace {

using Paths = std::vector<std::string>;

/// Null for a file or a pipe.
HANDLE console_of(std::FILE* stream, DWORD& mode) {
    const int descriptor = _fileno(stream);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the C library hands it over as a number.
    HANDLE handle = descriptor < 0 ? nullptr : reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));
    return GetConsoleMode(handle, &mode) != 0 ? handle : nullptr;
}

/// Windows' own matching also looks at short names, by which *.mdx takes Imp.mdx_old.
bool matches(std::wstring_view name, std::wstring_view pattern) {
    std::size_t at = 0;
    std::size_t after_star = 0;
    std::size_t star_took = 0;
    for (std::size_t i = 0; i < name.size();) {
        if (at < pattern.size() && pattern[at] == L'*') {
            after_star = ++at;
            star_took = i;
        } else if (at < pattern.size() && (pattern[at] == L'?' || pattern[at] == name[i])) {
            ++at;
            ++i;
        } else if (after_star != 0) {
            at = after_star;
            i = ++star_took;
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of(L'*', at) == std::wstring_view::npos;
}

/// `start` is a folder as it was typed, with its last slash. Only a dot matches a leading dot.
void add_matches(const std::string& start, std::string_view pattern, Paths& found) {
    const std::wstring folded = wide(core::fold_case(pattern));
    for (const auto& [name, type] : list_folder(core::path_of(start + '.')).entries) {
        if ((!name.starts_with('.') || pattern.starts_with('.')) &&
            matches(wide(core::fold_case(name)), folded)) {
            found.push_back(start + name);
        }
    }
}

} // namespace

bool is_terminal(std::FILE* stream) {
    DWORD mode = 0;
    HANDLE console = console_of(stream, mode);
    return console != nullptr &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

void write_text(std::FILE* stream, std::string_view text) {
    DWORD mode = 0;
    if (HANDLE console = console_of(stream, mode)) {
        const std::wstring letters = wide(text);
        DWORD written = 0;
        WriteConsoleW(console, letters.data(), static_cast<DWORD>(letters.size()), &written,
                      nullptr);
        return;
    }
    std::fwrite(text.data(), 1, text.size(), stream);
    // This C library would hold back what goes to a pipe or a file.
    if (stream == stderr) {
        std::fflush(stream);
    }
}

bool is_console_its_own() {
    DWORD mode = 0;
    std::array<DWORD, 2> users{};
    return console_of(stdin, mode) != nullptr && console_of(stderr, mode) != nullptr &&
           GetConsoleProcessList(users.data(), users.size()) == 1;
}

Paths expand_wildcards(const std::string& word) {
    Paths found{""};
    for (std::string_view rest = word; !rest.empty();) {
        // A part of the path, or the slash after it.
        const std::string_view part =
            rest.substr(0, std::max<std::size_t>(rest.find_first_of("/\\"), 1));
        rest.remove_prefix(part.size());
        Paths longer;
        for (const std::string& start : found) {
            // The mark in \\?\ is no wildcard.
            if (part.find_first_of("*?") == std::string_view::npos || start == R"(\\)") {
                longer.push_back(start + std::string{part});
            } else {
                add_matches(start, part, longer);
            }
        }
        found = std::move(longer);
    }
    std::erase_if(found,
                  [](const std::string& path) { return !platform::exists(core::path_of(path)); });
    std::ranges::sort(found);
    return found.empty() ? Paths{word} : found;
}

} // namespace diorama::platform
