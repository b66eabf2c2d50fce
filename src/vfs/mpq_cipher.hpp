// The hash of MPQ names, and the cipher of tables and members.
#pragma once

#include "core/bytes.hpp"

namespace diorama::vfs {

/// Each name has four hashes, for four uses.
enum class MpqHash { slot, first_check, second_check, key };
/// It ignores the case of ASCII letters, and tells the two slashes apart.
std::uint32_t mpq_hash(std::string_view name, MpqHash use);

/// In place. Bytes past the last whole word are stored plain.
void mpq_decrypt(std::span<std::uint8_t> bytes, std::uint32_t key);
void mpq_encrypt(std::span<std::uint8_t> bytes, std::uint32_t key);

/// Every key that decrypts the word `stored`, at the start of some data, to `plain`.
std::vector<std::uint32_t> mpq_keys_for(std::uint32_t stored, std::uint32_t plain);

} // namespace diorama::vfs
