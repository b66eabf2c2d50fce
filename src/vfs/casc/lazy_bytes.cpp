#include "vfs/casc/lazy_bytes.hpp"

#include "core/sizes.hpp"
#include "core/try.hpp"
#include "vfs/casc/keys.hpp"

#include <algorithm>

namespace diorama::vfs::casc {
namespace {

constexpr std::uint64_t page_size = 16'384;

std::vector<std::uint64_t> page_ends(std::uint64_t size) {
    std::vector<std::uint64_t> ends;
    for (std::uint64_t start = 0; start < size; start += page_size) {
        ends.push_back(std::min(start + page_size, size));
    }
    return ends;
}

} // namespace

LazyBytes::LazyBytes(std::string name, std::vector<std::uint64_t> ends, Fill fill)
    : name_{std::move(name)}, ends_{std::move(ends)}, fill_{std::move(fill)},
      // NOLINTNEXTLINE(*-avoid-c-arrays)
      bytes_{std::make_unique_for_overwrite<std::uint8_t[]>(core::to_size(size()))},
      outcomes_(ends_.size()) {}

LazyBytes::LazyBytes(const SourceFile& file)
    : LazyBytes{file.name(), page_ends(std::min(file.size(), largest_table)),
                [file](std::size_t page, std::span<std::uint8_t> into) -> Result<> {
                    const Result<core::Bytes> bytes = file.read(page * page_size, into.size());
                    DIORAMA_TRY(bytes);
                    std::ranges::copy(*bytes, into.begin());
                    return {};
                }} {}

Result<core::ByteView> LazyBytes::view(std::uint64_t offset, std::uint64_t count) const {
    if (offset > size() || count > size() - offset) {
        Diagnostic error = damaged(name_, "it is cut off");
        error.offset = offset;
        return error;
    }
    const std::scoped_lock lock{mutex_};
    std::size_t piece = std::ranges::upper_bound(ends_, offset) - ends_.begin();
    for (std::uint64_t reached = offset; reached < offset + count; reached = ends_[piece++]) {
        if (!outcomes_[piece]) {
            const std::uint64_t start = piece == 0 ? 0 : ends_[piece - 1];
            outcomes_[piece] = std::make_unique<Result<>>(
                fill_(piece, std::span(bytes_.get() + start, core::to_size(ends_[piece] - start))));
        }
        DIORAMA_TRY(*outcomes_[piece]);
    }
    return core::ByteView(bytes_.get() + offset, core::to_size(count));
}

} // namespace diorama::vfs::casc
