// The sound of a plan, as its camera hears it.
#pragma once

#include "media/media.hpp"
#include "preview/planning.hpp"

namespace diorama::preview {

/// A `framed` camera, which nobody placed, listens from near enough to hear what it shows.
Listener listener_at(const Camera& camera, bool framed);

/// Exactly as long as the plan's frames. The mixer's warnings are appended to `warnings`.
Result<media::SoundTrack> record_sound(Preview& preview, const Shot& plan,
                                       std::vector<Diagnostic>& warnings);

} // namespace diorama::preview
