// File ids: the paths that ask for a file by its number, and the community's lists of `id;path`
// lines, which name such files.
#pragma once

#include "vfs/source_file.hpp"

#include <array>
#include <mutex>
#include <optional>

namespace diorama::vfs {

/// Such as "id:123". Nothing may follow the number, so no path that is made from it finds a file.
std::string path_for_id(std::uint32_t id);
std::optional<std::uint32_t> id_in(std::string_view path);

/// A list is sought in the layers under these names.
constexpr std::array<std::string_view, 2> list_file_names{"listfile.csv", "community-listfile.csv"};

/// Safe from any thread.
class ListFile {
public:
    /// Lines that do not start with a number and a separator (';', ',' or a tab) are passed over.
    explicit ListFile(core::ByteView bytes);

    /// Empty when the id is not listed.
    std::string_view path_of(std::uint32_t id) const;
    /// For a path in any case and with either slash. The first call indexes the names.
    std::optional<std::uint32_t> id_of(std::string_view path) const;

private:
    using Hashed = std::pair<std::uint64_t, std::uint32_t>;

    std::string_view path_at(std::size_t offset) const;

    std::string text_;
    std::vector<std::pair<std::uint32_t, std::size_t>>
        entries_; ///< Sorted ids, and their paths' offsets.
    mutable std::once_flag hashed_;
    mutable std::vector<Hashed> by_hash_;
};

/// A list has millions of lines, so it is read only when a name is first needed.
class LazyListFile {
public:
    explicit LazyListFile(SourceFile file) : file_{std::move(file)} {}

    /// It is empty if the disk fails.
    const ListFile& get() const;

private:
    SourceFile file_;
    mutable std::once_flag parsed_;
    mutable std::optional<ListFile> list_;
};

} // namespace diorama::vfs
