// The left panel: the sequences, the mounts and the browser.
#include "viewer/ui/app.hpp"

#include "core/paths.hpp"
#include "vfs/path.hpp"

#include <fmt/core.h>
#include <imgui_stdlib.h>

namespace diorama::viewer {
namespace {

void mount_row(App& app, const std::string& path, bool is_remembered) {
    ImGui::PushID(path.c_str());
    if (ImGui::SmallButton("x")) {
        app.later([&app, path] { app.session.set_mounted(path, false); });
    }
    tooltip("Unmount it");
    ImGui::SameLine();
    if (!is_remembered) {
        if (ImGui::SmallButton("Keep")) {
            app.later([&app, path] { app.session.set_mounted(path, true); });
        }
        tooltip("Otherwise it is mounted only until you open another, or close the window");
        ImGui::SameLine();
    }
    text(core::printable(core::text_of(core::path_of(path).filename())));
    tooltip(core::printable(path));
    ImGui::PopID();
}

void installed_game_row(App& app, const Installation& game) {
    const std::string path = core::text_of(game.folder);
    if (ImGui::SmallButton("x")) {
        app.later([&app, name = game.game] { app.session.decline(name); });
    }
    tooltip("Do without it, until you close the window");
    ImGui::SameLine();
    if (ImGui::SmallButton("Keep")) {
        app.later([&app, path] { app.session.set_mounted(path, true); });
    }
    tooltip("Mount it for every file, list its models, and remember that");
    ImGui::SameLine();
    text(game.game);
    tooltip("It was found in " + core::printable(path));
}

void mounts(App& app) {
    const AssetBrowser& browser = app.session.browser;
    heading("Mounted");
    if (const OpenFile* document = app.session.document(); document && document->installed_game) {
        installed_game_row(app, *document->installed_game);
    }
    for (const std::string& path : browser.mounts()) {
        mount_row(app, path, true);
    }
    if (!browser.visited().empty()) {
        mount_row(app, browser.visited(), false);
    }
    for (const auto& [game, folder] : app.session.offers) {
        const std::string path = core::text_of(folder);
        if (button(("Use " + game).c_str(), true,
                   "It is installed in " + core::printable(path) +
                       ". Mount it, and remember that")) {
            app.later([&app, path] { app.session.set_mounted(path, true); });
        }
    }
    if (button("Folder...", true,
               "Mount a game's folder, for the textures and sounds that models need")) {
        ask_to_mount(app, PathQuestion::Kind::folder);
    }
    flow("Archive...");
    if (button("Archive...", true, "Mount a map or another archive, for the same")) {
        ask_to_mount(app, PathQuestion::Kind::file);
    }
}

} // namespace

void sequences_panel(App& app) {
    Session& session = app.session;
    if (!session.timeline() || session.document()->preview->model().sequences.empty()) {
        return;
    }
    const std::vector<Sequence>& sequences = session.document()->preview->model().sequences;
    const std::optional<std::size_t> playing = session.document()->plan.setup.sequence;
    heading("Sequences");
    const float whole =
        ImGui::GetTextLineHeightWithSpacing() * static_cast<float>(sequences.size() + 1);
    ImGui::BeginChild("sequences", {0, std::min(whole, ImGui::GetContentRegionAvail().y * 0.45F)});
    clipped(sequences.size() + 1, [&](std::size_t i) {
        if (i == sequences.size()) {
            if (row("Rest pose", !playing)) {
                session.play("none");
            }
        } else if (row(sequences[i].name, playing == i,
                       fmt::format("{:.1f} s", core::to_seconds(sequences[i].duration)))) {
            session.play(std::to_string(i));
        }
    });
    ImGui::EndChild();
}

void files_panel(App& app) {
    Session& session = app.session;
    mounts(app);
    heading("Files");
    ImGui::SetNextItemWidth(-1);
    const bool typed = ImGui::InputTextWithHint("##search", "Search", &app.search);
    if (ImGui::Checkbox("Textures too", &app.with_textures) || typed || !app.found) {
        app.found = session.browser.search(app.search, app.with_textures);
    }
    ImGui::BeginChild("files");
    if (app.found->empty()) {
        hint(session.browser.listing()
                 ? "Looking..."
                 : "No models. Open a folder or an archive that has some, or drop one here.");
    }
    const std::string open_file = core::text_of(core::path_of(session.request.input.file));
    clipped(app.found->size(), [&](std::size_t i) {
        const AssetBrowser::Entry& entry = *(*app.found)[i];
        const bool is_open =
            entry.member == session.request.input.member && entry.file.ends_with(open_file);
        // Files of one name are told apart by their folders.
        const std::string_view folder = vfs::folder_of(entry.name);
        const std::string_view within = vfs::file_name_of(folder.substr(0, folder.size() - 1));
        constexpr std::size_t longest_aside = 12;
        if (row(vfs::file_name_of(entry.name), is_open && session.document(),
                within.size() <= longest_aside ? within : "")) {
            app.open(entry.file, entry.member);
        }
        tooltip(entry.name);
    });
    ImGui::EndChild();
}

} // namespace diorama::viewer
