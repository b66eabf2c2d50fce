// Sizes that are worked out from a file's numbers, which in a browser must fit 32 bits.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace diorama::core {

/// What does not fit becomes the largest size, which no buffer has, and so does not wrap around to
/// one that looks sound.
constexpr std::size_t to_size(std::uint64_t number) {
    return static_cast<std::size_t>(std::min<std::uint64_t>(number, SIZE_MAX));
}

constexpr std::size_t size_product(std::uint64_t one, std::uint64_t other) {
    std::size_t product = 0;
    return __builtin_mul_overflow(one, other, &product) ? SIZE_MAX : product;
}

} // namespace diorama::core
