// What each code of `check` means: how bad it is, why it matters, and how to mend it.
#pragma once

#include <span>
#include <string_view>

namespace diorama::inspect {

/// An error stops a file from loading, or crashes the game. What is severe shows wrongly.
enum class Grade { unused, warning, severe, error };
const char* to_string(Grade grade);

struct Meaning {
    std::string_view code;
    Grade grade = Grade::warning;
    std::string_view why;
    std::string_view mend;
    bool fixable = false; ///< By `--fix`.
};

std::span<const Meaning> catalogue();
/// Null for a code that is not in it.
const Meaning* meaning_of(std::string_view code);

} // namespace diorama::inspect
