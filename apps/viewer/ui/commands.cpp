#include "viewer/ui/commands.hpp"

#include <SDL_keyboard.h>

namespace diorama::viewer {
namespace {

using Path = PathQuestion::Kind;
using Shown = Overlays::Shown;

enum class Needs { nothing, timeline, editor };
enum Held { plain = 0, control = 1, shift = 2 };

struct Command {
    std::string_view menu;
    const char* label;
    int key;
    int held;
    Needs needs;
    void (*run)(App&);
    bool (*is_on)(App&) = nullptr;
};

template <bool Shown::* Flag>
constexpr Command overlay(const char* label, int key) {
    return {"Overlays",
            label,
            key,
            plain,
            Needs::timeline,
            [](App& app) { app.session.shown.*Flag = !(app.session.shown.*Flag); },
            [](App& app) { return app.session.shown.*Flag; }};
}

template <Navigator::Mode Mode>
constexpr Command mode(const char* label, int key) {
    return {"View",
            label,
            key,
            plain,
            Needs::timeline,
            [](App& app) { app.session.steer().mode = Mode; },
            [](App& app) { return app.session.navigator.mode == Mode; }};
}

template <EditorTools::Tool Tool>
constexpr Command tool(const char* label, int key) {
    return {"Edit",
            label,
            key,
            plain,
            Needs::editor,
            [](App& app) { app.session.editor_tools()->take_up(Tool); },
            [](App& app) { return app.session.editor_tools()->tool() == Tool; }};
}

wow::edit::Editor& editor(App& app) {
    return *app.session.editor_tools()->editor;
}

template <int By>
void change_sequence(App& app) {
    const OpenFile& document = *app.session.document();
    if (const std::size_t count = document.preview->model().sequences.size(); count > 0) {
        app.session.play(
            std::to_string((document.plan.setup.sequence.value_or(0) + count + By) % count));
    }
}

void hide_selected(App& app) {
    if (EditorTools* tools = app.session.editor_tools()) {
        tools->hide(tools->selection());
        tools->select({});
    } else if (Parts::Choices& choices = app.session.choices; !choices.selected.empty()) {
        choices.hidden.insert(choices.selected);
    }
}

void show_all(App& app) {
    app.session.choices = {.selected = app.session.choices.selected};
    if (EditorTools* tools = app.session.editor_tools()) {
        tools->show_all();
    }
}

void deselect(App& app) {
    app.session.choices.selected.clear();
    app.session.entity.clear();
    app.session.error.reset();
    if (EditorTools* tools = app.session.editor_tools()) {
        tools->select({});
        tools->take_up(EditorTools::Tool::select);
    }
}

// clang-format off
constexpr auto commands = std::to_array<Command>({
    {"File", "Open...", SDLK_o, control, Needs::nothing, [](App& app) { ask_to_open(app, Path::file); }},
    {"File", "Open a folder...", SDLK_o, control | shift, Needs::nothing, [](App& app) { ask_to_open(app, Path::folder); }},
    {"File", "Mount a folder...", SDLK_m, control, Needs::nothing, [](App& app) { ask_to_mount(app, Path::folder); }},
    {"File", "Mount an archive...", SDLK_m, control | shift, Needs::nothing, [](App& app) { ask_to_mount(app, Path::file); }},
    {"File", "Reload", SDLK_r, control, Needs::nothing, [](App& app) { app.reload(); }},
    {"File", "Save a picture...", SDLK_p, control, Needs::timeline, [](App& app) { ask_to_record(app, false); }},
    {"File", "Save a clip...", SDLK_p, control | shift, Needs::timeline, [](App& app) { ask_to_record(app, true); }},
    {"File", "Copy the render command", SDLK_c, control, Needs::timeline, copy_command},
    {"File", "Quit", SDLK_q, control, Needs::nothing, [](App& app) { app.leave_edits([&app] { app.quitting = true; }); }},

    {"Edit", "Undo", SDLK_z, control, Needs::editor, [](App& app) { editor(app).undo(); }},
    {"Edit", "Redo", SDLK_y, control, Needs::editor, [](App& app) { editor(app).redo(); }},
    {"", "Redo", SDLK_z, control | shift, Needs::editor, [](App& app) { editor(app).redo(); }},
    {"Edit", "Save the project", SDLK_s, control, Needs::editor, [](App& app) { app.session.note(editor(app).save()); }},
    {"Edit", "Build", SDLK_b, control, Needs::editor, [](App& app) { editor(app).build(false); }},
    {"Edit", "Build and bake", SDLK_b, control | shift, Needs::editor, [](App& app) { editor(app).build(true); }},
    {"Edit", "Stop the bake", SDLK_PERIOD, control, Needs::editor, [](App& app) { editor(app).stop_bake(); }},
    tool<EditorTools::Tool::portal>("Place a portal", SDLK_p),
    tool<EditorTools::Tool::corners>("Draw a portal by its corners", SDLK_n),
    {"", "Finish the portal", SDLK_RETURN, plain, Needs::editor, [](App& app) { app.session.editor_tools()->finish_corners(); }},
    tool<EditorTools::Tool::light>("Place a light", SDLK_l),
    tool<EditorTools::Tool::doodad>("Place a doodad", SDLK_o),
    tool<EditorTools::Tool::move>("Move the selected", SDLK_g),
    {"Edit", "Delete the selected", SDLK_DELETE, plain, Needs::editor, [](App& app) { app.session.editor_tools()->things.remove_selected(); }},

    {"View", "Frame all", SDLK_f, plain, Needs::timeline, [](App& app) { app.session.frame_all(); }},
    mode<Navigator::Mode::orbit>("Orbit", SDLK_1),
    mode<Navigator::Mode::fly>("Fly", SDLK_2),
    mode<Navigator::Mode::walk>("Walk", SDLK_3),
    {"View", "Freeze the culling camera", SDLK_k, plain, Needs::timeline,
     [](App& app) { app.session.freeze_culling(!app.session.culling_frozen()); },
     [](App& app) { return app.session.culling_frozen(); }},
    {"View", "Hide the selected", SDLK_h, plain, Needs::timeline, hide_selected},
    {"View", "Show all", SDLK_h, shift, Needs::timeline, show_all},
    {"View", "Select nothing", SDLK_ESCAPE, plain, Needs::nothing, deselect},

    overlay<&Shown::skeleton>("Skeleton", SDLK_F1),
    overlay<&Shown::attachments>("Attachment points", SDLK_F2),
    overlay<&Shown::collision>("Collision", SDLK_F3),
    overlay<&Shown::bounds>("Bounds", SDLK_F4),
    overlay<&Shown::wireframe>("Wireframe", SDLK_F5),
    overlay<&Shown::portals>("Portals", SDLK_F6),
    overlay<&Shown::groups>("Visible and loaded groups", SDLK_F7),
    {"Overlays", "Portrait", SDLK_F8, plain, Needs::timeline,
     [](App& app) { app.session.portrait = !app.session.portrait; }, [](App& app) { return app.session.portrait; }},

    {"Play", "Play or pause", SDLK_SPACE, plain, Needs::timeline,
     [](App& app) { app.session.controls.playing = !app.session.controls.playing; }},
    {"Play", "To the start", SDLK_HOME, plain, Needs::timeline, [](App& app) { app.session.timeline()->seek({}); }},
    {"Play", "A frame back", SDLK_LEFT, plain, Needs::timeline, [](App& app) { app.session.timeline()->step(-1); }},
    {"Play", "A frame on", SDLK_RIGHT, plain, Needs::timeline, [](App& app) { app.session.timeline()->step(1); }},
    {"Play", "The sequence before", SDLK_UP, plain, Needs::timeline, change_sequence<-1>},
    {"Play", "The next sequence", SDLK_DOWN, plain, Needs::timeline, change_sequence<1>},
    {"Play", "Mute", SDLK_m, plain, Needs::timeline,
     [](App& app) { app.session.controls.muted = !app.session.controls.muted; },
     [](App& app) { return app.session.controls.muted; }},
});
// clang-format on

bool can_run(const Command& command, Session& session) {
    return command.needs == Needs::nothing ||
           (command.needs == Needs::timeline ? session.timeline() != nullptr
                                             : session.editor_tools() != nullptr);
}

std::string keys_of(const Command& command) {
    return std::string{(command.held & control) != 0 ? "Ctrl+" : ""} +
           ((command.held & shift) != 0 ? "Shift+" : "") + SDL_GetKeyName(command.key);
}

} // namespace

void menu_bar(App& app) {
    if (!ImGui::BeginMainMenuBar()) {
        return;
    }
    for (const char* menu : {"File", "Edit", "View", "Overlays", "Play"}) {
        if (!ImGui::BeginMenu(menu)) {
            continue;
        }
        for (const Command& command : commands) {
            const bool enabled = can_run(command, app.session);
            if (command.menu == menu &&
                ImGui::MenuItem(command.label, keys_of(command).c_str(),
                                enabled && command.is_on && command.is_on(app), enabled)) {
                command.run(app);
            }
        }
        ImGui::EndMenu();
    }
    ImGui::EndMainMenuBar();
}

void press(App& app, int key) {
    const ImGuiIO& io = ImGui::GetIO();
    if (io.WantTextInput || app.dialog || app.after_edits) {
        return;
    }
    for (const Command& command : commands) {
        if (command.key == key &&
            command.held == (io.KeyCtrl ? control : 0) + (io.KeyShift ? shift : 0) &&
            can_run(command, app.session)) {
            command.run(app);
        }
    }
}

} // namespace diorama::viewer
