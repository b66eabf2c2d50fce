// Refusing a model that would cost too much to play, convert or repair, and warning of emitters
// that will not give what their numbers say.
#pragma once

#include "games/warcraft/play/load_context.hpp"

namespace diorama::warcraft {

Result<> check_limits(const LoadContext& context);

void warn_of_emitters(const LoadContext& context);

} // namespace diorama::warcraft
