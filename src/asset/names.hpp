// Choosing a sequence, socket or camera by the name that a person types.
#pragma once

#include "asset/game.hpp"
#include "asset/instance.hpp"
#include "diorama/request.hpp"
#include "diorama/result.hpp"

#include <span>

namespace diorama::asset {

/// The words of a name in lower case and sorted, without numbers and "ref".
std::vector<std::string> words_of(std::string_view name);

/// An index; or the same name in any case; or the first name that has all the words asked for and
/// the fewest others. The error lists the choices, calling them `what`.
Result<std::size_t> choose(std::span<const std::string> names, std::string_view wanted,
                           std::string_view what, std::string_view file);

/// A variant that is empty is left at its default. It reads the skins, and warns of the part of the
/// appearance that the asset has no use for.
Result<Setup> choose_setup(const Asset& asset, const Variants& variants,
                           const Appearance& appearance, Loader& loader);

/// `typical` is played when the options name no sequence.
Result<Playback> choose_playback(const ModelInfo& model, const PlayOptions& options,
                                 std::optional<std::size_t> typical = {});

} // namespace diorama::asset
