// An MPQ's header and the entries of its two tables, as they are stored.
#pragma once

#include "vfs/mpq_cipher.hpp"

namespace diorama::vfs::mpq {

constexpr std::uint32_t free_slot = 0xFFFF'FFFF;
constexpr std::uint32_t exists_flag = 0x8000'0000;

struct Header {
    core::Tag magic;
    std::uint32_t header_size, archive_size;
    std::uint16_t version, sector_shift;
    std::uint32_t hash_offset, block_offset, hash_count, block_count;
};

struct HashEntry {
    std::uint32_t first_check, second_check;
    std::uint16_t locale;
    std::uint8_t platform, unused;
    std::uint32_t block;
};

struct BlockEntry {
    std::uint32_t offset, packed_size, size, flags;
};

/// Both check hashes of a name, as one number.
inline std::uint64_t checks_of(std::uint32_t first, std::uint32_t second) {
    return std::uint64_t{first} << 32 | second;
}

inline std::uint64_t checks_of(std::string_view name) {
    return checks_of(mpq_hash(name, MpqHash::first_check), mpq_hash(name, MpqHash::second_check));
}

} // namespace diorama::vfs::mpq
