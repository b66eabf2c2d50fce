// Refusing a model that would cost too much to play, convert or repair, and warning of emitters
// that will not give what their numbers say.
#pragma once

#include "warcraft/play/building.hpp"

namespace diorama::warcraft {

Result<> check_limits(const Building& building);

void warn_of_emitters(const Building& building);

} // namespace diorama::warcraft
