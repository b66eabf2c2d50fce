// The files of World of Warcraft, by way of its root and its encoding table.
#pragma once

#include "vfs/casc/catalog.hpp"
#include "vfs/casc/storage.hpp"
#include "vfs/list_file.hpp"

namespace diorama::vfs::casc {

/// Its files are found as "id:123", by the hashes of their names, and by the names in `list`, which
/// may be null.
Result<std::unique_ptr<const Catalog>> open_root(std::shared_ptr<const Storage> storage,
                                                 const EncodedKey& encoding, const ContentKey& root,
                                                 std::span<const std::string> locales,
                                                 std::shared_ptr<const LazyListFile> list);

} // namespace diorama::vfs::casc
