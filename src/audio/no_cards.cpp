#include "audio/no_cards.hpp"

#include <cstdlib>

namespace diorama::audio {

void ignore_sound_cards() {
    setenv("ALSOFT_DRIVERS", "null", 1);
}

} // namespace diorama::audio
