// For a C library that gives text in the encoding of the current locale.
#pragma once

namespace diorama::platform {

/// While it lives, that encoding is UTF-8 on this thread.
class Utf8Locale {
public:
    Utf8Locale();
    ~Utf8Locale();
    Utf8Locale(const Utf8Locale&) = delete;
    Utf8Locale& operator=(const Utf8Locale&) = delete;

private:
    void* previous_;
};

} // namespace diorama::platform
