// How the system sizes and marks a window. A point is a pixel of a screen with 96 to the inch.
#pragma once

struct SDL_Window;

namespace diorama::viewer {

/// Call it before SDL starts.
void set_video_hints();

/// How many pixels a point has on one of SDL's displays.
float pixels_a_point(int display);
/// How many it has of the units in which SDL measures windows and the pointer.
float units_a_point(int display);

void set_icon(SDL_Window* window);

} // namespace diorama::viewer
