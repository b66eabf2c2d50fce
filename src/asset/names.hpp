// Choosing a sequence, socket or camera by the name that a person types.
#pragma once

#include "asset/instance.hpp"
#include "diorama/result.hpp"

#include <span>

namespace diorama::asset {

/// The words of a name in lower case and sorted, without numbers and "ref".
std::vector<std::string> words_of(std::string_view name);

/// An index; or the same name in any case; or the first name that has all the words asked for and
/// the fewest others. The error lists the choices, calling them `what`.
Result<std::size_t> choose(std::span<const std::string> names, std::string_view wanted,
                           std::string_view what, std::string_view file);

/// The names are as in InstanceOptions.
Result<Setup> choose_setup(const ModelInfo& model, std::string_view doodad_set,
                           std::string_view actor_name);
Result<Playback> choose_playback(const ModelInfo& model, const PlayOptions& options);

} // namespace diorama::asset
