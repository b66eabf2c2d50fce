#include "viewer/ui/window.hpp"

#include "core/diagnostics.hpp"
#include "diorama/mixer.hpp"
#include "render/gl/driver.hpp"

#include <SDL.h>
#include <epoxy/gl.h>
#include <imgui_impl_opengl3.h>
#include <imgui_impl_sdl.h>

#include <algorithm>
#include <cmath>

namespace diorama::viewer {
namespace {

Diagnostic no_display(const std::string& cause) {
    return core::machine_error("no-display", {}, "there is no display to open a window on" + cause,
                               "`diorama render` makes pictures and clips without one");
}

void set_style(float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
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

float display_scale() {
    float dots_per_inch = 96;
    SDL_GetDisplayDPI(0, nullptr, &dots_per_inch, nullptr);
    return std::clamp(std::floor(dots_per_inch / 48) / 2, 1.0F, 3.0F);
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
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return no_display(std::string{": "} + SDL_GetError());
    }
    // SDL falls back on drivers that show nothing.
    if (const std::string_view driver = SDL_GetCurrentVideoDriver();
        driver == "offscreen" || driver == "dummy") {
        return no_display("");
    }
    SDL_Rect screen{0, 0, 1280, 800};
    SDL_GetDisplayUsableBounds(0, &screen);
    const float scale = display_scale();
    const auto create = [&] {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
        SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);

        return SDL_CreateWindow("Diorama", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                std::min(static_cast<int>(1360 * scale), screen.w),
                                std::min(static_cast<int>(820 * scale), screen.h),
                                SDL_WINDOW_RESIZABLE | SDL_WINDOW_OPENGL);
    };
    SDL_Window* window = create();
    if (window == nullptr) {
        // An X server without GLX, as in many remote desktops, still takes EGL.
        SDL_SetHint(SDL_HINT_VIDEO_X11_FORCE_EGL, "1");
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
        window = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0 ? create() : nullptr;
    }
    SDL_GLContext context = window ? SDL_GL_CreateContext(window) : nullptr;
    if (context == nullptr) {
        return render::driver_error(std::string{"no window with OpenGL 3.3 opens: "} +
                                    SDL_GetError());
    }
    SDL_GL_SetSwapInterval(1);
    SDL_SetWindowMinimumSize(window, 800, 500);
    return std::make_unique<Window>(window, context);
}

Window::Window(SDL_Window* window, void* context) : window_{window}, context_{context} {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    glyphs_.emplace(display_scale());
    set_style(display_scale());
    ImGui_ImplSDL2_InitForOpenGL(window, context);
    ImGui_ImplOpenGL3_Init("#version 330 core");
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

Input Window::begin_frame(int wait_ms) {
    Input input;
    SDL_WaitEventTimeout(nullptr, wait_ms);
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
        input.closing = input.closing || event.type == SDL_QUIT;
        if (event.type == SDL_TEXTINPUT) {
            Glyphs::want(event.text.text);
        } else if (event.type == SDL_MOUSEMOTION) {
            pointer_ = {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)};
            moved = true;
        } else if (is_button) {
            const unsigned bit = SDL_BUTTON(event.button.button);
            buttons_ = event.type == SDL_MOUSEBUTTONDOWN ? buttons_ | bit : buttons_ & ~bit;
        } else if (is_key) {
            modifiers_ = event.key.keysym.mod;
            input.key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : 0;
        } else if (event.type == SDL_DROPFILE) {
            input.dropped = event.drop.file;
            SDL_free(event.drop.file);
        }
        full = is_button || (event.type == SDL_KEYDOWN && !typed) || event.type == SDL_DROPFILE;
    }
    if (glyphs_->update()) {
        ImGui_ImplOpenGL3_DestroyFontsTexture();
        ImGui_ImplOpenGL3_CreateFontsTexture();
    }
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    ImGuiIO& io = ImGui::GetIO();
    io.MousePos = pointer_;
    io.MouseDown[ImGuiMouseButton_Left] = (buttons_ & SDL_BUTTON_LMASK) != 0;
    io.MouseDown[ImGuiMouseButton_Right] = (buttons_ & SDL_BUTTON_RMASK) != 0;
    io.MouseDown[ImGuiMouseButton_Middle] = (buttons_ & SDL_BUTTON_MMASK) != 0;
    io.KeyCtrl = (modifiers_ & KMOD_CTRL) != 0;
    io.KeyShift = (modifiers_ & KMOD_SHIFT) != 0;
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

void Window::play(std::span<const float> samples) {
    constexpr unsigned bytes_a_second = Mixer::sample_rate * 2 * sizeof(float);
    if (samples.empty()) {
        return;
    }
    if (!speaker_) {
        const SDL_AudioSpec wanted{
            .freq = Mixer::sample_rate, .format = AUDIO_F32SYS, .channels = 2, .samples = 1024};
        speaker_ = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0
                       ? SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0)
                       : 0;
        SDL_PauseAudioDevice(*speaker_, 0);
    }
    // A lead of silence rides out an uneven frame rate; a long queue would lag behind the picture.
    const unsigned queued = SDL_GetQueuedAudioSize(*speaker_);
    if (queued == 0) {
        const std::vector<float> lead(2 * Mixer::sample_rate / 20);
        SDL_QueueAudio(*speaker_, lead.data(), lead.size() * sizeof(float));
    }
    if (queued < bytes_a_second / 3) {
        SDL_QueueAudio(*speaker_, samples.data(), samples.size_bytes());
    }
}

} // namespace diorama::viewer
