// One of a storage's sixteen indexes, which say where in the data files each key's bytes lie.
#pragma once

#include "vfs/casc/keys.hpp"
#include "vfs/casc/lazy_bytes.hpp"

#include <map>

namespace diorama::vfs::casc {

constexpr std::size_t bucket_count = 16;

/// Which index holds a key.
std::size_t bucket_of(const EncodedKey& key);

/// Of a file's BLTE data.
struct Extent {
    std::uint32_t data_file = 0; ///< The NNN of data.NNN.
    std::uint64_t offset = 0;
    std::uint32_t size = 0;
};

/// Its sorted entries are searched in place. Safe from any thread.
class Index {
public:
    /// Reads only the header.
    static Result<std::unique_ptr<const Index>> open(const SourceFile& file);

    explicit Index(const SourceFile& file) : bytes_{file} {}

    /// None for a file that is not installed.
    Result<std::optional<Extent>> find(const EncodedKey& key) const;

private:
    Result<> read_header();
    Result<> read_journal() const;
    std::optional<Extent> extent_in(core::ByteView entry) const;

    LazyBytes bytes_;
    std::uint64_t entries_offset_ = 0;
    std::uint64_t entry_count_ = 0;
    unsigned offset_bits_ = 0;

    mutable std::once_flag journal_once_;
    mutable Result<> journal_read_;
    mutable std::map<EncodedKey, std::optional<Extent>> journal_; ///< None for a removed file.
};

} // namespace diorama::vfs::casc
