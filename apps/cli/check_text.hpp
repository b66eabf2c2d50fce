// What `diorama check` prints for a person.
#pragma once

#include "diorama/check.hpp"

namespace diorama::cli {

inline constexpr std::array worst_first{Grade::error, Grade::severe, Grade::warning, Grade::unused};

/// Unless it `shows_all`, findings that would not fit on a screen are summed up. Repairs never are.
std::string check_text(const Checked& checked, std::span<const std::string> paths, bool shows_all);

/// A file's name from the folder or archive that was checked, if `paths` has only that one.
std::string_view place_within(std::string_view file, std::span<const std::string> paths);

} // namespace diorama::cli
