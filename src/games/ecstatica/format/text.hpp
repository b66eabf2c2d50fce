// What the reader and the writer of the text form agree on.
#pragma once

#include "games/ecstatica/format/fant.hpp"

namespace diorama::ecstatica::text {

constexpr std::string_view format_name = "fant-text";
constexpr int version = 1;

/// The key of a field, which is its place in the record when its class does not use it.
inline std::string key_of(const Field& field, std::size_t place) {
    constexpr std::array places{"index", "a", "b", "c"};
    return std::string{field.name.empty() ? places[place] : field.name};
}

} // namespace diorama::ecstatica::text
