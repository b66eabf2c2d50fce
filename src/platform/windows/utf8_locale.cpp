// This C library has no locale of UTF-8, so its callers ask for wide text instead.
#include "platform/utf8_locale.hpp"

namespace diorama::platform {

Utf8Locale::Utf8Locale() : previous_{nullptr} {}

Utf8Locale::~Utf8Locale() {} // A default one would make the linter ask for it in the header.

} // namespace diorama::platform
