// The code page in which old tools wrote names and text, and the comparing of names in any script.
#pragma once

#include "diorama/result.hpp"

#include <string>
#include <string_view>

namespace diorama::core {

class CodePage {
public:
    /// Windows-1252, for when the user names none.
    CodePage() = default;

    /// By a name such as "gbk" or "cp1251". It must hold ASCII, as paths and keywords need.
    static Result<CodePage> named(std::string_view name);

    bool is_given() const { return !converter_.empty(); }
    /// The one that Windows uses beside it for the names in a ZIP: cp866 for cp1251.
    CodePage for_dos() const;

    /// The text itself when it is UTF-8, and otherwise what `decode` gives.
    std::string to_utf8(std::string_view text) const;
    /// To UTF-8, with a replacement character for bytes that mean nothing.
    std::string decode(std::string_view bytes) const;
    /// From UTF-8, with a replacement for characters that it lacks.
    std::string encode(std::string_view text) const;

private:
    explicit CodePage(std::string converter) : converter_{std::move(converter)} {}
    const char* converter() const { return is_given() ? converter_.c_str() : "windows-1252"; }

    std::string converter_;
};

bool is_ascii(std::string_view text);
bool is_utf8(std::string_view text);

/// Of UTF-8. Two texts give the same when they differ only by case or by how their accents are
/// composed, as the names of one file do between Windows and macOS.
std::string fold_case(std::string_view text);

} // namespace diorama::core
