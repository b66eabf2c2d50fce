// What each of `check`'s findings in a map or a def means: how bad it is, why, and how to mend it.
#pragma once

#include "diorama/finding.hpp"

namespace diorama::idtech {

std::span<const FindingCode> codes();

} // namespace diorama::idtech
