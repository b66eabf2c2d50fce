// The sound of a plan, as its camera hears it.
#pragma once

#include "output/media.hpp"
#include "tools/director.hpp"

namespace diorama::tools {

/// A `framed` camera, which nobody placed, listens from near enough to hear what it shows.
Listener listener_at(const Camera& camera, bool framed);

/// Exactly as long as the plan's frames. The mixer's warnings are appended to `warnings`.
Result<output::SoundTrack> record_sound(Show& show, const Plan& plan,
                                        std::vector<Diagnostic>& warnings);

} // namespace diorama::tools
