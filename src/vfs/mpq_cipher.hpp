// The cipher of MPQ tables and members.
#pragma once

#include "core/bytes.hpp"

namespace diorama::vfs {

/// In place. Bytes past the last whole word are stored plain.
void mpq_decrypt(std::span<std::uint8_t> bytes, std::uint32_t key);

/// Every key that decrypts the word `stored`, at the start of some data, to `plain`.
std::vector<std::uint32_t> mpq_keys_for(std::uint32_t stored, std::uint32_t plain);

} // namespace diorama::vfs
