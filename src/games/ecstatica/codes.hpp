// What each of `check`'s findings in a FANT file means: how bad it is, why, and how to mend it.
#pragma once

#include "diorama/finding.hpp"

namespace diorama::ecstatica {

std::span<const FindingCode> codes();

} // namespace diorama::ecstatica
