// How long a sound lasts, for code that plays none and so links no decoder.
#pragma once

#include "core/bytes.hpp"
#include "diorama/geometry.hpp"

#include <optional>

namespace diorama::core {

/// As the headers of a WAV or Ogg Vorbis file state it. Nothing for any other file.
std::optional<Time> stated_length(ByteView file);

} // namespace diorama::core
