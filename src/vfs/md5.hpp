// MD5, by which Blizzard's storage and patches name and check their contents.
#pragma once

#include "core/bytes.hpp"

#include <array>

namespace diorama::vfs {

using Md5 = std::array<std::uint8_t, 16>;

Md5 md5_of(core::ByteView bytes);

} // namespace diorama::vfs
