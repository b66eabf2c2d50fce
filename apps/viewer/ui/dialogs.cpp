// Asking for a path, and about unsaved edits.
#include "viewer/ui/app.hpp"

#include "api/games.hpp"
#include "core/paths.hpp"
#include "core/try.hpp"
#include "diorama/preview.hpp"
#include "media/media.hpp"
#include "platform/disk.hpp"
#include "render/offscreen/read_back.hpp"
#include "vfs/pick.hpp"
#include "viewer/state/command_line.hpp"
#include "viewer/system/folders.hpp"

#include <SDL_keycode.h>
#include <imgui_stdlib.h>

#include <algorithm>

namespace diorama::viewer {
namespace {

namespace fs = std::filesystem;
using Kind = PathQuestion::Kind;

constexpr std::size_t most_listed = 5000;

std::string folder_for(App& app) {
    const EditorTools* tools = app.session.editor_tools();
    const fs::path file =
        core::path_of(tools ? tools->editor->file() : app.session.request.input.file);
    return core::text_of(
        core::normal((platform::exists(file) ? platform::absolute(file).parent_path()
                                             : platform::absolute(".")) /
                     ""));
}

std::string stem_for(App& app) {
    const InputRequest& input = app.session.request.input;
    return core::text_of(core::path_of(input.member.empty() ? input.file : input.member).stem());
}

std::vector<std::string> archive_extensions() {
    return {vfs::archive_extensions.begin(), vfs::archive_extensions.end()};
}

std::vector<std::string> known_extensions() {
    std::vector<std::string> all = archive_extensions();
    all.emplace_back(".json"); // A project, or an actor's text.
    for (const asset::Game& game : api::games().all()) {
        for (const asset::Format& format : game.formats) {
            for (const vfs::Extension& extension : format.extensions) {
                if (extension.kind != vfs::FileKind::sound) {
                    all.emplace_back(extension.text);
                }
            }
        }
    }
    return all;
}

/// What is in the path's folder and begins like its name. Folders come first, and end in '/'.
std::vector<std::string> completions_of(const fs::path& path) {
    std::vector<std::string> names{"../"};
    const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
    for (const auto& [name, type] : platform::list_folder(folder).entries) {
        if (names.size() < most_listed && !name.starts_with('.') &&
            core::starts_ignoring_case(name, core::text_of(path.filename()))) {
            const bool is_folder = type == fs::file_type::directory ||
                                   (type == fs::file_type::symlink &&
                                    platform::is_folder(folder / core::path_of(name)));
            names.push_back(is_folder ? name + '/' : name);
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

bool entered(const App& app) {
    return app.key == SDLK_RETURN || app.key == SDLK_KP_ENTER;
}

bool cancelled(const App& app) {
    ImGui::SameLine();
    return ImGui::Button("Cancel") || app.key == SDLK_ESCAPE;
}

void ask_for_path(App& app) {
    PathQuestion& question = app.dialog->question;
    if (!begin_modal(question.title.c_str())) {
        return;
    }
    hint(question.help);
    Glyphs::want(question.path);
    if (ImGui::IsWindowAppearing()) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-1);
    ImGui::InputText("##path", &question.path);
    ImGui::BeginChild("folder", {0, ems(16)}, true);
    const fs::path path = core::path_of(question.path);
    const std::vector<std::string> names = completions_of(path);
    clipped(names.size(), [&](std::size_t i) {
        if (row(core::printable(names[i]), false)) {
            question.path =
                core::text_of(core::normal(path.parent_path() / core::path_of(names[i])));
        }
    });
    ImGui::EndChild();
    const bool replaces = question.kind == Kind::new_file && platform::exists(path);
    const bool accepted =
        ImGui::Button(replaces ? "Replace it" : "OK") || (entered(app) && !replaces);
    if (const bool dropped = cancelled(app); accepted || dropped) {
        ImGui::CloseCurrentPopup();
        if (const Dialog done = *std::exchange(app.dialog, std::nullopt); accepted) {
            done.accept(done.question.path);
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
    const bool saves = ImGui::Button("Save") || entered(app);
    ImGui::SameLine();
    const bool discards = ImGui::Button("Discard");
    if (cancelled(app) || saves || discards) {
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

void ask_to_open(App& app, Kind kind) {
    const bool is_file = kind == Kind::file;
    app.dialog = {{kind, is_file ? "Open" : "Open a folder",
                   is_file ? "A model, building, map, project, texture or archive."
                           : "Its models are listed on the left.",
                   folder_for(app), is_file ? known_extensions() : std::vector<std::string>{}},
                  [&app](const std::string& path) { app.open(path); }};
}

void ask_to_mount(App& app, Kind kind) {
    const bool is_file = kind == Kind::file;
    app.dialog = {{kind, is_file ? "Mount an archive" : "Mount a folder",
                   "A game's folder, a map or another archive, in which to find what models need. "
                   "It is remembered.",
                   folder_for(app), is_file ? archive_extensions() : std::vector<std::string>{}},
                  [&app](const std::string& path) {
                      app.later([&app, path] { app.session.set_mounted(path, true); });
                  }};
}

void ask_to_record(App& app, bool clip) {
    PathQuestion question =
        clip ? PathQuestion{.title = "Save a clip",
                            .help = "A .webp, .gif, .mp4 or .webm file of the whole sequence, "
                                    "without overlays and with nothing hidden.",
                            .extensions = {".webp", ".gif", ".mp4", ".webm"}}
             : PathQuestion{.title = "Save a picture",
                            .help = "A .png or .jpg file of the view as it is.",
                            .extensions = {".png", ".jpg"}};
    question.kind = Kind::new_file;
    const fs::path folder = app.pictures.empty() ? pictures_folder() : app.pictures;
    question.path = (folder.empty() ? folder_for(app) : core::text_of(folder / "")) +
                    stem_for(app) + "-view" + question.extensions.front();
    app.dialog = {question, [&app](const std::string& path) {
                      app.pictures = core::path_of(path).parent_path();
                      record(app, path);
                  }};
}

void copy_command(App& app) {
    const std::string command =
        render_command(app.session.repeat(false), stem_for(app) + "-view.png");
    ImGui::SetClipboardText(command.c_str());
    app.notice = "Copied: " + core::printable(command);
}

void ask_system(App& app) {
    if (!app.dialog || app.dialog->is_in_window) {
        return;
    }
    const std::optional<std::string> path = app.window.ask_system(app.dialog->question);
    if (!path) {
        app.dialog->is_in_window = true;
    } else if (const Dialog done = *std::exchange(app.dialog, std::nullopt); !path->empty()) {
        done.accept(*path);
    }
}

void show_dialogs(App& app) {
    if (app.dialog && app.dialog->is_in_window) {
        ask_for_path(app);
    } else if (app.after_edits) {
        ask_about_edits(app);
    }
}

} // namespace diorama::viewer
