// Asks for memory ahead of its use. A large crowd does not fit in the cache.
#pragma once

#include <cstddef>
#include <cstdint>

namespace diorama::core {

/// Only a hint: the bytes need not exist.
inline void prefetch(const void* start, std::size_t bytes = 1) {
    constexpr std::size_t line = 64;
    for (std::size_t at = 0; at < bytes; at += line) {
        // Pointer arithmetic beyond an object, or on null, is undefined.
        const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(start) + at;
        __builtin_prefetch(reinterpret_cast<void*>(address)); // NOLINT(performance-no-int-to-ptr)
    }
}

} // namespace diorama::core
