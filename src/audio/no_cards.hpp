// Keeping OpenAL away from the machine's sound system.
#pragma once

namespace diorama::audio {

/// When OpenAL Soft starts, it looks for JACK and PulseAudio servers, even for a loopback device.
/// This stops that for the whole process, so it is for programs and not for the library. It changes
/// the environment: call it before any other thread runs.
void ignore_sound_cards();

} // namespace diorama::audio
