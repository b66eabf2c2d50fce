// TVFS, the manifests that name the files of Warcraft III.
#pragma once

#include "vfs/casc/catalog.hpp"
#include "vfs/casc/storage.hpp"

namespace diorama::vfs::casc {

/// One manifest: a prefix tree of names, which is searched in place.
class Manifest {
public:
    static Result<Manifest> open(Table bytes);

    /// Both get the whole name so far, with '/' for every separator.
    struct Visitor {
        /// Whether to go on into the names that start with this one.
        std::function<bool(std::string_view prefix)> enters;
        /// `record` is for `entry_at`.
        std::function<Result<>(const std::string& name, std::uint32_t record)> on_file;
    };

    Result<> walk(const Visitor& visitor) const;

    /// Without its path. A deleted file has no spans.
    Result<Entry> entry_at(std::uint32_t record) const;

private:
    struct Range {
        std::uint64_t offset = 0;
        std::uint64_t size = 0;
    };

    Result<> walk(core::ByteReader nodes, std::string& name, std::size_t depth,
                  const Visitor& visitor) const;
    Result<core::ByteReader> read(const Range& table, std::uint64_t offset,
                                  std::uint64_t count) const;

    Table bytes_;
    Range paths_;
    Range spans_;
    Range containers_;
};

/// A file that is itself a manifest counts as a folder, and is read when a path first leads into
/// it. That gives the tree of an extracted game.
Result<std::unique_ptr<const Catalog>> open_tvfs(std::shared_ptr<const Storage> storage,
                                                 const EncodedKey& root,
                                                 std::vector<EncodedKey> manifests);

} // namespace diorama::vfs::casc
