// What `diorama check` prints for a person.
#pragma once

#include "diorama/check.hpp"

namespace diorama::cli {

constexpr std::array worst_first{Grade::error, Grade::severe, Grade::warning, Grade::unused};

/// Unless it `shows_all`, findings that would not fit on a screen are summed up. Repairs never are.
std::string check_text(const Checked& checked, bool shows_all);

} // namespace diorama::cli
