// The record of an M2 model's particle emitter, in each of its versions.
#pragma once

#include "games/wow/format/m2_lists.hpp"

namespace diorama::wow::m2 {

std::size_t emitter_size(std::uint32_t version);
Emitter read_emitter(ListReader& lists, core::ByteReader& record);

} // namespace diorama::wow::m2
