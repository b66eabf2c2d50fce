// Refusing a model that would cost too much to play, convert or repair.
#pragma once

#include "warcraft/play/building.hpp"

namespace diorama::warcraft {

Result<> check_limits(const Building& building);

} // namespace diorama::warcraft
