// The loudspeaker.
#pragma once

#include <optional>
#include <span>

namespace diorama::viewer {

/// It is closed with SDL.
class Speaker {
public:
    /// Stereo samples at the mixer's rate. With no sound card they are dropped.
    void play(std::span<const float> samples);

private:
    std::optional<unsigned> device_; ///< Opened for the first sound; zero when that failed.
};

} // namespace diorama::viewer
