// The window: SDL and Dear ImGui, and pictures to show in it.
#pragma once

#include "diorama/image.hpp"
#include "diorama/result.hpp"
#include "render/gl/object.hpp"
#include "viewer/system/file_dialog.hpp"
#include "viewer/ui/glyphs.hpp"

#include <imgui.h>

#include <memory>
#include <set>

union SDL_Event;

namespace diorama::viewer {

/// What came in since the last frame.
struct Input {
    bool closing = false;
    bool stirred = false;             ///< Something other than a hovering pointer.
    int key = 0;                      ///< The SDL_Keycode of one that went down.
    std::vector<std::string> dropped; ///< Paths.
};

/// An OpenGL texture, as Dear ImGui names it.
inline ImTextureID texture_id(unsigned texture) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): some versions make it a pointer, some a number.
    return (ImTextureID)std::uintptr_t{texture};
}

/// An image, as the window can draw it.
class Picture {
public:
    void set(const Image& image);
    ImTextureID id() const { return texture_id(texture_.id()); }
    ImVec2 size() const { return size_; }

private:
    render::Object texture_{render::Object::Kind::texture};
    ImVec2 size_;
};

/// Its OpenGL context is current on the thread that opened it. Pictures must not outlive it.
class Window {
public:
    static Result<std::unique_ptr<Window>> open();
    Window(SDL_Window* window, void* context);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    void set_title(const std::string& title);
    /// How many of the letters that were shown are in no installed font.
    std::size_t letters_lacking() const { return glyphs_->lacking(); }
    /// How many pixels a point has on the display that it is on.
    float scale() const { return scale_; }
    /// Whether the key with this SDL_Scancode is down.
    bool is_held(int scancode) const { return held_.contains(scancode); }
    /// For between frames. See file_dialog.hpp.
    std::optional<std::string> ask_system(const PathQuestion& question);

    /// Waits so long for something to happen, and begins one of Dear ImGui's frames.
    Input begin_frame(int wait_ms);
    void end_frame();

private:
    Input take_events();
    void take(const SDL_Event& event, Input& input);
    /// Answers whether the scale has changed.
    bool follow_display();

    SDL_Window* window_;
    void* context_;
    std::optional<Glyphs> glyphs_;
    std::string title_;
    float scale_ = 0;

    // As of the last event that was taken, which may be behind SDL's own state.
    ImVec2 pointer_{-1, -1};
    unsigned buttons_ = 0;
    unsigned modifiers_ = 0;
    std::set<int> held_;
};

} // namespace diorama::viewer
