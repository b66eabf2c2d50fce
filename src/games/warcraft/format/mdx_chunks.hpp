// Finding the chunks of an MDX file, even where their sizes are wrong.
#pragma once

#include "core/bytes.hpp"

namespace diorama::warcraft::mdx {

constexpr std::size_t chunk_header_size = 8;

struct ChunkSpan {
    core::Tag tag{};
    std::size_t offset = 0; ///< Of the tag.
    std::uint32_t stated_size = 0;
    core::ByteView payload; ///< Up to the next real chunk or the file's end, if the size is wrong.

    core::ByteReader reader() const { return core::ByteReader{payload, start()}; }
    std::size_t start() const { return offset + chunk_header_size; }
    std::size_t end() const { return start() + payload.size(); }
};

bool is_known_chunk(core::Tag tag);

/// Whether the bytes are the start of a chunk whose header or payload is incomplete.
bool is_cut_off_chunk(core::ByteView bytes);

/// The chunks that follow the file's first four bytes. Whatever follows the last is no chunk.
std::vector<ChunkSpan> find_chunks(core::ByteView file);

} // namespace diorama::warcraft::mdx
