// What each of `check`'s findings in a model means: how bad it is, why, and how to mend it.
#pragma once

#include "diorama/finding.hpp"

namespace diorama::warcraft {

std::span<const FindingCode> codes();

} // namespace diorama::warcraft
