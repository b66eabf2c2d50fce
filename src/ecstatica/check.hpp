// The faults of a FANT file that do not stop it from playing.
#pragma once

#include "ecstatica/format/fant.hpp"
#include "stage/findings.hpp"

namespace diorama::ecstatica {

/// The file must have passed `validate`.
void check_structure(const Fant& fant, stage::Findings& findings);

} // namespace diorama::ecstatica
