// One block with codes of its own, as RFC 1951 has it.
#include "image/run_deflate.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <queue>

namespace diorama::image {
namespace {

constexpr std::size_t symbol_count = 286;
constexpr std::size_t end_of_block = 256;
constexpr std::size_t longest_run = 258;
constexpr unsigned longest_code = 14; ///< So that four fit in one write.
constexpr std::size_t word = sizeof(std::uint64_t);

struct Code {
    std::uint32_t bits = 0; ///< In the order in which they are written.
    std::uint32_t length = 0;
};
using Counts = std::array<std::uint64_t, symbol_count>;
using Codes = std::array<Code, symbol_count>;

struct Run {
    std::size_t start;
    std::size_t length;
};

std::uint64_t word_at(const std::uint8_t* bytes) {
    std::uint64_t value = 0;
    std::memcpy(&value, bytes, word);
    return value;
}

/// Where the bytes repeat those a pixel before them. They are tried a word at a time.
std::vector<Run> runs_in(core::ByteView data, std::size_t pixel_size) {
    const auto differing = [&](std::size_t at) {
        return word_at(&data[at]) ^ word_at(&data[at - pixel_size]);
    };
    std::vector<Run> runs;
    for (std::size_t at = pixel_size, taken = at; at + word <= data.size();) {
        if (differing(at) != 0) {
            at += word;
            continue;
        }
        std::size_t start = at;
        while (start > taken && at - start < word &&
               data[start - 1] == data[start - 1 - pixel_size]) {
            --start;
        }
        while (at - start < longest_run && at + word <= data.size() && differing(at) == 0) {
            at += word;
        }
        at += at + word <= data.size() ? std::countr_zero(differing(at)) / 8 : 0;
        taken = at = std::min(at, start + longest_run);
        runs.push_back({start, at - start});
    }
    return runs;
}

/// The symbol of a run's length, and the further bits that go with it.
std::pair<std::size_t, Code> length_code(std::size_t length) {
    const auto beyond = static_cast<std::uint32_t>(length - 3);
    const std::uint32_t extra = std::max<std::uint32_t>(std::bit_width(beyond), 3) - 3;
    return length == longest_run
               ? std::pair{symbol_count - 1, Code{}}
               : std::pair{end_of_block + 1 + std::size_t{4} * extra + (beyond >> extra),
                           Code{beyond & ((1U << extra) - 1), extra}};
}

std::uint32_t reversed(std::uint32_t bits, std::uint32_t length) {
    std::uint32_t result = 0;
    for (std::uint32_t i = 0; i < length; ++i) {
        result |= ((bits >> i) & 1) << (length - 1 - i);
    }
    return result;
}

/// Huffman's. Rare symbols count as more common until no code is too long.
Codes codes_for(const Counts& counts, std::uint64_t least = 1) {
    using Tree = std::pair<std::uint64_t, std::size_t>; // Its weight and its root.
    std::priority_queue<Tree, std::vector<Tree>, std::greater<>> trees;
    for (std::size_t symbol = 0; symbol < symbol_count; ++symbol) {
        if (counts[symbol] > 0) {
            trees.emplace(std::max(counts[symbol], least), symbol);
        }
    }
    std::array<std::size_t, 2 * symbol_count> parents{};
    for (std::size_t joined = symbol_count; trees.size() > 1; ++joined) {
        std::uint64_t weight = 0;
        for (int branch = 0; branch < 2; ++branch, trees.pop()) {
            weight += trees.top().first;
            parents[trees.top().second] = joined;
        }
        trees.emplace(weight, joined);
    }
    Codes codes{};
    for (std::size_t symbol = 0; symbol < symbol_count; ++symbol) {
        for (std::size_t node = parents[symbol]; node != 0; node = parents[node]) {
            ++codes[symbol].length;
        }
        if (codes[symbol].length > longest_code) {
            return codes_for(counts, std::max(2 * least, trees.top().first >> longest_code));
        }
    }
    for (std::uint32_t length = 1, next = 0; length <= longest_code; ++length, next *= 2) {
        for (Code& code : codes) {
            code.bits = code.length == length ? reversed(next++, length) : code.bits;
        }
    }
    return codes;
}

/// It writes whole words, so its buffer needs one to spare.
struct BitWriter {
    std::uint8_t* next;
    std::uint64_t bits = 0;
    std::uint32_t count = 0;

    /// At most 56 bits may be added between two flushes.
    void add(Code code) {
        bits |= std::uint64_t{code.bits} << count;
        count += code.length;
    }
    void flush() {
        std::memcpy(next, &bits, word);
        next += count / 8;
        bits >>= count / 8 * 8;
        count %= 8;
    }
    void write(Code code) {
        add(code);
        flush();
    }
};

/// Every length is stored in four bits. The one distance is a pixel, and its code is a zero bit.
void write_header(BitWriter& out, const Codes& codes, std::uint32_t pixel_size) {
    constexpr std::uint32_t length_symbols = 19; // Those of the first three repeat, and are unused.
    out.write({0x0178, 16});                     // zlib's own header.
    out.write({0b101, 3});                       // The last block, with codes of its own.
    out.write({symbol_count - end_of_block - 1, 5});
    out.write({pixel_size - 1, 5});
    out.write({length_symbols - 4, 4});
    for (std::uint32_t i = 0; i < length_symbols; ++i) {
        out.write({i < 3 ? 0U : 4U, 3});
    }
    for (const Code& code : codes) {
        out.write({reversed(code.length, 4), 4});
    }
    for (std::uint32_t distance = 1; distance <= pixel_size; ++distance) {
        out.write({reversed(distance == pixel_size ? 1 : 0, 4), 4});
    }
}

void write_literals(BitWriter& writer, const Codes& codes, core::ByteView literals) {
    BitWriter out = writer; // Its writes could alias the original, which would then stay in memory.
    for (; literals.size() >= 4; literals = literals.subspan(4)) {
        out.add(codes[literals[0]]);
        out.add(codes[literals[1]]);
        out.add(codes[literals[2]]);
        out.write(codes[literals[3]]);
    }
    for (const std::uint8_t literal : literals) {
        out.write(codes[literal]);
    }
    writer = out;
}

} // namespace

core::Bytes deflate_runs(core::ByteView data, std::size_t pixel_size) {
    const std::vector<Run> runs = runs_in(data, pixel_size);
    const auto walk = [&](const auto& on_literals, const auto& on_run) {
        std::size_t at = 0;
        for (const auto& [start, length] : runs) {
            on_literals(data.subspan(at, start - at));
            on_run(length_code(length));
            at = start + length;
        }
        on_literals(data.subspan(at));
    };

    // Neighbours are often equal, and two tables keep one count from waiting for the last.
    Counts counts{};
    Counts others{};
    walk(
        [&](core::ByteView literals) {
            for (; literals.size() >= 2; literals = literals.subspan(2)) {
                ++counts[literals[0]];
                ++others[literals[1]];
            }
            std::ranges::for_each(literals, [&](std::uint8_t literal) { ++counts[literal]; });
        },
        [&](const auto& run) { ++counts[run.first]; });
    std::ranges::transform(counts, others, counts.begin(), std::plus{});
    ++counts[end_of_block];
    ++counts[0]; // A code needs two symbols.
    const Codes codes = codes_for(counts);

    constexpr std::size_t header_room = 256;
    std::size_t bits = 6 * runs.size();
    for (std::size_t symbol = 0; symbol < symbol_count; ++symbol) {
        bits += counts[symbol] * codes[symbol].length;
    }
    core::Bytes packed(header_room + bits / 8);
    BitWriter out{packed.data()};
    write_header(out, codes, static_cast<std::uint32_t>(pixel_size));
    walk([&](core::ByteView literals) { write_literals(out, codes, literals); },
         [&](const auto& run) {
             out.add(codes[run.first]);
             out.write({run.second.bits, run.second.length + 1});
         });
    out.write(codes[end_of_block]);
    out.write({0, (8 - out.count) % 8});
    const std::uint32_t checksum = libdeflate_adler32(1, data.data(), data.size());
    for (int shift = 24; shift >= 0; shift -= 8) {
        out.write({(checksum >> shift) & 0xFF, 8});
    }
    packed.resize(out.next - packed.data());
    return packed;
}

} // namespace diorama::image
