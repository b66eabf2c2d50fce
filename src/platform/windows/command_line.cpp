#include "platform/windows/command_line.hpp"

#include "platform/windows/system.hpp"

#include <shellapi.h>

#include <optional>

namespace diorama::platform {
namespace {

/// Backslashes are doubled only where a quote follows. A quote before a space stands outside the
/// others, where it cannot be taken for the end of a folder's name.
std::string in_quotes(std::string_view word) {
    std::string text = "\"";
    std::size_t backslashes = 0;
    for (; !word.empty(); word.remove_prefix(1)) {
        if (word.front() == '"') {
            text.append(backslashes, '\\').append(word.starts_with("\" ") ? R"("\"")" : R"(\")");
        } else {
            text += word.front();
        }
        backslashes = word.front() == '\\' ? backslashes + 1 : 0;
    }
    return text.append(backslashes, '\\') + '"';
}

/// Doubles the last backslash of each quoted path. A path holds no quote.
std::string with_folders_closed(std::string_view line) {
    std::string text;
    std::optional<std::size_t> opened;
    std::size_t backslashes = 0;
    for (std::size_t i = 0; i < line.size(); text += line[i++]) {
        if (line[i] == '"' && backslashes % 2 == 0) {
            opened = opened ? std::nullopt : std::optional{i + 1};
        } else if (line[i] == '"' && backslashes == 1 && opened) {
            const std::string_view word = line.substr(*opened, i - 1 - *opened);
            const bool is_path = word.find('"') == std::string_view::npos;
            if (is_path && (i + 1 == line.size() || line[i + 1] == ' ')) {
                text += '\\';
                opened.reset();
            }
        }
        backslashes = line[i] == '\\' ? backslashes + 1 : 0;
    }
    return text;
}

} // namespace

std::string join_words(std::span<const std::string> words) {
    std::string line;
    for (const std::string& word : words) {
        const bool is_plain = !word.empty() && word.find_first_of(" \t\n\"") == std::string::npos;
        line.append(line.empty() ? "" : " ").append(is_plain ? word : in_quotes(word));
    }
    return line;
}

std::vector<std::string> split_words(std::string_view line) {
    int count = 0;
    wchar_t** given = CommandLineToArgvW(wide(with_folders_closed(line)).c_str(), &count);
    std::vector<std::string> words;
    for (const wchar_t* word : std::span{given, static_cast<std::size_t>(count)}) {
        words.push_back(narrow(word));
    }
    LocalFree(static_cast<void*>(given));
    return words;
}

} // namespace diorama::platform
