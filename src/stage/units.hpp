// The map unit, which all games share on one stage. It is an inch.
#pragma once

namespace diorama::stage {

constexpr float map_units_in_metre = 39.37F;

} // namespace diorama::stage
