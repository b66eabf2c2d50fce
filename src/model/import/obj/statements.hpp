// The lines of an OBJ or MTL file.
#pragma once

#include "vfs/file_system.hpp"

#include <functional>

namespace diorama::importing::obj {

struct Statement {
    int line = 0;
    std::string keyword;   ///< In lower case.
    std::string_view rest; ///< Trimmed.
};

/// In any encoding and with any line ends. A backslash continues a line, and comments are passed
/// over. It stops when `visit` answers false.
void for_each_statement(const vfs::File& file, const std::function<bool(const Statement&)>& visit);

/// The words before any comment.
std::vector<std::string_view> words_of(std::string_view text);

/// The numbers at the start of the text, which may have decimal commas. It stops at the first word
/// that is not a finite number.
std::vector<std::string> numbers_in(std::string_view text);

std::string_view unquoted(std::string_view name);

} // namespace diorama::importing::obj
