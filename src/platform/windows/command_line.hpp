// Windows hands a program one line, and leaves the words to it.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace diorama::platform {

/// The line from which a program of the C library gets these words back.
std::string join_words(std::span<const std::string> words);

/// The words of a line, with the program's name first. A quoted path may end in a backslash, as
/// PowerShell completes a folder's name, where the C library would take that to escape the quote.
std::vector<std::string> split_words(std::string_view line);

} // namespace diorama::platform
