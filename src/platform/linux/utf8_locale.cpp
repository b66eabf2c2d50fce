#include "platform/utf8_locale.hpp"

#include <clocale>

namespace diorama::platform {
namespace {

/// Null where the system has none, and `uselocale` then changes nothing.
locale_t utf8() {
    static auto* const locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    return locale;
}

} // namespace

Utf8Locale::Utf8Locale() : previous_{uselocale(utf8())} {}

Utf8Locale::~Utf8Locale() {
    uselocale(static_cast<locale_t>(previous_));
}

} // namespace diorama::platform
