// The browser decodes sounds, and only once they play.
#include "audio/length.hpp"

namespace diorama::audio {

std::optional<Time> length_of(const Sound& /*sound*/) {
    return std::nullopt;
}

} // namespace diorama::audio
