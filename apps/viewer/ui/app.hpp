// The viewer's window, and what its panels keep between frames. Each panel is a file.
#pragma once

#include "core/text.hpp"
#include "diorama/gl_renderer.hpp"
#include "render/gl/framebuffer.hpp"
#include "viewer/state/session.hpp"
#include "viewer/ui/speaker.hpp"
#include "viewer/ui/widgets.hpp"
#include "viewer/ui/window.hpp"

#include <fmt/core.h>

namespace diorama::viewer {

/// A question that waits for its answer.
struct Dialog {
    PathQuestion question;
    std::function<void(const std::string& path)> accept;
    bool is_in_window = false; ///< The system has no dialog for it.
};

struct App {
    App(Window& its_window, GlRenderer its_renderer, Session& its_session)
        : window{its_window}, renderer{std::move(its_renderer)}, session{its_session},
          scene{renderer.driver(), session.request.picture.samples} {}

    /// Until the window is closed. With `report`, it prints a line of JSON for each new state.
    Result<> run(bool report);

    /// Does it at once, or after asking what is to become of unsaved edits.
    void leave_edits(std::function<void()> then);
    void open(const std::string& file, const std::string& member = {});
    /// Does it between two frames: for what replaces the document that panels are showing.
    void later(std::function<void()> action) { actions.push_back(std::move(action)); }
    void reload() {
        later([this] { session.reload(); });
    }

    Window& window;
    GlRenderer renderer;
    Session& session;
    /// It keeps the last frame, so that the panels can be drawn again without the scene.
    render::Framebuffer scene;
    Speaker speaker;
    bool quitting = false;
    int key = 0; ///< The SDL_Keycode of the one that went down in this frame.
    std::vector<std::function<void()>> actions;
    std::string notice; ///< What was last done.
    std::future<Result<>> recording;
    std::filesystem::path pictures; ///< The folder in which the last was saved.
    std::optional<Dialog> dialog;
    std::function<void()> after_edits;
    std::string model_words;         ///< What the picker of doodads searches for,
    std::vector<std::string> models; ///< and what it has found.

    // The picture, and what the panels need of the frame that it shows.
    struct Drawn {
        Pass pass;
        Source source;
        std::size_t triangles;
    };
    Picture picture; ///< Of a file that is a texture.
    ImVec4 viewport; ///< These two are left, top, width and height.
    ImVec4 timeline;
    std::vector<std::pair<glm::vec2, std::string>> labels;
    std::vector<Drawn> draw_order;
    std::vector<Whereabouts> whereabouts;
    std::map<std::string, std::shared_ptr<const Texture>> textures;
    std::map<std::string, Picture> thumbnails;
    float resolution_scale = 1; ///< The share of the full size at which a moving camera is drawn.
    int shown_load = 0;

    std::string search;
    bool with_textures = false;
    std::optional<std::vector<const AssetBrowser::Entry*>> found;
    std::string revealed; ///< The selection that the tree was last opened to.
    std::string texture;  ///< The selected one.
    std::optional<std::size_t> group;
    std::optional<std::size_t> batch;
    std::string entity_search;
    std::string statement;
};

// viewport.cpp
/// Answers whether the camera has moved.
bool steer(App& app, float seconds);
Result<> draw_scene(App& app, bool is_moving);
void show_scene(App& app);

// dialogs.cpp
void ask_to_open(App& app, PathQuestion::Kind kind);
void ask_to_mount(App& app, PathQuestion::Kind kind);
void ask_to_record(App& app, bool clip);
void copy_command(App& app);
/// For between frames. It waits while the system's dialog is open.
void ask_system(App& app);
void show_dialogs(App& app);

void timeline(App& app);
void files_panel(App& app);
void sequences_panel(App& app);
void parts_panel(App& app);
void order_panel(App& app);
void textures_panel(App& app);
void check_panel(App& app);
void info_panel(App& app);
void scene_panel(App& app);
void editor_panel(App& app);
void editor_things_panel(App& app);
void map_panel(App& app);

} // namespace diorama::viewer
