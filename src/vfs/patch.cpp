#include "vfs/patch.hpp"

#include "core/diagnostics.hpp"
#include "core/limits.hpp"
#include "core/sizes.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::vfs {
namespace {

constexpr core::Tag whole_file = core::tag("COPY");
constexpr core::Tag differences = core::tag("BSD0");

Diagnostic bad_patch(std::string_view name, std::string_view cause) {
    return core::error("archive-damaged", {name}, fmt::format("its patch {}", cause));
}

/// After a size, each byte is a count less one: of the bytes that follow it if its top bit is set,
/// and otherwise of zeros. Whatever is left at the end is zeros too.
core::Bytes expanded(core::ByteView packed, std::size_t size) {
    constexpr std::uint8_t literal = 0x80;
    core::Bytes bytes;
    core::ByteReader reader{packed};
    reader.take(sizeof(std::uint32_t));
    while (reader.remaining() > 0 && bytes.size() < size) {
        const auto head = reader.read<std::uint8_t>();
        const std::size_t count = head % literal + 1;
        if (head < literal) {
            bytes.resize(bytes.size() + count);
        } else {
            const core::ByteView run = reader.take(std::min(count, reader.remaining()));
            bytes.insert(bytes.end(), run.begin(), run.end());
        }
    }
    bytes.resize(size);
    return bytes;
}

/// Colin Percival's bsdiff, without its compression and with steps of 32-bit numbers.
std::optional<core::Bytes> with_differences(core::ByteView earlier, core::ByteView body,
                                            std::size_t size) {
    struct Step {
        std::uint32_t summed; ///< Bytes of the earlier file, each with a difference added.
        std::uint32_t fresh;  ///< Then bytes that are new.
        std::uint32_t skip;   ///< Then a move in the earlier file, as a sign and a magnitude.
    };
    constexpr std::uint32_t backwards = 0x80000000;
    core::ByteReader reader{body};
    const bool is_signed = core::as_text(reader.take(8)) == "BSDIFF40";
    const auto steps_size = reader.read<std::uint64_t>();
    const auto sums_size = reader.read<std::uint64_t>();
    if (!is_signed || reader.read<std::uint64_t>() != size) {
        return std::nullopt;
    }
    core::ByteReader steps = reader.section(core::to_size(steps_size));
    core::ByteReader sums = reader.section(core::to_size(sums_size));
    core::Bytes bytes;
    for (std::uint32_t from = 0; bytes.size() < size;) {
        const auto step = steps.read<Step>();
        for (const std::uint8_t difference : sums.take(step.summed)) {
            bytes.push_back(difference + (from < earlier.size() ? earlier[from] : 0));
            ++from;
        }
        const core::ByteView fresh = reader.take(step.fresh);
        if (steps.failed() || sums.failed() || reader.failed()) {
            return std::nullopt;
        }
        bytes.insert(bytes.end(), fresh.begin(), fresh.end());
        from += step.skip < backwards ? step.skip : backwards - step.skip;
    }
    return bytes;
}

} // namespace

Result<Patch> Patch::read(core::Bytes bytes, std::string name) {
    Patch patch;
    const Header& header = patch.header_ = core::ByteReader{bytes}.read<Header>();
    if (header.signature != core::tag("PTCH") || header.md5_signature != core::tag("MD5_") ||
        header.body_signature != core::tag("XFRM") || header.size < sizeof header) {
        return bad_patch(name, "has no sound header");
    }
    if (header.method != whole_file && header.method != differences) {
        return bad_patch(name, fmt::format("is of the kind \"{}\", which is not read",
                                           core::to_string(header.method)));
    }
    patch.bytes_ = std::move(bytes);
    patch.name_ = std::move(name);
    return patch;
}

bool Patch::needs_earlier() const {
    return header_.method == differences && header_.size_before > 0;
}

Result<core::Bytes> Patch::apply(core::ByteView earlier, const Limits& limits) const {
    constexpr std::uint32_t body_block_head = 12;
    const std::size_t body_size = header_.size - sizeof header_;
    if (const std::size_t size = std::max<std::size_t>(body_size, header_.size_after);
        size > limits.file_bytes) {
        return core::over_limit(name_, limits, &Limits::file_bytes, size);
    }
    const core::ByteView body = std::span{bytes_}.subspan(sizeof header_);
    std::optional<core::Bytes> bytes;
    if (header_.method == whole_file) {
        bytes.emplace(body.begin(), body.end());
        bytes->resize(std::min<std::size_t>(body.size(), header_.size_after));
    } else if (header_.body_block_size - body_block_head < body_size) {
        bytes = with_differences(earlier, expanded(body, body_size), header_.size_after);
    } else {
        bytes = with_differences(earlier, body, header_.size_after);
    }
    if (!bytes || bytes->size() != header_.size_after) {
        return bad_patch(name_, "is cut off or damaged");
    }
    if (!bytes->empty() && md5_of(*bytes) != header_.after) {
        return bad_patch(name_, "gives a file that does not match its checksum");
    }
    return *std::move(bytes);
}

} // namespace diorama::vfs
