// What each of `check`'s findings in a building means: how bad it is, why, and how to mend it.
#pragma once

#include "diorama/finding.hpp"

namespace diorama::wow {

std::span<const FindingCode> codes();

} // namespace diorama::wow
