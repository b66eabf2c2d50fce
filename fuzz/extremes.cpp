// A mutator for libFuzzer. Random bytes seldom make a number absurd and leave its file readable, so
// half of the time this puts extreme values in place of a few numbers.
#include "core/bytes.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <random>

namespace {

using Random = std::minstd_rand;

constexpr auto spelled = std::to_array<std::string_view>(
    {"0",          "-1",     "1",          "2",
     "255",        "256",    "32767",      "-32768",
     "65535",      "999999", "2147483647", "-2147483648",
     "4294967295", "1e9",    "-1e9",       "1e20",
     "3e38",       "-3e38",  "1e-38",      "1e999",
     "0.0000001",  "nan",    "inf",        "300000000000000000000000000000000000000"});

/// Integers at their bounds; then NaN, both infinities, and the largest and smallest floats.
constexpr auto stored = std::to_array<std::uint32_t>(
    {0,          1,          2,          0xFF,       0x7FFF,     0xFFFF,     0x10000,    0x7FFFFFFF,
     0x80000000, 0xFFFFFFFF, 0x7FC00000, 0x7F800000, 0xFF800000, 0x7F7FFFFF, 0xFF7FFFFF, 0x00800000,
     0x60AD78EC, 0x4E6E6B28, 0xBF800000, 0x7FF00000, 0x7FEFFFFF, 0x7FF80000});

void spoil_text(std::string& text, Random& random) {
    const std::size_t digit = text.find_first_of("0123456789", random() % text.size());
    if (digit != std::string::npos) {
        constexpr const char* of_numbers = "0123456789.-";
        const std::size_t start = text.find_last_not_of(of_numbers, digit) + 1;
        text.replace(start, text.find_first_not_of(of_numbers, digit) - start,
                     spelled[random() % spelled.size()]);
    }
}

void spoil_binary(std::string& bytes, Random& random) {
    const std::uint32_t value = stored[random() % stored.size()];
    const std::size_t alignment = random() % 3 == 0 ? 1 : 4;
    std::memcpy(&bytes[random() % (bytes.size() - 3) / alignment * alignment], &value,
                sizeof value);
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
    Random random{seed};
    if (size < sizeof(std::uint32_t) || random() % 2 == 0) {
        return LLVMFuzzerMutate(data, size, most);
    }
    std::string input{diorama::core::as_text({data, size})};
    const bool is_text = std::ranges::count(input, '\0') * 50 < std::ssize(input);
    for (auto left = 1 + random() % 4; left > 0; --left) {
        (is_text ? spoil_text : spoil_binary)(input, random);
    }
    size = std::min(input.size(), most);
    std::memcpy(data, input.data(), size);
    return size;
}
// NOLINTEND(readability-identifier-naming)
