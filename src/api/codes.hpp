// What each of `check`'s findings in any file means: how bad it is, why, and how to mend it.
#pragma once

#include "diorama/finding.hpp"

namespace diorama::api {

std::span<const FindingCode> codes();

} // namespace diorama::api
