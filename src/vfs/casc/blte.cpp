#include "vfs/casc/blte.hpp"

#include "core/diagnostics.hpp"
#include "core/sizes.hpp"
#include "core/try.hpp"

#include <fmt/core.h>
#include <libdeflate.h>

#include <algorithm>

namespace diorama::vfs::casc {
namespace {

constexpr std::size_t signature_size = 8; ///< With the size of the header.
constexpr std::uint64_t greatest_deflate_ratio = 1'032;

enum Mode : char { plain = 'N', zlib = 'Z', encrypted = 'E', nested = 'F', lz4 = '4' };

/// `size` becomes that of the result.
libdeflate_result inflate(core::ByteView packed, std::span<std::uint8_t> into, std::size_t& size) {
    const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater{
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor};
    if (!inflater) {
        throw std::bad_alloc{};
    }
    std::uint8_t nowhere = 0;
    return libdeflate_zlib_decompress(inflater.get(), packed.data(), packed.size(),
                                      into.empty() ? &nowhere : into.data(), into.size(), &size);
}

Diagnostic encryption_error(std::string_view name, core::ByteView body) {
    core::ByteReader reader{body};
    reader.take(1); // The length of the key's name.
    return core::error(
        "file-encrypted", {name},
        fmt::format("it is encrypted with the key {:016X}", reader.read<std::uint64_t>()),
        "the game hides unreleased content this way, and Diorama has no keys");
}

} // namespace

Result<Blte> Blte::open(SourceFile data, std::uint64_t offset, std::uint64_t size, std::string name,
                        std::uint64_t largest) {
    Blte blte{std::move(data), std::move(name)};
    if (offset + size > blte.data_.size() || size < signature_size) {
        return blte.damage(offset, "is cut off");
    }
    const Result<core::Bytes> start = blte.data_.read(offset, signature_size);
    DIORAMA_TRY(start);
    core::ByteReader reader{*start};
    if (reader.read<core::Tag>() != core::tag("BLTE")) {
        return blte.damage(offset, "does not start with BLTE");
    }
    const std::uint64_t header_size = read_big(reader, 4);
    DIORAMA_TRY(header_size > 0
                    ? blte.read_chunk_table(offset, size, header_size)
                    : blte.measure_lone_chunk({offset + signature_size,
                                               static_cast<std::uint32_t>(size - signature_size)},
                                              largest));
    if (blte.size_ > largest) {
        return blte.damage(offset, fmt::format("decodes to more than {} bytes", largest));
    }
    return blte;
}

Result<> Blte::read_chunk_table(std::uint64_t offset, std::uint64_t size,
                                std::uint64_t header_size) {
    constexpr std::uint8_t usual_table = 0x0F;
    constexpr std::uint8_t wide_table = 0x10; // With the MD5 of each decoded chunk too.
    const Result<core::Bytes> header =
        data_.read(offset, core::to_size(std::min(header_size, size)));
    DIORAMA_TRY(header);
    core::ByteReader reader{*header};
    reader.take(signature_size);
    const auto form = reader.read<std::uint8_t>();
    const std::uint64_t count = read_big(reader, 3);
    std::uint64_t end = header_size;
    while (chunks_.size() < count && !reader.failed()) {
        const Chunk chunk{offset + end, static_cast<std::uint32_t>(read_big(reader, 4)),
                          static_cast<std::uint32_t>(read_big(reader, 4)), reader.read<Md5>()};
        reader.take(form == wide_table ? sizeof(Md5) : 0);
        end += chunk.stored_size;
        if (end > size || chunk.size > chunk.stored_size * greatest_deflate_ratio) {
            return damage(offset, "has a chunk of an impossible size");
        }
        size_ += chunk.size;
        chunks_.push_back(chunk);
    }
    const bool is_sound =
        (form == usual_table || form == wide_table) && !reader.failed() && reader.remaining() == 0;
    return is_sound ? Result<>{} : damage(offset, "has a damaged table of chunks");
}

/// Without a table, only decoding tells the size.
Result<> Blte::measure_lone_chunk(Chunk chunk, std::uint64_t largest) {
    const Result<core::Bytes> bytes = stored(chunk);
    DIORAMA_TRY(bytes);
    const core::ByteView body = std::span{*bytes}.subspan(1);
    if (bytes->front() == encrypted) {
        return encryption_error(name_, body);
    }
    std::size_t size = body.size();
    for (std::uint64_t room = 4 * bytes->size(); bytes->front() == zlib; room *= 4) {
        core::Bytes trial(core::to_size(std::min(room, largest)));
        const libdeflate_result result = inflate(body, trial, size);
        if (result == LIBDEFLATE_SUCCESS) {
            break;
        }
        if (result != LIBDEFLATE_INSUFFICIENT_SPACE || room >= largest) {
            return damage(chunk.offset, "cannot be decompressed");
        }
    }
    size_ = size;
    chunk.size = static_cast<std::uint32_t>(size);
    chunks_.push_back(chunk);
    return {};
}

Result<core::Bytes> Blte::stored(const Chunk& chunk) const {
    return chunk.stored_size == 0 ? damage(chunk.offset, "has an empty chunk")
                                  : data_.read(chunk.offset, chunk.stored_size);
}

Result<> Blte::decode(const Chunk& chunk, std::span<std::uint8_t> into) const {
    const Result<core::Bytes> bytes = stored(chunk);
    DIORAMA_TRY(bytes);
    const core::ByteView body = std::span{*bytes}.subspan(1);
    switch (bytes->front()) {
    case plain:
        if (body.size() != into.size() ||
            (chunk.stored_md5 && md5_of(*bytes) != chunk.stored_md5)) {
            return damage(chunk.offset, "does not match its checksum");
        }
        std::ranges::copy(body, into.begin());
        return {};
    case zlib: // The stream has a checksum of its own.
        if (std::size_t size = 0; inflate(body, into, size) == LIBDEFLATE_SUCCESS) {
            std::ranges::fill(into.subspan(size), 0);
            return {};
        }
        return damage(chunk.offset, "cannot be decompressed");
    case encrypted:
        return encryption_error(name_, body);
    case nested:
    case lz4:
        return unsupported(
            name_,
            fmt::format("it has a chunk of the mode '{:c}', which is not read", bytes->front()));
    default:
        return damage(chunk.offset, "has a chunk of no known mode");
    }
}

Result<> Blte::append_to(core::Bytes& bytes) const {
    bytes.reserve(core::to_size(bytes.size() + size_));
    for (const Chunk& chunk : chunks_) {
        bytes.resize(bytes.size() + chunk.size);
        DIORAMA_TRY(decode(chunk, std::span{bytes}.last(chunk.size)));
    }
    return {};
}

Table Blte::as_table() && {
    std::vector<std::uint64_t> ends;
    ends.reserve(chunks_.size());
    for (const Chunk& chunk : chunks_) {
        ends.push_back((ends.empty() ? 0 : ends.back()) + chunk.size);
    }
    std::string name = name_;
    return std::make_unique<LazyBytes>(
        std::move(name), std::move(ends),
        [blte = std::move(*this)](std::size_t index, std::span<std::uint8_t> into) {
            return blte.decode(blte.chunks_[index], into);
        });
}

Diagnostic Blte::damage(std::uint64_t offset, std::string_view cause) const {
    return damaged(name_,
                   fmt::format("its data at offset {} of {} {}", offset, data_.name(), cause));
}

} // namespace diorama::vfs::casc
