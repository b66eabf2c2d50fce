// The demo's Warcraft III map: a lake between two camps, with woods, a cliff and a ramp.
#pragma once

#include "core/bytes.hpp"

#include <map>

namespace diorama::demo {

/// Its members, by name. `side` is in tiles, and a larger map repeats the landscape.
std::map<std::string, core::Bytes> make_vale(int side = 40);

} // namespace diorama::demo
