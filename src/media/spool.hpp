// Room on the disk for what an encoder would otherwise hold in memory.
#pragma once

#include "output/file.hpp"

namespace diorama::media {

/// It lies on the disk of an output, where the system allows.
class Spool {
public:
    std::error_code open(const output::PendingFile& output);

    /// For a program, which may write it too.
    const platform::ScratchFile& file() const { return scratch_; }
    std::uint64_t size() const { return scratch_.file().size(); }

    std::error_code append(core::ByteView bytes) const { return scratch_.file().write(bytes); }
    /// Shorter where the file ends, and empty when it cannot be read.
    core::Bytes read(std::uint64_t offset, std::size_t count) const;
    /// Appends its bytes from `first` up to `end` to the output.
    Result<> copy_to(output::PendingFile& output, std::uint64_t first, std::uint64_t end) const;

private:
    platform::ScratchFile scratch_;
};

} // namespace diorama::media
