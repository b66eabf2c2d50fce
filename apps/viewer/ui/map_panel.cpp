// The tab of a map's entities, its difficulty, its scripts and its saves.
#include "viewer/ui/app.hpp"

#include "core/paths.hpp"

#include <imgui_stdlib.h>

namespace diorama::viewer {
namespace {

using core::printable;

void save_controls(App& app, const asset::Director& director) {
    PlayRequest& play = app.session.request.play;
    const std::optional<int> difficulty = director.difficulty();
    if (const auto chosen =
            difficulty ? choose("Difficulty", {"0, easy", "1, medium", "2, hard"}, *difficulty)
                       : std::nullopt) {
        play.difficulty = static_cast<int>(*chosen);
        play.restore.clear();
        app.reload();
    }
    const std::string usual =
        core::text_of(core::path_of(app.session.request.input.file).replace_extension(".save"));
    if (ImGui::Button("Save...")) {
        app.dialog = {{PathQuestion::Kind::new_file,
                       "Save the map",
                       "Its entities and scripts, as they are when you confirm.",
                       usual,
                       {".save"}},
                      [&app](const std::string& path) {
                          app.notice =
                              app.session.note(app.session.document()->preview->director().save(
                                  core::path_of(path)))
                                  ? "Saved " + printable(path)
                                  : "";
                      }};
    }
    ImGui::SameLine();
    if (ImGui::Button("Restore...")) {
        app.dialog = {
            {PathQuestion::Kind::file, "Restore", "A save of this map.", usual, {".save"}},
            [&app](const std::string& path) {
                app.later([&app, path] { app.session.restore(path); });
            }};
    }
    ImGui::SameLine();
    if (button("Start afresh", !play.restore.empty(), "From the map, and not from the save")) {
        app.later([&app] { app.session.restore(""); });
    }
}

void entity_list(App& app, const asset::Director& director) {
    ImGui::SetNextItemWidth(-1);
    ImGui::InputTextWithHint("##entities", "Search by name or class", &app.entity_search);
    std::vector<asset::EntitySummary> entities = director.entities();
    const std::string wanted = core::lower_case(app.entity_search);
    std::erase_if(entities, [&](const asset::EntitySummary& one) {
        return core::lower_case(fmt::format("{} {}", one.name, one.type)).find(wanted) ==
               std::string::npos;
    });
    ImGui::BeginChild("entities", {0, ImGui::GetContentRegionAvail().y * 0.34F});
    clipped(entities.size(), [&](std::size_t i) {
        if (row(printable(entities[i].name), entities[i].name == app.session.entity,
                printable(entities[i].type).substr(0, 28))) {
            app.session.entity = entities[i].name;
        }
    });
    ImGui::EndChild();
}

void keys_table(const asset::EntityDetails& entity) {
    if (!ImGui::BeginTable("keys", 2, ImGuiTableFlags_RowBg | ImGuiTableFlags_Resizable)) {
        return;
    }
    ImGui::TableSetupColumn("Key", ImGuiTableColumnFlags_WidthStretch, 2);
    ImGui::TableSetupColumn("Value", ImGuiTableColumnFlags_WidthStretch, 3);
    for (const auto& [key, settings] : entity.keys) {
        ImGui::TableNextColumn();
        text(printable(key));
        ImGui::TableNextColumn();
        text(printable(settings.front().value));
        hint(printable(settings.front().origin));
        for (const asset::EntityDetails::Setting& under : std::span{settings}.subspan(1)) {
            hint(printable("hides \"" + under.value + "\" of " + under.origin));
        }
    }
    ImGui::EndTable();
}

void script_line(App& app) {
    Timeline& timeline = *app.session.timeline();
    ImGui::BeginChild("printed", {0, ems(4)}, true);
    const bool at_end = ImGui::GetScrollY() >= ImGui::GetScrollMaxY();
    hint(timeline.printed().empty() ? "What scripts print appears here."
                                    : core::to_utf8(timeline.printed()));
    if (at_end) {
        ImGui::SetScrollHereY(1);
    }
    ImGui::EndChild();
    ImGui::SetNextItemWidth(-1);
    if (ImGui::InputTextWithHint("##script", "sys.println(sys.getTime());", &app.statement,
                                 ImGuiInputTextFlags_EnterReturnsTrue)) {
        app.session.error.reset();
        app.statement =
            app.session.note(timeline.execute(
                app.statement +
                (app.statement.ends_with(';') || app.statement.ends_with('}') ? "" : ";")))
                ? ""
                : app.statement;
        ImGui::SetKeyboardFocusHere(-1);
    }
}

} // namespace

void map_panel(App& app) {
    const asset::Director& director = app.session.document()->preview->director();
    save_controls(app, director);
    entity_list(app, director);
    ImGui::Separator();
    ImGui::BeginChild("keys", {0, -ems(6)});
    if (const std::optional<asset::EntityDetails> entity = director.entity(app.session.entity)) {
        text(printable(app.session.entity + ", an " + entity->actual_class +
                       (entity->is_placeholder ? " that stands in for its class" : "")));
        if (ImGui::SmallButton("Look at it")) {
            Navigator& navigator = app.session.steer();
            navigator.frame(core::to_glm(entity->origin), 2 * navigator.yard);
        }
        keys_table(*entity);
    } else {
        hint("Choose an entity here or in the picture, to see its keys and where each came from.");
    }
    ImGui::EndChild();
    script_line(app);
}

} // namespace diorama::viewer
