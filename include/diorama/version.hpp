// The version of these headers. The build takes its own version from here.
#pragma once

#define DIORAMA_VERSION_MAJOR 0
#define DIORAMA_VERSION_MINOR 1
#define DIORAMA_VERSION_PATCH 0

/// For comparing in `#if`: 1.2.3 is 10203.
#define DIORAMA_VERSION                                                                            \
    (DIORAMA_VERSION_MAJOR * 10000 + DIORAMA_VERSION_MINOR * 100 + DIORAMA_VERSION_PATCH)

#define DIORAMA_TEXT_OF(major, minor, patch) #major "." #minor "." #patch
#define DIORAMA_EXPANDED_TEXT_OF(major, minor, patch) DIORAMA_TEXT_OF(major, minor, patch)
/// Such as "1.2.3".
#define DIORAMA_VERSION_TEXT                                                                       \
    DIORAMA_EXPANDED_TEXT_OF(DIORAMA_VERSION_MAJOR, DIORAMA_VERSION_MINOR, DIORAMA_VERSION_PATCH)
