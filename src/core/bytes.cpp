#include "core/bytes.hpp"

#include <fmt/core.h>

#include <array>

namespace diorama::core {

std::string_view as_text(ByteView bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

ByteView as_bytes(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

std::string to_string(Tag value) {
    std::string text;
    for (const std::uint8_t byte : std::bit_cast<std::array<std::uint8_t, 4>>(value)) {
        const bool prints = byte >= ' ' && byte <= '~';
        text += prints ? std::string(1, static_cast<char>(byte)) : fmt::format("\\x{:02X}", byte);
    }
    return text;
}

ByteReader ByteReader::section(std::size_t count) {
    const std::size_t start = offset();
    ByteReader part{take(count), start};
    part.failed_ = failed_;
    return part;
}

void ByteWriter::write_bytes(ByteView bytes) {
    bytes_.insert(bytes_.end(), bytes.begin(), bytes.end());
}

} // namespace diorama::core
