// Errors and warnings, as data. The library never prints, exits or aborts.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace diorama {

enum class Severity { note, warning, error };

/// Who can mend an error.
enum class Blame {
    input,   ///< A file is missing or cannot be understood.
    caller,  ///< The request makes no sense: an unknown sequence, a stale handle.
    machine, ///< The disk, the driver or a program that is not installed.
};

struct Diagnostic {
    std::string code; ///< Stable and fit for comparing, such as "texture-missing".
    Severity severity = Severity::error;
    Blame blame = Blame::input;
    std::string file;                    ///< Empty when no file is concerned.
    std::optional<std::uint64_t> offset; ///< In bytes, for a binary file.
    std::optional<int> line;             ///< From 1, for a text file.
    std::optional<int> column;           ///< From 1, in bytes, where a line alone says too little.
    std::string message;                 ///< The cause.
    std::string advice;                  ///< What to do about it; may be empty.
};

const char* to_string(Severity severity);

/// One line for people: "Imp.mdx: offset 412: error: the cause; the advice [code]".
std::string to_string(const Diagnostic& diagnostic);

} // namespace diorama
