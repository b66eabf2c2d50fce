// Shortens a long clip, by playing quickly through the stretches in which nothing happens.
#pragma once

#include "diorama/renderer.hpp"
#include "media/media.hpp"
#include "preview/planning.hpp"

namespace diorama::preview {

/// `frames` has the numbers of all the plan's frames, and `sound` is theirs or is empty. Both lose
/// most of each long stretch that is silent and all but still. A corpse's decay counts as still.
/// A short clip stays whole, and so does one whose duration was asked for. It leaves the stage in
/// some state.
Result<> shorten_idling(Preview& preview, const Shot& plan, Renderer& renderer,
                        std::vector<std::size_t>& frames, media::SoundTrack& sound);

} // namespace diorama::preview
