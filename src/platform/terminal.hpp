// The terminal or console that a program was started from.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

namespace diorama::platform {

/// Whether a person reads the stream, on a screen that obeys escape sequences.
bool is_terminal(std::FILE* stream);

/// Writes UTF-8, which a console shows whatever its code page. `std::ferror` tells of a failure.
void write_text(std::FILE* stream, std::string_view text);

/// Whether the console was opened for this program alone, as by a double click, and so closes with
/// it.
bool is_console_its_own();

/// The paths that a word with `*` or `?` stands for, in order, on a system whose shells leave that
/// to the program. Otherwise, and when nothing matches, it is the word itself.
std::vector<std::string> expand_wildcards(const std::string& word);

} // namespace diorama::platform
