// What the menus and the keys do, from one table.
#pragma once

#include "viewer/ui/app.hpp"

namespace diorama::viewer {

void menu_bar(App& app);
/// For an SDL_Keycode, with the modifiers that are held.
void press(App& app, int key);

} // namespace diorama::viewer
