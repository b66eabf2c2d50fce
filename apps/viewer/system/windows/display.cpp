#include "viewer/system/display.hpp"

#include <SDL_hints.h>
#include <SDL_video.h>

namespace diorama::viewer {

void set_video_hints() {
    // SDL then measures in points, and resizes a window that moves to a monitor of another scale.
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
    // Without the input method's own window, Chinese and Japanese are typed blind.
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
}

/// SDL gives the scale that the user chose for the monitor.
float pixels_a_point(int display) {
    float dots_per_inch = 96;
    SDL_GetDisplayDPI(display, nullptr, &dots_per_inch, nullptr);
    return dots_per_inch / 96;
}

float units_a_point(int /*display*/) {
    return 1;
}

/// SDL takes the program's own.
void set_icon(SDL_Window* /*window*/) {}

} // namespace diorama::viewer
