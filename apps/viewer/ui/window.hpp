// The window: SDL and Dear ImGui, pictures to show in it, and the loudspeaker.
#pragma once

#include "diorama/image.hpp"
#include "diorama/result.hpp"

#include <imgui.h>

#include <memory>
#include <span>

struct SDL_Renderer;
struct SDL_Texture;
struct SDL_Window;

namespace diorama::viewer {

/// What came in since the last frame.
struct Input {
    bool closing = false;
    bool stirred = false; ///< Something other than a hovering pointer.
    int key = 0;          ///< The SDL_Keycode of one that went down.
    std::string dropped;  ///< A path.
};

/// An image, as the window can draw it.
class Picture {
public:
    void set(SDL_Renderer* renderer, const Image& image);
    ImTextureID id() const { return texture_.get(); }
    ImVec2 size() const { return size_; }

private:
    std::shared_ptr<SDL_Texture> texture_;
    ImVec2 size_;
};

/// Pictures must not outlive it.
class Window {
public:
    static Result<std::unique_ptr<Window>> open();
    Window(SDL_Window* window, SDL_Renderer* renderer);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    SDL_Renderer* renderer() const { return renderer_; }
    void set_title(const std::string& title);

    /// Waits so long for something to happen, and begins one of Dear ImGui's frames.
    Input begin_frame(int wait_ms);
    void end_frame();

    /// Stereo samples at the mixer's rate. With no sound card they are dropped.
    void play(std::span<const float> samples);

private:
    SDL_Window* window_;
    SDL_Renderer* renderer_;
    std::string title_;
    std::optional<unsigned> speaker_; ///< Opened for the first sound; zero when that failed.

    // As of the last event that was taken, which may be behind SDL's own state.
    ImVec2 pointer_{-1, -1};
    unsigned buttons_ = 0;
    unsigned modifiers_ = 0;
};

} // namespace diorama::viewer
