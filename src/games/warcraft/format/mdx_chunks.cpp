#include "games/warcraft/format/mdx_chunks.hpp"

#include "games/warcraft/format/layout.hpp"

#include <algorithm>

namespace diorama::warcraft::mdx {
namespace {

/// Bounds the work spent on telling a run of unknown chunks from garbage.
constexpr int longest_unknown_run = 16;

struct Header {
    core::Tag tag{};
    std::uint32_t size = 0;
};

Header header_at(core::ByteView file, std::size_t offset) {
    return core::ByteReader{file.subspan(offset)}.read<Header>();
}

std::size_t stated_end(core::ByteView file, std::size_t offset) {
    return offset + chunk_header_size + header_at(file, offset).size;
}

/// Whether `offset` is the file's end or a known chunk, or unknown chunks lead from it to one.
bool is_boundary(core::ByteView file, std::size_t offset) {
    for (int run = 0; run <= longest_unknown_run && offset <= file.size(); ++run) {
        const core::Tag tag = header_at(file, offset).tag;
        if (offset == file.size() || is_known_chunk(tag)) {
            return true;
        }
        if (tag == core::Tag{}) {
            return false;
        }
        offset = stated_end(file, offset);
    }
    return false;
}

/// A name may spell a tag too, so a real chunk must also end where another starts.
std::optional<std::size_t> next_real_chunk(core::ByteView file, std::size_t offset) {
    for (; offset + chunk_header_size <= file.size(); ++offset) {
        if (is_known_chunk(header_at(file, offset).tag) &&
            is_boundary(file, stated_end(file, offset))) {
            return offset;
        }
    }
    return std::nullopt;
}

} // namespace

bool is_known_chunk(core::Tag tag) {
    static const Model any_model;
    bool known = tag == version_tag || tag == model_tag || std::ranges::count(opaque_tags, tag) > 0;
    for_each_list(any_model, [&](core::Tag list_tag, const auto&, std::uint32_t) {
        known = known || tag == list_tag;
    });
    return known;
}

bool is_cut_off_chunk(core::ByteView bytes) {
    const auto fits_a_tag = [](std::uint8_t c) { return (c >= 'A' && c <= 'Z') || c == '2'; };
    return !bytes.empty() && stated_end(bytes, 0) > bytes.size() &&
           std::ranges::all_of(bytes.first(std::min(bytes.size(), sizeof(core::Tag))), fits_a_tag);
}

std::vector<ChunkSpan> find_chunks(core::ByteView file) {
    std::vector<ChunkSpan> chunks;
    std::size_t offset = sizeof(file_tag);
    if (!is_boundary(file, offset)) {
        return chunks;
    }
    for (bool more = true; more && offset < file.size();) {
        const Header header = header_at(file, offset);
        const std::size_t start = offset + chunk_header_size;
        std::size_t end = start + header.size;
        if (!is_boundary(file, end)) {
            const std::optional<std::size_t> next = next_real_chunk(file, start);
            end = next.value_or(std::min(end, file.size()));
            more = next.has_value();
        }
        chunks.push_back({header.tag, offset, header.size, file.subspan(start, end - start)});
        offset = end;
    }
    return chunks;
}

} // namespace diorama::warcraft::mdx
