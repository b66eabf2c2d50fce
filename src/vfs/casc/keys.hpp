// The keys and hashes by which CASC finds things, and what all its tables are read with.
#pragma once

#include "diorama/result.hpp"
#include "vfs/md5.hpp"

namespace diorama::vfs::casc {

/// The MD5 of a file.
using ContentKey = Md5;
/// The start of the hash of a file as it is stored, which is all that an index keeps.
using EncodedKey = std::array<std::uint8_t, 9>;

/// From 32 hex digits.
std::optional<Md5> parse_key(std::string_view text);
EncodedKey shortened(const Md5& key);
std::string to_hex(core::ByteView key);

struct Hashes {
    std::uint32_t first = 0;
    std::uint32_t second = 0;
};

/// Bob Jenkins' `hashlittle2`.
Hashes lookup3(core::ByteView bytes, Hashes seeds = {});

/// What World of Warcraft's root keeps of a path, in any case and with either slash.
std::uint64_t name_hash(std::string_view path);

/// The next `width` bytes as a big-endian number; 0 when the reader fails.
inline std::uint64_t read_big(core::ByteReader& reader, std::size_t width) {
    std::uint64_t value = 0;
    for (const std::uint8_t byte : reader.take(width)) {
        value = value << 8 | byte;
    }
    return value;
}

/// These two are the errors for a part of a storage.
Diagnostic damaged(std::string_view name, std::string cause);
Diagnostic unsupported(std::string_view name, std::string cause);

} // namespace diorama::vfs::casc
