// The limits by name, for options and messages.
#pragma once

#include "diorama/diagnostic.hpp"
#include "diorama/limits.hpp"

#include <span>
#include <string_view>

namespace diorama::core {

struct NamedLimit {
    std::string_view name;
    std::size_t Limits::* field;
};

std::span<const NamedLimit> named_limits();

/// The error for `found` of something in `file`, where `limits.*field` is the most allowed.
Diagnostic over_limit(std::string_view file, const Limits& limits, std::size_t Limits::* field,
                      std::size_t found);

} // namespace diorama::core
