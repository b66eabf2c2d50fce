// Mending the length of a GIF.
#pragma once

#include "core/bytes.hpp"

namespace diorama::output {

/// Changes the delay of the last frame so that all the delays add up to `seconds`. ffmpeg only
/// repeats the delay before it, which is not the same when delays alternate, as at 30 fps.
void set_gif_duration(core::Bytes& gif, double seconds);

} // namespace diorama::output
