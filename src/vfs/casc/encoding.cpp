#include "vfs/casc/encoding.hpp"

#include "core/try.hpp"

#include <numeric>

namespace diorama::vfs::casc {
namespace {

constexpr std::size_t header_size = 22;
constexpr std::size_t page_head_size = sizeof(ContentKey) + sizeof(Md5);

EncodingTable::Record record_in(core::ByteView page, const ContentKey& key) {
    core::ByteReader reader{page};
    while (const std::size_t key_count = reader.read<std::uint8_t>()) {
        EncodingTable::Record record{read_big(reader, 5)};
        const bool is_wanted = reader.read<ContentKey>() == key;
        core::ByteReader keys{reader.take(key_count * sizeof(Md5))};
        while (is_wanted && keys.remaining() > 0) {
            record.keys.push_back(shortened(keys.read<Md5>()));
        }
        if (is_wanted) {
            return record;
        }
    }
    return {};
}

} // namespace

Result<EncodingTable> EncodingTable::open(Table bytes) {
    const Result<core::ByteView> header = bytes->view(0, header_size);
    DIORAMA_TRY(header);
    core::ByteReader reader{*header};
    if (core::as_text(reader.take(2)) != "EN") {
        return damaged(bytes->name(), "it does not start with EN");
    }
    using Layout = std::array<std::uint8_t, 3>; // The version, and the sizes of both kinds of key.
    if (reader.read<Layout>() != Layout{1, sizeof(Md5), sizeof(Md5)}) {
        return unsupported(bytes->name(), "its version is not read");
    }
    EncodingTable table;
    table.page_size_ = read_big(reader, 2) * 1'024;
    reader.take(2); // The second kind of page is of no use here.
    table.page_count_ = read_big(reader, 4);
    reader.take(5);
    table.heads_offset_ = header_size + read_big(reader, 4);
    DIORAMA_TRY(bytes->view(
        table.heads_offset_ + table.page_count_ * (page_head_size + table.page_size_), 0));
    table.bytes_ = std::move(bytes);
    return table;
}

Result<EncodingTable::Record> EncodingTable::find(const ContentKey& key) const {
    std::uint64_t later = 0; // Becomes the first page that starts above the key.
    for (std::uint64_t high = page_count_; later < high;) {
        const std::uint64_t middle = std::midpoint(later, high);
        const auto first_key = bytes_->view(heads_offset_ + middle * page_head_size, key.size());
        DIORAMA_TRY(first_key);
        if (std::memcmp(first_key->data(), key.data(), key.size()) <= 0) {
            later = middle + 1;
        } else {
            high = middle;
        }
    }
    if (later == 0) {
        return Record{};
    }
    const std::uint64_t pages_offset = heads_offset_ + page_count_ * page_head_size;
    const auto page = bytes_->view(pages_offset + (later - 1) * page_size_, page_size_);
    DIORAMA_TRY(page);
    return record_in(*page, key);
}

} // namespace diorama::vfs::casc
