// A hash whose values never change, so that files can hold them.
#pragma once

#include <cstdint>
#include <string_view>

namespace diorama::core {

/// FNV-1a, of 64 bits.
constexpr std::uint64_t stable_hash(std::string_view bytes) {
    std::uint64_t hash = 0xCBF29CE484222325;
    for (const char byte : bytes) {
        hash = (hash ^ static_cast<std::uint8_t>(byte)) * 0x100000001B3;
    }
    return hash;
}

} // namespace diorama::core
