// Dear ImGui's back end for SDL, and what differs in it between version 1.86 and the later ones.
#pragma once

#include <imgui.h>

#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#else
#include <imgui_impl_sdl.h>
#endif

#include <SDL.h>

namespace diorama::viewer {

/// The pointer and the modifier keys, as of one event.
struct Hands {
    ImVec2 pointer{-1, -1};
    unsigned buttons = 0;   ///< A mask of SDL_BUTTON.
    unsigned modifiers = 0; ///< A mask of SDL_Keymod.
};

/// Call it after the back end has begun a frame. It overrules what that asked SDL for, which may be
/// ahead of the events that were taken.
inline void tell_imgui(const Hands& hands) {
    ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 18700
    io.ConfigInputTrickleEventQueue = false;
    io.AddMousePosEvent(hands.pointer.x, hands.pointer.y);
#else
    io.MousePos = hands.pointer;
    io.MouseDown[ImGuiMouseButton_Left] = (hands.buttons & SDL_BUTTON_LMASK) != 0;
    io.MouseDown[ImGuiMouseButton_Right] = (hands.buttons & SDL_BUTTON_RMASK) != 0;
    io.MouseDown[ImGuiMouseButton_Middle] = (hands.buttons & SDL_BUTTON_MMASK) != 0;
    io.KeyCtrl = (hands.modifiers & KMOD_CTRL) != 0;
    io.KeyShift = (hands.modifiers & KMOD_SHIFT) != 0;
#endif
}

} // namespace diorama::viewer
