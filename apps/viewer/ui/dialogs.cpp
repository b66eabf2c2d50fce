// Asking for a path, and about unsaved edits.
#include "viewer/ui/app.hpp"

#include "core/paths.hpp"
#include "core/try.hpp"
#include "diorama/preview.hpp"
#include "media/media.hpp"
#include "render/offscreen/read_back.hpp"
#include "viewer/state/command_line.hpp"

#include <SDL_scancode.h>
#include <imgui_stdlib.h>

#include <algorithm>

namespace diorama::viewer {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_listed = 5000;

std::string folder_for(App& app) {
    std::error_code absent;
    const EditorTools* tools = app.session.editor_tools();
    const fs::path file =
        core::path_of(tools ? tools->editor->file() : app.session.request.input.file);
    return core::text_of((fs::exists(file, absent) ? fs::absolute(file, absent).parent_path()
                                                   : fs::current_path(absent)) /
                         "");
}

std::string stem_for(App& app) {
    const InputRequest& input = app.session.request.input;
    return core::text_of(core::path_of(input.member.empty() ? input.file : input.member).stem());
}

/// What is in the path's folder and begins like its name. Folders come first, and end in '/'.
std::vector<std::string> completions_of(const fs::path& path) {
    std::vector<std::string> names{"../"};
    std::error_code failure;
    for (fs::directory_iterator next{path.has_parent_path() ? path.parent_path() : ".", failure};
         !failure && next != fs::directory_iterator{} && names.size() < most_listed;
         next.increment(failure)) {
        const std::string name = core::text_of(next->path().filename());
        if (std::error_code unknown;
            !name.starts_with('.') &&
            core::starts_ignoring_case(name, core::text_of(path.filename()))) {
            names.push_back(next->is_directory(unknown) ? name + '/' : name);
        }
    }
    std::ranges::sort(names, {}, [](const std::string& name) {
        return std::pair{!name.ends_with('/'), core::lower_case(name)};
    });
    return names;
}

bool begin_modal(const char* title) {
    ImGui::OpenPopup(title);
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({ems(38), 0});
    return ImGui::BeginPopupModal(title, nullptr,
                                  ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
}

bool cancelled() {
    ImGui::SameLine();
    return ImGui::Button("Cancel") || ImGui::IsKeyPressed(SDL_SCANCODE_ESCAPE);
}

void ask_for_path(App& app) {
    Dialog& dialog = *app.dialog;
    if (!begin_modal(dialog.title.c_str())) {
        return;
    }
    hint(dialog.help);
    Glyphs::want(dialog.path);
    if (ImGui::IsWindowAppearing()) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-1);
    const bool entered =
        ImGui::InputText("##path", &dialog.path, ImGuiInputTextFlags_EnterReturnsTrue);
    ImGui::BeginChild("folder", {0, ems(16)}, true);
    const fs::path path = core::path_of(dialog.path);
    const std::vector<std::string> names = completions_of(path);
    clipped(names.size(), [&](std::size_t i) {
        if (row(core::printable(names[i]), false)) {
            dialog.path =
                core::text_of((path.parent_path() / core::path_of(names[i])).lexically_normal());
        }
    });
    ImGui::EndChild();
    std::error_code absent;
    const bool replaces = dialog.writes && fs::exists(path, absent);
    const bool accepted = ImGui::Button(replaces ? "Replace it" : "OK") || (entered && !replaces);
    if (const bool dropped = cancelled(); accepted || dropped) {
        ImGui::CloseCurrentPopup();
        if (const Dialog done = *std::exchange(app.dialog, std::nullopt); accepted) {
            done.accept(done.path);
        }
    } else if (replaces) {
        ImGui::SameLine();
        text("There is a file of this name.", doubt_color);
    }
    ImGui::EndPopup();
}

void ask_about_edits(App& app) {
    if (!begin_modal("Unsaved edits")) {
        return;
    }
    wow::edit::Editor& editor = *app.session.editor_tools()->editor;
    text(core::printable(editor.file()) + " has edits that are not saved.");
    const bool saves = ImGui::Button("Save") || ImGui::IsKeyPressed(SDL_SCANCODE_RETURN);
    ImGui::SameLine();
    const bool discards = ImGui::Button("Discard");
    if (cancelled() || saves || discards) {
        ImGui::CloseCurrentPopup();
        if (const auto then = std::exchange(app.after_edits, {});
            discards || (saves && app.session.note(editor.save()))) {
            app.later(then);
        }
    }
    ImGui::EndPopup();
}

void record(App& app, const std::string& path) {
    if (!app.session.timeline()) {
        return;
    }
    const std::optional<media::Medium> medium = media::medium_of(core::path_of(path));
    app.notice = "Saved " + core::printable(path);
    if (medium == media::Medium::png || medium == media::Medium::jpeg) {
        const output::Gate gate{app.session.document()->files.system()};
        Image image = render::read_back(app.scene);
        render::straighten_alpha(image);
        app.notice = app.session.note(media::write_picture({core::path_of(path), gate}, image))
                         ? app.notice
                         : "";
        return;
    }
    app.recording =
        std::async(std::launch::async, [request = app.session.repeat(true), path]() -> Result<> {
            const Result<Rendered> rendered = render_file(request, core::path_of(path), {});
            DIORAMA_TRY(rendered);
            return {};
        });
}

} // namespace

void ask_to_open(App& app) {
    app.dialog = {"Open", "A model, building, map, project, texture or archive.", folder_for(app),
                  false, [&app](const std::string& path) { app.open(path); }};
}

void ask_to_mount(App& app) {
    app.dialog = {"Mount",
                  "A game's folder, a map or another archive, in which to find what models need. "
                  "It is remembered.",
                  folder_for(app), false, [&app](const std::string& path) {
                      app.later([&app, path] { app.session.set_mounted(path, true); });
                  }};
}

void ask_to_record(App& app, bool clip) {
    app.dialog = {clip ? "Save a clip" : "Save a picture",
                  clip ? "A .webp, .gif, .mp4 or .webm file of the whole sequence, without "
                         "overlays and with nothing hidden."
                       : "A .png or .jpg file of the view as it is.",
                  folder_for(app) + stem_for(app) + (clip ? "-view.webp" : "-view.png"), true,
                  [&app](const std::string& path) { record(app, path); }};
}

void copy_command(App& app) {
    const std::string command =
        render_command(app.session.repeat(false), stem_for(app) + "-view.png");
    ImGui::SetClipboardText(command.c_str());
    app.notice = "Copied: " + core::printable(command);
}

void show_dialogs(App& app) {
    if (app.dialog) {
        ask_for_path(app);
    } else if (app.after_edits) {
        ask_about_edits(app);
    }
}

} // namespace diorama::viewer
