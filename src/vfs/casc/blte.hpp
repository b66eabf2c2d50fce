// BLTE, the wrapping of every stored file: chunks that are plain, compressed or encrypted.
#pragma once

#include "vfs/casc/keys.hpp"
#include "vfs/casc/lazy_bytes.hpp"

namespace diorama::vfs::casc {

class Blte {
public:
    /// Reads the header of the `size` bytes at `offset`. Errors call them `name`. One that decodes
    /// to more than `largest` bytes is refused.
    static Result<Blte> open(SourceFile data, std::uint64_t offset, std::uint64_t size,
                             std::string name, std::uint64_t largest);

    /// Decodes all of it.
    Result<> append_to(core::Bytes& bytes) const;
    /// The same bytes, with each chunk decoded when it is first looked at.
    Table as_table() &&;

private:
    struct Chunk {
        std::uint64_t offset = 0; ///< In the data file.
        std::uint32_t stored_size = 0;
        std::uint32_t size = 0;
        std::optional<Md5> stored_md5;
    };

    Blte(SourceFile data, std::string name) : data_{std::move(data)}, name_{std::move(name)} {}

    Result<> read_chunk_table(std::uint64_t offset, std::uint64_t size, std::uint64_t header_size);
    Result<> measure_lone_chunk(Chunk chunk, std::uint64_t largest);
    Result<core::Bytes> stored(const Chunk& chunk) const;
    Result<> decode(const Chunk& chunk, std::span<std::uint8_t> into) const;
    Diagnostic damage(std::uint64_t offset, std::string_view cause) const;

    SourceFile data_;
    std::string name_;
    std::vector<Chunk> chunks_;
    std::uint64_t size_ = 0;
};

} // namespace diorama::vfs::casc
