// The sound of a plan, as its camera hears it.
#pragma once

#include "media/media.hpp"
#include "preview/planning.hpp"

namespace diorama::preview {

/// Exactly as long as the plan's frames. The mixer's warnings are appended to `warnings`.
Result<media::SoundTrack> record_sound(Preview& preview, const Shot& plan,
                                       std::vector<Diagnostic>& warnings);

} // namespace diorama::preview
