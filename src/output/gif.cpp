#include "output/gif.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::output {
namespace {

enum Block : std::uint8_t { extension = 0x21, picture = 0x2C, graphic_control = 0xF9 };

void skip_colour_table(core::ByteReader& reader, std::uint8_t flags) {
    constexpr std::uint8_t has_table = 0x80;
    constexpr std::uint8_t size_bits = 0x07;
    if ((flags & has_table) != 0) {
        reader.take(std::size_t{3} << ((flags & size_bits) + 1));
    }
}

/// The offset of each frame's delay, a 16-bit count of hundredths of a second.
std::vector<std::size_t> delay_offsets(core::ByteView gif) {
    core::ByteReader reader{gif};
    reader.take(10); // The signature and the size.
    const auto screen_flags = reader.read<std::uint8_t>();
    reader.take(2);
    skip_colour_table(reader, screen_flags);
    std::vector<std::size_t> offsets;
    for (auto block = reader.read<std::uint8_t>(); block == extension || block == picture;
         block = reader.read<std::uint8_t>()) {
        if (block == picture) {
            reader.take(8); // The position and the size.
            skip_colour_table(reader, reader.read<std::uint8_t>());
            reader.take(1); // The size of a code.
        } else if (reader.read<std::uint8_t>() == graphic_control && reader.remaining() >= 4) {
            offsets.push_back(reader.offset() + 2);
        }
        while (!reader.take(reader.read<std::uint8_t>()).empty()) {
        }
    }
    return offsets;
}

} // namespace

void set_gif_duration(core::Bytes& gif, double seconds) {
    constexpr long shortest_delay = 2; // Browsers stretch anything shorter.
    constexpr long longest_delay = 0xFFFF;
    const std::vector<std::size_t> offsets = delay_offsets(gif);
    if (offsets.empty()) {
        return;
    }
    long left = std::lround(seconds * 100);
    for (const std::size_t offset : std::span{offsets}.first(offsets.size() - 1)) {
        left -= gif[offset] | gif[offset + 1] << 8;
    }
    const auto delay = static_cast<std::uint16_t>(std::clamp(left, shortest_delay, longest_delay));
    std::memcpy(&gif[offsets.back()], &delay, sizeof delay);
}

} // namespace diorama::output
