#include "viewer/ui/window.hpp"

#include "core/diagnostics.hpp"
#include "render/gl/driver.hpp"
#include "viewer/system/display.hpp"
#include "viewer/ui/imgui_sdl.hpp"

#include <SDL.h>
#include <epoxy/gl.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace diorama::viewer {
namespace {

constexpr int usual_width = 1360;
constexpr int usual_height = 820;
constexpr int least_width = 800;
constexpr int least_height = 500;

Diagnostic no_display(const std::string& cause) {
    return core::machine_error("no-display", {}, "there is no display to open a window on" + cause,
                               "`diorama render` makes pictures and clips without one");
}

void set_style(float scale) {
    ImGuiStyle& style = ImGui::GetStyle() = {};
    style.WindowBorderSize = 0;
    style.FrameBorderSize = 1;
    style.Colors[ImGuiCol_Border] = {1, 1, 1, 0.12F};
    style.FrameRounding = style.GrabRounding = style.TabRounding = style.PopupRounding = 3;
    style.FramePadding = {6, 3};
    style.IndentSpacing = 14;
    style.ScaleAllSizes(scale);
    // The blues of the stock theme become greys, but for what is active or chosen.
    for (const ImGuiCol idle :
         {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Tab, ImGuiCol_TableHeaderBg}) {
        style.Colors[idle] = {0.2F, 0.215F, 0.25F, 1};
    }
    style.Colors[ImGuiCol_WindowBg] = style.Colors[ImGuiCol_PopupBg] = {0.115F, 0.122F, 0.14F, 1};
    style.Colors[ImGuiCol_TextDisabled] = {0.6F, 0.62F, 0.66F, 1};
    style.Colors[ImGuiCol_HeaderHovered] = {0.26F, 0.59F, 0.98F, 0.45F};
    style.Colors[ImGuiCol_ModalWindowDimBg] = {0, 0, 0, 0.5F};
}

bool is_letter(const SDL_Keysym& key) {
    return ((key.sym >= SDLK_SPACE && key.sym < SDLK_DELETE) || key.sym == SDLK_LSHIFT ||
            key.sym == SDLK_RSHIFT) &&
           (key.mod & KMOD_CTRL) == 0;
}

SDL_Window* create_window() {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    return SDL_CreateWindow("Diorama", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, least_width,
                            least_height,
                            SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_OPENGL);
}

/// In the middle of its display, and no larger than that, with its title bar and frame.
void place(SDL_Window* window) {
    const int display = SDL_GetWindowDisplayIndex(window);
    SDL_Rect room{0, 0, 1280, 800};
    SDL_GetDisplayUsableBounds(display, &room);
    int top = 0;
    int left = 0;
    int bottom = 0;
    int right = 0;
    SDL_GetWindowBordersSize(window, &top, &left, &bottom, &right);
    room = {room.x + left, room.y + top, room.w - left - right, room.h - top - bottom};
    const float scale = units_a_point(display);
    const int width = std::min(static_cast<int>(usual_width * scale), room.w);
    const int height = std::min(static_cast<int>(usual_height * scale), room.h);
    SDL_SetWindowMinimumSize(window, std::min(least_width, width), std::min(least_height, height));
    SDL_SetWindowSize(window, width, height);
    SDL_SetWindowPosition(window, room.x + (room.w - width) / 2, room.y + (room.h - height) / 2);
}

} // namespace

void Picture::set(const Image& image) {
    size_ = {static_cast<float>(image.width), static_cast<float>(image.height)};
    glBindTexture(GL_TEXTURE_2D, texture_.id());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image.pixels.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

Result<std::unique_ptr<Window>> Window::open() {
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    set_video_hints();
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return no_display(std::string{": "} + SDL_GetError());
    }
    // SDL falls back on drivers that show nothing.
    if (const std::string_view driver = SDL_GetCurrentVideoDriver();
        driver == "offscreen" || driver == "dummy") {
        return no_display("");
    }
    SDL_Window* window = create_window();
    if (window == nullptr) {
        // An X server without GLX, as in many remote desktops, still takes EGL.
        SDL_SetHint(SDL_HINT_VIDEO_X11_FORCE_EGL, "1");
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
        window = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0 ? create_window() : nullptr;
    }
    SDL_GLContext context = window ? SDL_GL_CreateContext(window) : nullptr;
    if (context == nullptr) {
        return render::driver_error(
            std::string{"the graphics driver gives no window with OpenGL 3.3 ("} + SDL_GetError() +
            ')');
    }
    SDL_GL_SetSwapInterval(1);
    set_icon(window);
    place(window);
    SDL_ShowWindow(window);
    return std::make_unique<Window>(window, context);
}

Window::Window(SDL_Window* window, void* context) : window_{window}, context_{context} {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    glyphs_.emplace();
    ImGui_ImplSDL2_InitForOpenGL(window, context);
    ImGui_ImplOpenGL3_Init("#version 330 core");
    ImGui_ImplOpenGL3_CreateDeviceObjects();
}

Window::~Window() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    glyphs_.reset();
    ImGui::DestroyContext();
    SDL_GL_DeleteContext(context_);
    SDL_DestroyWindow(window_);
    SDL_Quit();
}

void Window::set_title(const std::string& title) {
    if (title != title_) {
        SDL_SetWindowTitle(window_, (title_ = title).c_str());
    }
}

std::optional<std::string> Window::ask_system(const PathQuestion& question) {
    return viewer::ask_system(window_, question);
}

void Window::take(const SDL_Event& event, Input& input) {
    switch (event.type) {
    case SDL_QUIT:
        input.closing = true;
        break;
    case SDL_TEXTINPUT:
        Glyphs::want(event.text.text);
        break;
    case SDL_MOUSEMOTION:
        pointer_ = {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)};
        break;
    case SDL_MOUSEBUTTONDOWN:
        buttons_ |= SDL_BUTTON(event.button.button);
        break;
    case SDL_MOUSEBUTTONUP:
        buttons_ &= ~SDL_BUTTON(event.button.button);
        break;
    case SDL_KEYDOWN:
        modifiers_ = event.key.keysym.mod;
        held_.insert(event.key.keysym.scancode);
        input.key = event.key.keysym.sym;
        break;
    case SDL_KEYUP:
        modifiers_ = event.key.keysym.mod;
        held_.erase(event.key.keysym.scancode);
        input.key = 0;
        break;
    case SDL_DROPFILE:
        input.dropped.emplace_back(event.drop.file);
        SDL_free(event.drop.file);
        break;
    default:
        break;
    }
}

Input Window::take_events() {
    Input input;
    // Dear ImGui sees only states, so a frame takes one press or release: at any frame rate, none
    // is lost.
    bool full = false;
    bool moved = false;
    for (SDL_Event event;
         !full && SDL_PeepEvents(&event, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0;) {
        const bool is_button = event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
        if (is_button && moved) {
            break;
        }
        SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
        ImGui_ImplSDL2_ProcessEvent(&event);
        // Letters are queued for a text field, and change nothing else yet.
        const bool is_key = event.type == SDL_KEYDOWN || event.type == SDL_KEYUP;
        const bool typed = ImGui::GetIO().WantTextInput &&
                           (event.type == SDL_TEXTINPUT || (is_key && is_letter(event.key.keysym)));
        input.stirred =
            input.stirred || (!typed && (event.type != SDL_MOUSEMOTION || buttons_ != 0));
        take(event, input);
        moved = moved || event.type == SDL_MOUSEMOTION;
        full = is_button || (event.type == SDL_KEYDOWN && !typed) || event.type == SDL_DROPFILE;
    }
    return input;
}

bool Window::follow_display() {
    const float scale = pixels_a_point(SDL_GetWindowDisplayIndex(window_));
    if (std::exchange(scale_, scale) == scale) {
        return false;
    }
    set_style(scale);
    glyphs_->set_scale(scale);
    return true;
}

Input Window::begin_frame(int wait_ms) {
    SDL_WaitEventTimeout(nullptr, wait_ms);
    Input input = take_events();
    input.stirred = follow_display() || input.stirred;
    if (glyphs_->update()) {
        ImGui_ImplOpenGL3_DestroyFontsTexture();
        ImGui_ImplOpenGL3_CreateFontsTexture();
    }
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    // All is laid out in whole pixels, whatever SDL measures in, so that it is sharp at any scale.
    ImGuiIO& io = ImGui::GetIO();
    const ImVec2 ratio = std::exchange(io.DisplayFramebufferScale, {1, 1});
    io.DisplaySize = {std::round(io.DisplaySize.x * ratio.x),
                      std::round(io.DisplaySize.y * ratio.y)};
    tell_imgui({{pointer_.x * ratio.x, pointer_.y * ratio.y}, buttons_, modifiers_});
    ImGui::NewFrame();
    return input;
}

void Window::end_frame() {
    ImGui::Render();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    SDL_GL_SwapWindow(window_);
}

} // namespace diorama::viewer
