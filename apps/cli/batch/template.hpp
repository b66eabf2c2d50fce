// The files in gallery/, and filling in those that are HTML.
#pragma once

#include "core/json.hpp"

namespace diorama::batch {

/// The name must be that of one of them.
std::string_view page_file(std::string_view name);

/// HTML with these tags of Mustache's: {{name}}, {{#name}}…{{/name}} for each of a list or if there
/// is anything, {{^name}}…{{/name}} if there is nothing, {{.}} for the item itself, and {{>file}}
/// for another page file. There is no tag for unescaped text, so every value shows as plain text.
class Template {
public:
    /// The text is the program's own, and must outlive it.
    explicit Template(std::string_view text);

    std::string fill(const Json& values) const;

private:
    struct Part {
        char kind = 0; ///< The sign of its tag, '=' for a value, or none for plain text.
        std::string text;
        std::vector<Part> parts;
    };

    static void parse(std::string_view& text, std::vector<Part>& parts);
    static void fill(const std::vector<Part>& parts, std::vector<const Json*>& scopes,
                     std::string& page);

    std::vector<Part> parts_;
};

} // namespace diorama::batch
