// A look at an MPQ's tables before StormLib gets them.
#pragma once

#include "vfs/disk.hpp"

namespace diorama::vfs {

/// The offset of the first MPQ header, which may lie at any multiple of 512.
std::optional<std::size_t> find_mpq_header(core::ByteView bytes);
Result<std::optional<std::size_t>> find_mpq_header(const DiskFile& file);

/// Refuses the damage that StormLib does not survive: it clears gigabytes for a table of an absurd
/// size, divides by a sector size of 0, and aborts when "(signature)" has no valid block.
Result<> check_mpq_tables(const DiskFile& file);

} // namespace diorama::vfs
