// PTCH, the patches to single files in World of Warcraft's updates.
#pragma once

#include "diorama/limits.hpp"
#include "diorama/result.hpp"
#include "vfs/md5.hpp"

namespace diorama::vfs {

class Patch {
public:
    /// Reads its header. Errors call it `name`.
    static Result<Patch> read(core::Bytes bytes, std::string name);

    /// False for one that holds the whole of the new file.
    bool needs_earlier() const;
    /// Of the version that it applies to, and of the one that it makes.
    const Md5& before() const { return header_.before; }
    const Md5& after() const { return header_.after; }

    /// The result is held to `after`.
    Result<core::Bytes> apply(core::ByteView earlier, const Limits& limits) const;

private:
    struct Header {
        core::Tag signature;
        std::uint32_t size; ///< With this header, and after the body's runs of zeros are expanded.
        std::uint32_t size_before;
        std::uint32_t size_after;
        core::Tag md5_signature;
        std::uint32_t md5_block_size;
        Md5 before;
        Md5 after;
        core::Tag body_signature;
        std::uint32_t body_block_size;
        core::Tag method;
    };

    Header header_{};
    core::Bytes bytes_;
    std::string name_;
};

} // namespace diorama::vfs
