// Sound files to samples.
#pragma once

#include "diorama/limits.hpp"
#include "diorama/result.hpp"
#include "diorama/sound.hpp"

namespace diorama::audio {

struct Samples {
    int rate = 0;
    int channels = 0;
    std::vector<float> values; ///< Channel by channel in turn; finite, and never empty.
    bool damaged = false;      ///< A part of the file had to be left out.
};

/// As much as can be decoded, unless that is more than `limits.file_bytes`.
Result<Samples> decode(const Sound& sound, const Limits& limits);

} // namespace diorama::audio
