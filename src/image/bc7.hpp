// One block of BC7.
#pragma once

#include "image/blocks.hpp"

namespace diorama::image {

/// `low` and `high` are its two words. A block of the reserved mode is transparent black.
Block decode_bc7(std::uint64_t low, std::uint64_t high);

} // namespace diorama::image
