#include "media/spool.hpp"

#include "platform/disk.hpp"

#include <algorithm>

namespace diorama::media {

std::error_code Spool::open(const output::PendingFile& output) {
    return scratch_.create(platform::absolute(output.path()).parent_path());
}

core::Bytes Spool::read(std::uint64_t offset, std::size_t count) const {
    core::Bytes bytes(count);
    if (scratch_.file().read(offset, bytes)) {
        bytes.clear();
    }
    return bytes;
}

Result<> Spool::copy_to(output::PendingFile& output, std::uint64_t first, std::uint64_t end) const {
    constexpr std::uint64_t piece_size = 1 << 20;
    while (first < end) {
        const core::Bytes piece = read(first, std::min(piece_size, end - first));
        if (piece.empty()) {
            return output.failure("its temporary file cannot be read back");
        }
        output.append(piece);
        first += piece.size();
    }
    return {};
}

} // namespace diorama::media
