// The window's layout, and its loop.
#include "viewer/ui/app.hpp"

#include "cli/console.hpp"
#include "core/json.hpp"
#include "core/paths.hpp"
#include "viewer/ui/commands.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::viewer {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto look_every = 250ms;
/// Doodads may stream in for so long after the last change.
constexpr auto settling = 3s;
/// A stall, such as a load, is not played through.
constexpr Time longest_step = 250ms;

void panel(const char* name, ImVec4 area, ImGuiWindowFlags flags, const auto& contents) {
    ImGui::SetNextWindowPos({area.x, area.y});
    ImGui::SetNextWindowSize({area.z, area.w});
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    contents();
    ImGui::End();
}

void tab(App& app, const char* name, void (*contents)(App&), bool first = false) {
    if (ImGui::BeginTabItem(name, nullptr, first ? ImGuiTabItemFlags_SetSelected : 0)) {
        ImGui::BeginChild(name);
        ImGui::PushItemWidth(-ems(7));
        contents(app);
        ImGui::PopItemWidth();
        ImGui::EndChild();
        ImGui::EndTabItem();
    }
}

void inspector(App& app) {
    Session& session = app.session;
    const bool is_map = session.timeline() && session.document()->preview->director().pacing();
    // Each kind of file has a bar of its own, which starts at its first tab.
    if (!ImGui::BeginTabBar(session.editor_tools() ? "editor"
                            : is_map               ? "map"
                            : session.timeline()   ? "model"
                                                   : "other",
                            ImGuiTabBarFlags_FittingPolicyScroll)) {
        return;
    }
    if (session.editor_tools()) {
        tab(app, "Building", editor_panel);
    } else if (is_map) {
        tab(app, "Entities", map_panel);
    } else if (session.timeline()) {
        tab(app, "Parts", parts_panel,
            !session.choices.selected.empty() && session.choices.selected != app.revealed &&
                ImGui::IsMouseHoveringRect({0, 0}, {ImGui::GetWindowPos().x, 1e6F}, false));
    }
    if (session.timeline()) {
        tab(app, "Scene", scene_panel);
        tab(app, "Order", order_panel);
        tab(app, "Textures", textures_panel);
    }
    if (session.document() && !session.document()->description.format.empty()) {
        tab(app, "Info", info_panel);
        tab(app, "Check", check_panel);
    }
    ImGui::EndTabBar();
}

std::string activity_of(App& app) {
    return app.recording.valid()        ? "Saving the clip"
           : app.session.editor_tools() ? app.session.editor_tools()->editor->activity()
                                        : "";
}

void lay_out(App& app, const auto& scene) {
    menu_bar(app);
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const float top = ImGui::GetFrameHeight();
    const float left = std::floor(std::min(ems(17), size.x / 5));
    const float right = std::floor(std::min(ems(26), size.x / 3));
    const float bottom = std::floor(ems(7));
    const float middle = size.x - left - right;
    app.viewport = {left, top, middle, size.y - top - bottom};

    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    panel("scene", app.viewport, ImGuiWindowFlags_NoScrollWithMouse, [&] {
        ImGui::PopStyleVar();
        scene();
    });
    panel("left", {0, top, left, size.y - top}, 0, [&] {
        sequences_panel(app);
        files_panel(app);
    });
    panel("right", {size.x - right, top, right, size.y - top}, 0, [&] { inspector(app); });
    panel("bottom", {left, size.y - bottom, middle, bottom}, ImGuiWindowFlags_NoScrollWithMouse,
          [&] {
              timeline(app);
              const std::string activity = activity_of(app);
              text(activity.empty() ? app.notice : activity + "...",
                   activity.empty() ? dim_color() : doubt_color);
              if (app.window.letters_lacking() > 0 && activity.empty() && app.notice.empty()) {
                  ImGui::SameLine(0, 0);
                  hint("No installed font has some of these letters. Install one, such as Noto.");
              }
          });
    show_dialogs(app);
}

std::string title_of(Session& session) {
    const EditorTools* tools = session.editor_tools();
    const InputRequest& input = session.request.input;
    const std::filesystem::path file =
        core::path_of(tools                  ? tools->editor->file()
                      : input.file.empty()   ? session.browser.visited()
                      : input.member.empty() ? input.file
                                             : input.member);
    return fmt::format("{}{}{}Diorama", tools && tools->editor->unsaved() ? "*" : "",
                       core::printable(core::text_of(file.filename())), file.empty() ? "" : " - ");
}

/// Whether a room that is in sight has yet to be loaded.
bool is_streaming(const App& app) {
    return std::ranges::any_of(app.whereabouts, [](const Whereabouts& where) {
        return std::ranges::any_of(where.visible_groups, [&](std::size_t group) {
            return std::ranges::count(where.loaded_groups, group) == 0;
        });
    });
}

Json installed_game_of(Session& session) {
    const OpenFile* document = session.document();
    return document && document->installed_game
               ? Json(core::to_utf8(core::text_of(document->installed_game->folder)))
               : Json();
}

Json state_of(App& app) {
    Session& session = app.session;
    const auto area = [](ImVec4 box) { return Json{box.x, box.y, box.z, box.w}; };
    Json state{{"file", core::to_utf8(session.request.input.file)},
               {"loads", session.loads()},
               {"error", session.error ? core::json_of(*session.error) : Json()},
               {"busy", !activity_of(app).empty()},
               {"asking", app.dialog || app.after_edits},
               {"letters_lacking", app.window.letters_lacking()},
               {"installed_game", installed_game_of(session)},
               {"scale", app.window.scale()},
               {"viewport", area(app.viewport)},
               {"timeline", area(app.timeline)}};
    if (session.timeline()) {
        const std::optional<std::size_t> sequence = session.document()->plan.setup.sequence;
        state.update(
            {{"sequence", sequence ? Json(*sequence) : Json()},
             {"playing", session.controls.playing},
             {"streaming", is_streaming(app)},
             {"time_ms",
              session.controls.playing ? Json() : core::json_of(session.timeline()->time())},
             {"eye", core::json_of(
                         session.document()->preview->to_file(core::plain(session.navigator.eye)))},
             {"group", !app.whereabouts.empty() && app.whereabouts[0].group
                           ? Json(*app.whereabouts[0].group)
                           : Json()}});
    }
    if (const EditorTools* tools = session.editor_tools()) {
        state.update({{"portals", tools->editor->layout().portals.size()},
                      {"unsaved", tools->editor->unsaved()}});
    }
    return state;
}

/// Answers whether anything has changed.
bool catch_up(App& app) {
    Session& session = app.session;
    for (const auto& action : std::exchange(app.actions, {})) {
        action();
    }
    if (session.browser.poll()) {
        app.found.reset();
    }
    if (app.recording.valid() && app.recording.wait_for(0s) == std::future_status::ready) {
        app.notice = session.note(app.recording.get()) ? app.notice : "";
    }
    session.poll();
    if (std::exchange(app.shown_load, session.loads()) == session.loads()) {
        return false;
    }
    app.textures.clear();
    app.thumbnails.clear();
    app.draw_order.clear();
    app.whereabouts.clear();
    app.labels.clear();
    return true;
}

} // namespace

void App::leave_edits(std::function<void()> then) {
    if (session.editor_tools() && session.editor_tools()->editor->unsaved()) {
        after_edits = std::move(then);
    } else {
        later(std::move(then));
    }
}

void App::open(const std::string& file, const std::string& member) {
    leave_edits([this, file, member] {
        notice.clear();
        group = batch = std::nullopt;
        session.open(file, member);
    });
}

Result<> App::run(bool report) {
    Clock::time_point before = Clock::now();
    Clock::time_point looked = before;
    Clock::time_point changed = before;
    int owed_frames =
        2; // Dear ImGui answers a click in one frame, and shows the result in the next.
    Json reported;
    Result<> status;
    while (!quitting && status) {
        ask_system(*this);
        const bool playing = session.timeline() && session.controls.playing;
        const Input input = window.begin_frame(playing || owed_frames > 0 ? 4 : 100);
        const Clock::time_point now = Clock::now();
        const Time elapsed = std::min(
            std::chrono::duration_cast<Time>(now - std::exchange(before, now)), longest_step);
        const bool looks = now - looked > look_every;
        if (looks) {
            looked = now;
            session.look_at_files();
        }
        if (input.closing) {
            leave_edits([this] { quitting = true; });
        } else if (!input.dropped.empty()) {
            open(file_to_open(input.dropped));
        }
        key = input.key;
        press(*this, key);
        owed_frames = catch_up(*this) || input.stirred ? 2 : std::max(owed_frames - 1, 0);

        std::vector<float> samples;
        if (session.timeline()) {
            session.advance(elapsed, samples);
        }
        speaker.play(samples);
        lay_out(*this, [&] {
            const bool moved = steer(*this, core::to_seconds(elapsed));
            owed_frames = moved ? 2 : owed_frames;
            changed = owed_frames > 0 ? now : changed;
            if (playing || owed_frames > 0 ||
                (looks && (now - changed < settling || is_streaming(*this)))) {
                status = draw_scene(*this, moved);
            }
            show_scene(*this);
        });
        window.set_title(title_of(session));
        window.end_frame();
        if (Json state = report ? state_of(*this) : Json(); status && state != reported) {
            status = cli::Console::print(core::to_line(reported = std::move(state)));
            status = status ? cli::Console::flush() : status;
        }
    }
    return status;
}

} // namespace diorama::viewer
