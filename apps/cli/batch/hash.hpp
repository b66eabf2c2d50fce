// Digests of settings, of answers from the disk, and of outputs. Journals store them.
#pragma once

#include "vfs/md5.hpp"

#include <fmt/format.h>

#include <cstdint>
#include <string>

namespace diorama::batch {

/// FNV-1a. It tells change from no change; it is no defence against a forger.
class Hash {
public:
    /// For a text that comes in pieces.
    Hash& append(std::string_view bytes) {
        for (const char c : bytes) {
            mix(static_cast<std::uint8_t>(c));
        }
        return *this;
    }

    /// With a mark at its end, so that "ab", "c" differs from "a", "bc".
    Hash& add(std::string_view text) {
        append(text).mix(0x100);
        return *this;
    }

    template <class T>
        requires std::is_arithmetic_v<T>
    Hash& add(T number) {
        return add(fmt::format("{}", number));
    }

    Hash& add_all(const auto&... values) {
        (add(values), ...);
        return *this;
    }

    /// Sixteen hexadecimal digits.
    std::string text() const { return fmt::format("{:016x}", value_); }

private:
    void mix(std::uint64_t symbol) { value_ = (value_ ^ symbol) * 0x100000001B3; }

    std::uint64_t value_ = 0xCBF29CE484222325;
};

constexpr std::size_t fingerprint_digits = 32;

/// For a name that uploads share. Nobody can make other bytes that have the fingerprint of a given
/// file, so no upload can take the place of another's.
inline std::string fingerprint_of(core::ByteView bytes) {
    return fmt::format("{:02x}", fmt::join(vfs::md5_of(bytes), ""));
}

inline bool is_fingerprint(std::string_view text) {
    return text.size() == fingerprint_digits &&
           text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

} // namespace diorama::batch
