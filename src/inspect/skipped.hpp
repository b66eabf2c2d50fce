// The files that a walk passes over, and how they are reported.
#pragma once

#include "diorama/check.hpp"

#include <nlohmann/json_fwd.hpp>

#include <span>
#include <string>
#include <vector>

namespace diorama::inspect {

/// Adds the count as `skipped`, and each `file` and `reason` as `skipped_files`.
void add_skipped(std::span<const SkippedFile> skipped, nlohmann::ordered_json& result);

/// A sentence for each reason, in UTF-8, with the count and the first names.
std::vector<std::string> describe_skipped(std::span<const SkippedFile> skipped);

} // namespace diorama::inspect
