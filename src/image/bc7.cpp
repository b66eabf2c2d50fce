// The modes, partitions and weights are those of BPTC in the Khronos Data Format Specification.
#include "image/bc7.hpp"

namespace diorama::image {
namespace {

/// Each end of a line may have one more bit, below those of all its channels.
enum class LowBit { none, per_end, per_subset };

/// All but the subsets are widths in bits.
struct Mode {
    unsigned subsets, partition, rotation, selector, colour, alpha;
    LowBit low_bit;
    unsigned index, second_index;
};

// clang-format off
constexpr auto modes = std::to_array<Mode>({
    {3, 4, 0, 0, 4, 0, LowBit::per_end,    3, 0},
    {2, 6, 0, 0, 6, 0, LowBit::per_subset, 3, 0},
    {3, 6, 0, 0, 5, 0, LowBit::none,       2, 0},
    {2, 6, 0, 0, 7, 0, LowBit::per_end,    2, 0},
    {1, 0, 2, 1, 5, 6, LowBit::none,       2, 3},
    {1, 0, 2, 0, 7, 8, LowBit::none,       2, 2},
    {1, 0, 0, 0, 7, 7, LowBit::per_end,    4, 0},
    {2, 6, 0, 0, 5, 5, LowBit::per_end,    2, 0},
});

/// The subset of each pixel, from the lowest bits: one bit each here, and two in the next table.
constexpr std::array<std::uint16_t, 64> halves{
    0xCCCC, 0x8888, 0xEEEE, 0xECC8, 0xC880, 0xFEEC, 0xFEC8, 0xEC80,
    0xC800, 0xFFEC, 0xFE80, 0xE800, 0xFFE8, 0xFF00, 0xFFF0, 0xF000,
    0xF710, 0x008E, 0x7100, 0x08CE, 0x008C, 0x7310, 0x3100, 0x8CCE,
    0x088C, 0x3110, 0x6666, 0x366C, 0x17E8, 0x0FF0, 0x718E, 0x399C,
    0xAAAA, 0xF0F0, 0x5A5A, 0x33CC, 0x3C3C, 0x55AA, 0x9696, 0xA55A,
    0x73CE, 0x13C8, 0x324C, 0x3BDC, 0x6996, 0xC33C, 0x9966, 0x0660,
    0x0272, 0x04E4, 0x4E40, 0x2720, 0xC936, 0x936C, 0x39C6, 0x639C,
    0x9336, 0x9CC6, 0x817E, 0xE718, 0xCCF0, 0x0FCC, 0x7744, 0xEE22};

constexpr std::array<std::uint32_t, 64> thirds{
    0xAA685050, 0x6A5A5040, 0x5A5A4200, 0x5450A0A8, 0xA5A50000, 0xA0A05050, 0x5555A0A0, 0x5A5A5050,
    0xAA550000, 0xAA555500, 0xAAAA5500, 0x90909090, 0x94949494, 0xA4A4A4A4, 0xA9A59450, 0x2A0A4250,
    0xA5945040, 0x0A425054, 0xA5A5A500, 0x55A0A0A0, 0xA8A85454, 0x6A6A4040, 0xA4A45000, 0x1A1A0500,
    0x0050A4A4, 0xAAA59090, 0x14696914, 0x69691400, 0xA08585A0, 0xAA821414, 0x50A4A450, 0x6A5A0200,
    0xA9A58000, 0x5090A0A8, 0xA8A09050, 0x24242424, 0x00AA5500, 0x24924924, 0x24499224, 0x50A50A50,
    0x500AA550, 0xAAAA4444, 0x66660000, 0xA5A0A5A0, 0x50A050A0, 0x69286928, 0x44AAAA44, 0x66666600,
    0xAA444444, 0x54A854A8, 0x95809580, 0x96969600, 0xA85454A8, 0x80959580, 0xAA141414, 0x96960000,
    0xAAAA1414, 0xA05050A0, 0xA0A5A5A0, 0x96000000, 0x40804080, 0xA9A8A9A8, 0xAAAAAA44, 0x2A4A5254};

/// The anchor of each subset after the first, by partition, as one hexadecimal digit.
constexpr std::string_view second_half_anchors =
    "FFFFFFFFFFFFFFFF" "F282288F28228822" "FF6828FF28222FF6" "6268FF22FFFFF22F";
constexpr std::string_view second_third_anchors =
    "33FF83FF88666533" "338F336A588685FF" "8F356A8FF3F5FFFF" "3F55585A5A8DFC33";
constexpr std::string_view last_third_anchors =
    "F883FF38FFFFFFF8" "F8F3F8F83F6AFFA8" "F3FAA89A6F8F3668" "F3FFFFFFFFFF3FF8";
// clang-format on

/// From the lowest bit of the block up.
class Bits {
public:
    Bits(std::uint64_t low, std::uint64_t high) : low_{low}, high_{high} {}

    /// At most eight.
    unsigned take(unsigned count) {
        const auto taken = static_cast<unsigned>(low_) & ((1U << count) - 1);
        low_ = low_ >> count | high_ << 1 << (63 - count);
        high_ >>= count;
        return taken;
    }

private:
    std::uint64_t low_;
    std::uint64_t high_;
};

/// Two for each subset.
using Ends = std::array<std::array<unsigned, channels>, 6>;

Ends read_ends(Bits& bits, const Mode& mode) {
    Ends ends{};
    const std::size_t count = 2 * mode.subsets;
    const std::array widths{mode.colour, mode.colour, mode.colour, mode.alpha};
    for (std::size_t channel = 0; channel < channels; ++channel) {
        for (std::size_t end = 0; end < count; ++end) {
            ends[end][channel] = bits.take(widths[channel]);
        }
    }
    const unsigned extra = mode.low_bit == LowBit::none ? 0 : 1;
    unsigned low_bit = 0;
    for (std::size_t end = 0; end < count; ++end) {
        if (mode.low_bit != LowBit::per_subset || end % 2 == 0) {
            low_bit = bits.take(extra);
        }
        for (std::size_t channel = 0; channel < channels; ++channel) {
            const unsigned width = widths[channel] + extra;
            const unsigned high = (ends[end][channel] << extra | low_bit) << (8 - width);
            ends[end][channel] = widths[channel] == 0 ? opaque : high | high >> width;
        }
    }
    return ends;
}

/// A bit for each pixel whose index is stored without its top bit.
unsigned anchors_of(const Mode& mode, unsigned partition) {
    const auto bit = [&](std::string_view digits) {
        const char digit = digits[partition];
        return 1U << (digit <= '9' ? digit - '0' : digit - 'A' + 10);
    };
    return 1 | (mode.subsets == 2   ? bit(second_half_anchors)
                : mode.subsets == 3 ? bit(second_third_anchors) | bit(last_third_anchors)
                                    : 0);
}

constexpr unsigned full_weight = 64;
using Weights = std::array<unsigned, std::tuple_size_v<Block>>;

/// How far each pixel lies along its line.
template <unsigned Width>
Weights read_weights(Bits& bits, unsigned anchors) {
    constexpr unsigned steps = (1U << Width) - 1;
    Weights weights{};
    for (std::size_t i = 0; i < weights.size(); ++i) {
        weights[i] = (bits.take(Width - (anchors >> i & 1)) * full_weight + steps / 2) / steps;
    }
    return weights;
}

Weights read_weights(Bits& bits, unsigned width, unsigned anchors) {
    return width == 2   ? read_weights<2>(bits, anchors)
           : width == 3 ? read_weights<3>(bits, anchors)
                        : read_weights<4>(bits, anchors);
}

} // namespace

Block decode_bc7(std::uint64_t low, std::uint64_t high) {
    Block block{};
    const auto number = static_cast<unsigned>(std::countr_zero(low));
    if (number >= modes.size()) {
        return block;
    }
    const Mode& mode = modes[number];
    Bits bits{low, high};
    bits.take(number + 1);
    const unsigned partition = bits.take(mode.partition);
    const unsigned rotation = bits.take(mode.rotation);
    const bool swaps_indices = bits.take(mode.selector) != 0;
    const Ends ends = read_ends(bits, mode);
    const unsigned anchors = anchors_of(mode, partition);
    const Weights first = read_weights(bits, mode.index, anchors);
    const Weights second =
        mode.second_index == 0 ? first : read_weights(bits, mode.second_index, anchors);

    for (std::size_t i = 0; i < block.size(); ++i) {
        const std::size_t subset = mode.subsets == 2   ? halves[partition] >> i & 1
                                   : mode.subsets == 3 ? thirds[partition] >> 2 * i & 3
                                                       : 0;
        for (std::size_t channel = 0; channel < channels; ++channel) {
            const unsigned weight =
                ((channel == alpha_channel) == swaps_indices ? first : second)[i];
            block[i][channel] = static_cast<std::uint8_t>(
                (ends[2 * subset][channel] * (full_weight - weight) +
                 ends[2 * subset + 1][channel] * weight + full_weight / 2) /
                full_weight);
        }
        if (rotation != 0) {
            std::swap(block[i][rotation - 1], block[i][alpha_channel]);
        }
    }
    return block;
}

} // namespace diorama::image
