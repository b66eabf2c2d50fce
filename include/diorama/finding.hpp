// What `check_files` can find wrong with a file.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace diorama {

/// An error stops a file from loading, or crashes the game. What is severe shows wrongly.
enum class Grade { unused, warning, severe, error };

/// One kind of fault. Its text is static.
struct FindingCode {
    std::string_view code; ///< Stable, such as "no-death".
    Grade grade = Grade::warning;
    std::string_view why;  ///< What it leads to.
    std::string_view mend; ///< What to do about it.
    bool fixable = false;  ///< Whether `CheckOptions::fix` repairs it.
};

/// The part of a file that a finding is about.
struct Subject {
    enum class Kind { file, line, offset, sequence, node, mesh, material, group, portal, record };
    Kind kind = Kind::file;
    std::string_view noun; ///< The format's own word, such as "bone" or "geoset". It is static.
    std::size_t index = 0; ///< Among those with this noun; or the line, or the offset in bytes.
    std::string name;      ///< UTF-8, and empty when it has none.
    std::string detail;    ///< What of it is meant, such as its track "Rotation". It may be empty.

    bool operator==(const Subject&) const = default;
};

/// Its text is UTF-8.
struct Finding {
    const FindingCode* code = nullptr; ///< Never null.
    std::string file;
    Subject subject;
    std::string message;
};

const char* to_string(Grade grade);
/// Such as `bone "Head", Rotation` or `line 12`. It is empty for the whole file.
std::string to_string(const Subject& subject);
/// Those of every game in this build.
std::span<const FindingCode> finding_codes();

} // namespace diorama
