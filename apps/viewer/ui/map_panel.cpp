// The tab of a map's entities, its difficulty, its scripts and its saves.
#include "viewer/ui/app.hpp"

#include "diorama/level.hpp"

#include <imgui_stdlib.h>

namespace diorama::viewer {
namespace {

using core::printable;

void save_controls(App& app, const Level& level) {
    PlayRequest& play = app.session.request.play;
    if (const auto chosen =
            choose("Difficulty", {"0, easy", "1, medium", "2, hard"}, level.difficulty())) {
        play.difficulty = static_cast<int>(*chosen);
        play.restore.clear();
        app.reload();
    }
    const std::string usual =
        std::filesystem::path{app.session.request.input.file}.replace_extension(".save");
    if (ImGui::Button("Save...")) {
        app.dialog = {"Save the map", "Its entities and scripts, as they are when you confirm.",
                      usual, true, [&app](const std::string& path) {
                          app.notice =
                              app.session.note(app.session.document()->preview->level()->save(path))
                                  ? "Saved " + printable(path)
                                  : "";
                      }};
    }
    ImGui::SameLine();
    if (ImGui::Button("Restore...")) {
        app.dialog = {"Restore", "A save of this map.", usual, false,
                      [&app](const std::string& path) {
                          app.later([&app, path] { app.session.restore(path); });
                      }};
    }
    ImGui::SameLine();
    if (button("Start afresh", !play.restore.empty(), "From the map, and not from the save")) {
        app.later([&app] { app.session.restore(""); });
    }
}

void entity_list(App& app, const Level& level) {
    ImGui::SetNextItemWidth(-1);
    ImGui::InputTextWithHint("##entities", "Search by name or class", &app.entity_search);
    std::vector<Entity*> entities = level.entities();
    const std::string wanted = core::lower_case(app.entity_search);
    std::erase_if(entities, [&](const Entity* one) {
        return core::lower_case(one->name() + ' ' + std::string{one->args().text("classname")})
                   .find(wanted) == std::string::npos;
    });
    ImGui::BeginChild("entities", {0, ImGui::GetContentRegionAvail().y * 0.34F});
    clipped(entities.size(), [&](std::size_t i) {
        if (row(printable(entities[i]->name()), entities[i]->name() == app.session.entity,
                printable(entities[i]->args().text("classname")).substr(0, 28))) {
            app.session.entity = entities[i]->name();
        }
    });
    ImGui::EndChild();
}

void keys_table(const Entity& entity) {
    if (!ImGui::BeginTable("keys", 2, ImGuiTableFlags_RowBg | ImGuiTableFlags_Resizable)) {
        return;
    }
    ImGui::TableSetupColumn("Key", ImGuiTableColumnFlags_WidthStretch, 2);
    ImGui::TableSetupColumn("Value", ImGuiTableColumnFlags_WidthStretch, 3);
    for (const auto& arg : entity.args().all()) {
        ImGui::TableNextColumn();
        text(printable(arg->key));
        ImGui::TableNextColumn();
        text(printable(arg->value));
        hint(printable(arg->origin));
        for (const Arg* under = arg->hidden.get(); under != nullptr; under = under->hidden.get()) {
            hint(printable("hides \"" + under->value + "\" of " + under->origin));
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
    const Level& level = *app.session.document()->preview->level();
    save_controls(app, level);
    entity_list(app, level);
    ImGui::Separator();
    ImGui::BeginChild("keys", {0, -ems(6)});
    if (const Entity* entity = level.find(app.session.entity)) {
        text(printable(entity->name() + ", an " + entity->class_name() +
                       (entity->is_placeholder() ? " that stands in for its class" : "")));
        if (ImGui::SmallButton("Look at it")) {
            Navigator& navigator = app.session.steer();
            navigator.frame(core::to_glm(entity->world_origin()), 2 * navigator.yard);
        }
        keys_table(*entity);
    } else {
        hint("Choose an entity here or in the picture, to see its keys and where each came from.");
    }
    ImGui::EndChild();
    script_line(app);
}

} // namespace diorama::viewer
