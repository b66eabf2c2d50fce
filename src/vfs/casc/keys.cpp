#include "vfs/casc/keys.hpp"

#include "core/diagnostics.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace diorama::vfs::casc {
namespace {

using State = std::array<std::uint32_t, 3>;

void mix(State& state) {
    std::size_t round = 0;
    for (const int rotation : {4, 6, 8, 16, 19, 4}) {
        std::uint32_t& x = state[round % 3];
        std::uint32_t& z = state[(round + 2) % 3];
        x = (x - z) ^ std::rotl(z, rotation);
        z += state[++round % 3];
    }
}

void finish(State& state) {
    std::size_t round = 0;
    for (const int rotation : {14, 11, 25, 16, 4, 14, 24}) {
        std::uint32_t& x = state[(round + 2) % 3];
        const std::uint32_t y = state[++round % 3];
        x = (x ^ y) - std::rotl(y, rotation);
    }
}

} // namespace

std::optional<Md5> parse_key(std::string_view text) {
    Md5 key;
    if (text.size() != 2 * key.size()) {
        return std::nullopt;
    }
    for (std::size_t i = 0; i < key.size(); ++i) {
        const char* digits = &text[2 * i];
        if (std::from_chars(digits, digits + 2, key[i], 16).ptr != digits + 2) {
            return std::nullopt;
        }
    }
    return key;
}

EncodedKey shortened(const Md5& key) {
    return core::ByteReader{key}.read<EncodedKey>();
}

std::string to_hex(core::ByteView key) {
    return fmt::format("{:02x}", fmt::join(key, ""));
}

Hashes lookup3(core::ByteView bytes, Hashes seeds) {
    const std::uint32_t start = 0xDEADBEEF + static_cast<std::uint32_t>(bytes.size()) + seeds.first;
    State state{start, start, start + seeds.second};
    while (!bytes.empty()) {
        State block{};
        const std::size_t size = std::min(bytes.size(), sizeof block);
        std::memcpy(block.data(), bytes.data(), size);
        std::ranges::transform(state, block, state.begin(), std::plus{});
        bytes = bytes.subspan(size);
        if (bytes.empty()) {
            finish(state);
        } else {
            mix(state);
        }
    }
    return {state[2], state[1]};
}

std::uint64_t name_hash(std::string_view path) {
    std::string name = core::upper_case(path);
    std::ranges::replace(name, '/', '\\');
    const Hashes hashes = lookup3(core::as_bytes(name));
    return std::uint64_t{hashes.first} << 32 | hashes.second;
}

Diagnostic damaged(std::string_view name, std::string cause) {
    return core::error("casc-damaged", {name}, std::move(cause),
                       "let the game's launcher finish its update, or scan and repair the game");
}

Diagnostic unsupported(std::string_view name, std::string cause) {
    return core::error("casc-unsupported", {name}, std::move(cause),
                       "extract the files with a tool such as CascView, and pass them as --data");
}

} // namespace diorama::vfs::casc
