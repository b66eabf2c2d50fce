// The languages that Blizzard's games are installed in.
#pragma once

#include "core/text.hpp"

#include <algorithm>
#include <array>

namespace diorama::vfs {

constexpr auto known_locales = std::to_array<std::string_view>(
    {"enUS", "enGB", "deDE", "esES", "esMX", "frFR", "itIT", "koKR", "plPL", "ptBR", "ptPT", "ruRU",
     "zhCN", "zhTW", "enCN", "enTW", "csCZ", "jaJP", "thTH"});

/// Its usual spelling, for a name in any case.
inline std::optional<std::string_view> known_locale(std::string_view name) {
    for (const std::string_view locale : known_locales) {
        if (core::equal_ignoring_case(locale, name)) {
            return locale;
        }
    }
    return std::nullopt;
}

/// The languages in which a file is sought, the best first: the one that is asked for, the one
/// that the game puts in its place, the installed one, and English. The first and third may be
/// empty.
inline std::vector<std::string> locales_to_try(std::string_view asked, std::string_view installed) {
    const std::string_view first = asked.empty() ? installed : asked;
    const std::string_view near = first == "enGB" ? "enUS" : first == "ptPT" ? "ptBR" : "";
    std::vector<std::string> locales;
    for (const std::string_view locale : {first, near, installed, known_locales.front()}) {
        if (!locale.empty() && std::ranges::count(locales, locale) == 0) {
            locales.emplace_back(locale);
        }
    }
    return locales;
}

} // namespace diorama::vfs
