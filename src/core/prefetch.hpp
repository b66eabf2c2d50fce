// Asks for memory ahead of its use. A large crowd does not fit in the cache.
#pragma once

#include <cstddef>

namespace diorama::core {

/// Only a hint: the bytes need not exist.
inline void prefetch(const void* start, std::size_t bytes = 1) {
    constexpr std::size_t line = 64;
    for (std::size_t at = 0; at < bytes; at += line) {
        __builtin_prefetch(static_cast<const char*>(start) + at);
    }
}

} // namespace diorama::core
