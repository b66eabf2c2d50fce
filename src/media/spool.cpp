#include "media/spool.hpp"

#include <algorithm>

namespace diorama::media {

std::error_code Spool::open(const output::PendingFile& output) {
    std::error_code unknown;
    const bool on_disk =
        !file_.create_nameless(std::filesystem::absolute(output.path(), unknown).parent_path()) ||
        !file_.create_nameless(std::filesystem::temp_directory_path(unknown));
    return on_disk ? std::error_code{} : file_.create_in_memory();
}

core::Bytes Spool::read(std::uint64_t offset, std::size_t count) const {
    core::Bytes bytes(count);
    if (file_.read(offset, bytes)) {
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
