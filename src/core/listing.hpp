// Lists as text: of words to look among, and of names that are cut short for a message.
#pragma once

#include "core/text.hpp"

#include <algorithm>

namespace diorama::core {

/// `words` has spaces between them.
inline bool is_among(std::string_view word, std::string_view words) {
    return std::ranges::count(split(words, " "), word) > 0;
}

/// Such as "a, b, c and 2 more", in UTF-8.
std::string some_of(const auto& names, std::size_t most) {
    std::string text;
    std::size_t shown = 0;
    for (auto name = names.begin(); name != names.end() && shown < most; ++name) {
        text += (shown++ == 0 ? "" : ", ") + to_utf8(*name);
    }
    return shown == names.size() ? text
                                 : text + " and " + std::to_string(names.size() - shown) + " more";
}

} // namespace diorama::core
