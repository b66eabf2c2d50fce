// What declarations and function bodies both read: names, types and literals.
#pragma once

#include "games/idtech/script/program.hpp"

namespace diorama::idtech::script {

/// A name that is not a keyword.
std::string read_name(Cursor& words);
/// Names joined by "::".
std::string read_path(Cursor& words);

/// Reads nothing unless a type comes next. `scope` is the namespace that the words are in.
std::optional<Type> accept_type(Cursor& words, const Program& program, std::string_view scope);
/// Reads nothing unless a number, a vector or a string comes next, with any minus sign.
std::optional<Value> accept_literal(Cursor& words);

} // namespace diorama::idtech::script
