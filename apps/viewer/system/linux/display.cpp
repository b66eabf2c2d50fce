#include "viewer/system/display.hpp"

#include "image/image.hpp"

#include <SDL.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace diorama::viewer {

void set_video_hints() {}

/// X11 knows only how large a monitor says it is, so this goes in halves, and rounds down.
float pixels_a_point(int display) {
    float dots_per_inch = 96;
    SDL_GetDisplayDPI(display, nullptr, &dots_per_inch, nullptr);
    return std::clamp(std::floor(dots_per_inch / 48) / 2, 1.0F, 3.0F);
}

float units_a_point(int display) {
    return pixels_a_point(display);
}

void set_icon(SDL_Window* window) {
    static constexpr auto png = std::to_array<std::uint8_t>({
#include "icon.inc"
    });
    if (Result<Image> icon = image::decode(png, "icon.png")) {
        SDL_Surface* surface =
            SDL_CreateRGBSurfaceWithFormatFrom(icon->pixels.data(), icon->width, icon->height, 32,
                                               4 * icon->width, SDL_PIXELFORMAT_RGBA32);
        SDL_SetWindowIcon(window, surface);
        SDL_FreeSurface(surface);
    }
}

} // namespace diorama::viewer
