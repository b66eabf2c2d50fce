// The lights, cameras and ribbons of an M2 model. Each function reads one list of its header.
#pragma once

#include "games/wow/format/m2_lists.hpp"

namespace diorama::wow::m2 {

std::vector<Light> read_lights(ListReader& lists, core::ByteReader& header);
std::vector<Camera> read_cameras(ListReader& lists, core::ByteReader& header);
std::vector<Ribbon> read_ribbons(ListReader& lists, core::ByteReader& header);

} // namespace diorama::wow::m2
