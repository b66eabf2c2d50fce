#include "vfs/mpq_cipher.hpp"

#include "core/text.hpp"

#include <array>

namespace diorama::vfs {
namespace {

constexpr std::uint32_t first_seed = 0xEEEE'EEEE;

/// A row for each kind of hash, and a last one for the cipher.
constexpr auto rows = [] {
    std::array<std::array<std::uint32_t, 256>, 5> table{};
    std::uint32_t seed = 0x0010'0001;
    for (std::size_t column = 0; column < table[0].size(); ++column) {
        for (auto& row : table) {
            for (int half = 0; half < 2; ++half) {
                seed = (seed * 125 + 3) % 0x2A'AAAB;
                row[column] = row[column] << 16 | (seed & 0xFFFF);
            }
        }
    }
    return table;
}();
constexpr const auto& cipher_row = rows.back();

void apply_cipher(std::span<std::uint8_t> bytes, std::uint32_t key, bool is_plain) {
    std::uint32_t seed = first_seed;
    for (std::uint32_t word = 0; bytes.size() >= sizeof word; bytes = bytes.subspan(sizeof word)) {
        std::memcpy(&word, bytes.data(), sizeof word);
        seed += cipher_row[key & 0xFF];
        const std::uint32_t changed = word ^ (key + seed);
        key = ((~key << 21) + 0x1111'1111) | key >> 11;
        seed += (is_plain ? word : changed) + (seed << 5) + 3;
        std::memcpy(bytes.data(), &changed, sizeof changed);
    }
}

} // namespace

std::uint32_t mpq_hash(std::string_view name, MpqHash use) {
    std::uint32_t hash = 0x7FED'7FED;
    std::uint32_t seed = first_seed;
    for (const unsigned char letter : core::upper_case(name)) {
        hash = rows[static_cast<std::size_t>(use)][letter] ^ (hash + seed);
        seed += letter + hash + (seed << 5) + 3;
    }
    return hash;
}

void mpq_decrypt(std::span<std::uint8_t> bytes, std::uint32_t key) {
    apply_cipher(bytes, key, false);
}

void mpq_encrypt(std::span<std::uint8_t> bytes, std::uint32_t key) {
    apply_cipher(bytes, key, true);
}

std::vector<std::uint32_t> mpq_keys_for(std::uint32_t stored, std::uint32_t plain) {
    std::vector<std::uint32_t> keys;
    for (std::uint32_t low_byte = 0; low_byte < cipher_row.size(); ++low_byte) {
        const std::uint32_t key = (stored ^ plain) - first_seed - cipher_row[low_byte];
        if ((key & 0xFF) == low_byte) {
            keys.push_back(key);
        }
    }
    return keys;
}

} // namespace diorama::vfs
