#include "audio/no_cards.hpp"

#include "platform/process.hpp"

namespace diorama::audio {

void ignore_sound_cards() {
    platform::set_environment("ALSOFT_DRIVERS", "null");
}

} // namespace diorama::audio
