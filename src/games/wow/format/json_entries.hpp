// Which entry of a JSON list is which, after the list has been edited.
#pragma once

#include <nlohmann/json.hpp>

#include <optional>
#include <vector>

namespace diorama::wow::json {

/// For each entry of `after`, the entry of `before` that it came from: an equal one, or else one
/// that differs in a single member or has the same name.
std::vector<std::optional<std::size_t>> origins_of(const nlohmann::json& after,
                                                   const nlohmann::json& before);

/// Null when the object lacks it.
const nlohmann::json& member_of(const nlohmann::json& object, const std::string& key);

} // namespace diorama::wow::json
