// Long lists of names, cut short for a message.
#pragma once

#include "core/text.hpp"

namespace diorama::core {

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
