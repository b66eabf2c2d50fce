// The map unit, which all games share on one stage. It is an inch.
#pragma once

namespace diorama::core {

constexpr float map_units_in_metre = 39.37F;
constexpr float map_units_in_yard = 36;
constexpr float metres_in_map_unit = 0.0254F;

} // namespace diorama::core
