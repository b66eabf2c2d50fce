// How long a sound lasts.
#pragma once

#include "diorama/sound.hpp"

#include <optional>

namespace diorama::audio {

/// At a pitch of 1, as the file states it. Nothing when the file cannot be decoded.
std::optional<Time> length_of(const Sound& sound);

} // namespace diorama::audio
