// The faults of a FANT file that do not stop it from playing.
#pragma once

#include "asset/findings.hpp"
#include "games/ecstatica/format/fant.hpp"

namespace diorama::ecstatica {

/// The file must have passed `validate`.
void check_structure(const Fant& fant, asset::Findings& findings);

} // namespace diorama::ecstatica
