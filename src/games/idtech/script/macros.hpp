// Macros: their definitions, and their expansion as in C.
#pragma once

#include "games/idtech/script/words.hpp"

#include <map>

namespace diorama::idtech::script {

struct Macro {
    bool takes_arguments = false;
    std::vector<std::string> parameters;
    Words body;
    bool is_stock = false; ///< It gives way where a script declares something of its name.
};

using Macros = std::map<std::string, Macro, std::less<>>;

/// Reads the rest of a #define line. A macro that is there is replaced.
void define(Cursor& line, Macros& macros);

/// The words of a macro's body take the position of its use.
Words expand(Words words, const Macros& macros, Findings& findings);

} // namespace diorama::idtech::script
