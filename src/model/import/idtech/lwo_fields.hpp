// The big-endian fields and chunks that a LightWave object is made of.
#pragma once

#include "core/bytes.hpp"
#include "core/math.hpp"

namespace diorama::importing::idtech::lwo {

/// A read past the end yields zeros, and fails for good.
class Fields {
public:
    explicit Fields(core::ByteReader bytes) : bytes_{bytes} {}

    bool failed() const { return bytes_.failed(); }
    std::size_t offset() const { return bytes_.offset(); }
    std::size_t remaining() const { return bytes_.remaining(); }

    void skip(std::size_t count) { bytes_.take(count); }
    core::Tag tag() { return bytes_.read<core::Tag>(); }

    std::uint32_t integer(std::size_t size) {
        std::uint32_t value = 0;
        for (const std::uint8_t byte : bytes_.take(size)) {
            value = value << 8 | byte;
        }
        return value;
    }

    /// Two bytes, or a byte of all ones and then three.
    std::uint32_t index() {
        return bytes_.peek<std::uint8_t>() == 0xFF ? integer(4) & 0xFFFFFF : integer(2);
    }

    /// Zero for what is not finite.
    float number() {
        const auto value = std::bit_cast<float>(integer(4));
        return std::isfinite(value) ? value : 0;
    }

    glm::vec3 vector() { return {number(), number(), number()}; }

    /// It ends with a zero, and is padded to an even size.
    std::string_view text() {
        const std::string_view rest = core::as_text(core::ByteReader{bytes_}.take(remaining()));
        const std::string_view found = rest.substr(0, rest.find('\0'));
        skip(std::min((found.size() + 2) / 2 * 2, rest.size()));
        return found;
    }

    /// The body of a chunk whose tag has been read, and whose size takes `size_bytes`. It has
    /// failed already when it is cut off.
    Fields body(std::size_t size_bytes) {
        const std::size_t size = integer(size_bytes);
        const Fields section{bytes_.section(size)};
        skip(std::min(size % 2, remaining()));
        return section;
    }

private:
    core::ByteReader bytes_;
};

} // namespace diorama::importing::idtech::lwo
