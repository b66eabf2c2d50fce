// A baseline: the findings that a team has seen and lives with, so that only new ones fail its
// build.
#pragma once

#include "diorama/check.hpp"

namespace diorama::cli {

/// `paths` are those that were checked. Files are kept by their places within them, so a baseline
/// still fits a map that has been renamed or packed.
Result<> write_baseline(const std::string& file, std::span<const std::string> paths,
                        const Checked& checked);

/// Takes out the findings that the baseline has, and notes how many.
Result<> apply_baseline(const std::string& file, std::span<const std::string> paths,
                        Checked& checked);

} // namespace diorama::cli
