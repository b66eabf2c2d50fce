// A large table that is searched in place, and of which only the pieces that are looked at are
// ever read or decoded.
#pragma once

#include "vfs/source_file.hpp"

#include <functional>
#include <mutex>

namespace diorama::vfs::casc {

/// Safe from any thread.
class LazyBytes {
public:
    using Fill = std::function<Result<>(std::size_t piece, std::span<std::uint8_t> into)>;

    /// `ends` says where each piece ends, in rising order. `fill` is called once for each at most.
    LazyBytes(std::string name, std::vector<std::uint64_t> ends, Fill fill);
    explicit LazyBytes(const SourceFile& file);

    const std::string& name() const { return name_; }
    std::uint64_t size() const { return ends_.empty() ? 0 : ends_.back(); }

    /// The bytes last as long as this does. A range that passes the end is an error.
    Result<core::ByteView> view(std::uint64_t offset, std::uint64_t count) const;

private:
    std::string name_;
    std::vector<std::uint64_t> ends_;
    Fill fill_;
    /// Not cleared, so the pages of pieces that are never filled cost no memory.
    std::unique_ptr<std::uint8_t[]> bytes_; // NOLINT(*-avoid-c-arrays)
    mutable std::mutex mutex_;
    mutable std::vector<std::unique_ptr<Result<>>> outcomes_; ///< Null until the piece is wanted.
};

using Table = std::unique_ptr<const LazyBytes>;

/// The most bytes of one table. The game's largest has about a fifth of this.
constexpr std::uint64_t largest_table = std::uint64_t{1} << 30;

} // namespace diorama::vfs::casc
