#include "media/spool.hpp"

#include <algorithm>

namespace diorama::media {

std::error_code Spool::open(const output::PendingFile& output) {
    std::error_code unknown;
    const bool on_disk =
        !writer_.create_nameless(std::filesystem::absolute(output.path(), unknown).parent_path()) ||
        !writer_.create_nameless(std::filesystem::temp_directory_path(unknown));
    const std::error_code cause = on_disk ? std::error_code{} : writer_.create_in_memory();
    return cause ? cause : reader_.open_to_read(writer_.plain_path());
}

core::Bytes Spool::read(std::uint64_t offset, std::size_t count) const {
    core::Bytes bytes(count);
    if (reader_.read(offset, bytes)) {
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
