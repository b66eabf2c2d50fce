// The encoding table, which says how the file of each content key is stored.
#pragma once

#include "vfs/casc/keys.hpp"
#include "vfs/casc/lazy_bytes.hpp"

namespace diorama::vfs::casc {

/// It is searched by page, and only those pages are decoded.
class EncodingTable {
public:
    struct Record {
        std::uint64_t size = 0;       ///< Decoded.
        std::vector<EncodedKey> keys; ///< Of each form that it may be stored in.
    };

    static Result<EncodingTable> open(Table bytes);

    /// It has no keys when the table lacks the file.
    Result<Record> find(const ContentKey& key) const;

private:
    Table bytes_;
    std::uint64_t page_size_ = 0;
    std::uint64_t page_count_ = 0;
    std::uint64_t heads_offset_ = 0; ///< Of the first key and the MD5 of each page.
};

} // namespace diorama::vfs::casc
