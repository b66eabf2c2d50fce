// One sequence of a skeleton's curves as a packed clip.
#pragma once

#include "animation/packed_clip.hpp"
#include "games/warcraft/play/curve.hpp"

namespace diorama::warcraft {

/// None when a track is too long or too large for one.
std::optional<animation::PackedClip> pack_sequence(std::span<const animation::Node> tree,
                                                   std::span<const TransformCurves* const> nodes,
                                                   int sequence);

} // namespace diorama::warcraft
