// A Description as `info --json` prints it.
#pragma once

#include "core/json.hpp"
#include "diorama/description.hpp"

namespace diorama::cli {

Json description_json(const Description& description);

} // namespace diorama::cli
