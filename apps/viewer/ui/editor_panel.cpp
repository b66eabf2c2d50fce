// The building editor's tab.
#include "viewer/ui/app.hpp"

#include <fmt/core.h>
#include <imgui_stdlib.h>

#include <algorithm>

namespace diorama::viewer {
namespace {

using core::printable;
using Kind = EditorTools::Selection::Kind;
using wow::LightSource;
using wow::build::BatchClass;
using wow::build::Project;
using wow::build::Role;
using wow::edit::Editor;
using wow::edit::Edits;
using wow::edit::Indices;
using wow::edit::Layout;

std::vector<std::string> group_names(const Layout& layout) {
    std::vector<std::string> names;
    std::ranges::transform(layout.groups, std::back_inserter(names),
                           [](const Layout::Group& one) { return printable(one.name); });
    return names;
}

void tool_button(EditorTools& bench, const char* label, EditorTools::Tool tool, bool enabled,
                 const char* help) {
    ImGui::PushStyleColor(
        ImGuiCol_Button,
        ImGui::GetStyleColorVec4(bench.tool == tool ? ImGuiCol_ButtonActive : ImGuiCol_Button));
    if (button(label, enabled, help)) {
        bench.tool = bench.tool == tool ? EditorTools::Tool::select : tool;
    }
    ImGui::PopStyleColor();
}

void project_buttons(App& app, Editor& editor) {
    if (button("Undo", editor.can_undo())) {
        editor.undo();
    }
    flow("Redo");
    if (button("Redo", editor.can_redo())) {
        editor.redo();
    }
    flow("Save");
    if (button("Save", true, printable(editor.file()))) {
        app.session.note(editor.save());
    }
    flow("Build");
    if (button("Build", true, "Writes the building beside the project")) {
        editor.build(false);
    }
    flow("Bake");
    if (button("Bake", true, "Builds it, and writes a lit copy")) {
        editor.build(true);
    }
    flow("By day  ");
    ImGui::Checkbox("By day", &editor.daylight);
    for (const Diagnostic& warning : editor.warnings()) {
        text(printable(warning.message), doubt_color);
    }
}

/// Answers whether its name was clicked.
bool triangles_row(EditorTools& bench, Indices triangles, std::string_view name,
                   std::string_view aside, bool current) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {2, 0});
    if (bool shown = !bench.is_hidden(triangles); ImGui::Checkbox("##shown", &shown)) {
        bench.hide(triangles, !shown);
    }
    ImGui::PopStyleVar();
    tooltip("Show it");
    ImGui::SameLine();
    const bool clicked = row(printable(name), current, aside);
    if (clicked) {
        bench.select(triangles, ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl);
    }
    return clicked;
}

void group_list(App& app, EditorTools& bench) {
    const Layout& layout = bench.editor->layout();
    ImGui::BeginChild("groups", {0, ems(11)}, true);
    for (std::size_t i = 0; i < bench.groups().size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        if (triangles_row(bench, bench.groups()[i].triangles, layout.groups[i].name,
                          layout.groups[i].indoor ? "indoor" : "outdoor",
                          app.group == i && !app.batch)) {
            app.group = i;
            app.batch.reset();
        }
        ImGui::Indent();
        for (const auto& [batch, triangles] : app.group == i
                                                  ? bench.groups()[i].batches
                                                  : decltype(EditorTools::Contents::batches){}) {
            ImGui::PushID(static_cast<int>(batch));
            if (triangles_row(bench, triangles, layout.batches[batch],
                              std::to_string(triangles.size()), app.batch == batch)) {
                app.batch = batch;
            }
            ImGui::PopID();
        }
        ImGui::Unindent();
        ImGui::PopID();
    }
    ImGui::EndChild();
}

void group_fields(EditorTools& bench, std::size_t group) {
    const Layout& layout = bench.editor->layout();
    if (const auto name = edit_text("Group name", layout.groups[group].name)) {
        bench.edit([&](Edits& edits) { edits.rename_group(group, *name); });
    }
    if (const auto kind =
            choose("It is", {"Outdoor", "Indoor"}, std::size_t{layout.groups[group].indoor})) {
        bench.edit([&](Edits& edits) { edits.set_indoor(group, *kind == 1); });
    }
    if (const auto into = choose("Merge into", group_names(layout), SIZE_MAX)) {
        bench.edit([&](Edits& edits) { edits.merge_groups(group, *into); });
    }
}

void batch_fields(EditorTools& bench, const EditorTools::Contents& group, std::size_t batch) {
    const Layout& layout = bench.editor->layout();
    const Indices triangles = group.batches.at(batch);
    if (const auto name = edit_text("Batch name", layout.batches[batch])) {
        bench.edit([&](Edits& edits) { edits.move_to_batch(triangles, *name); });
    }
    const std::vector<Project::Batch>& edited = bench.editor->project().batches;
    const auto own = std::ranges::find(edited, layout.batches[batch], &Project::Batch::name);
    const std::size_t now =
        own != edited.end() && own->batch_class ? static_cast<std::size_t>(*own->batch_class) : 3;
    if (const auto chosen =
            choose("Class", {"Transition", "Interior", "Exterior", "As its group"}, now)) {
        bench.edit([&](Edits& edits) {
            edits.set_batch_class(triangles, *chosen < 3
                                                 ? std::optional{static_cast<BatchClass>(*chosen)}
                                                 : std::nullopt);
        });
    }
    std::vector<std::string> names;
    std::ranges::transform(group.batches, std::back_inserter(names),
                           [&](const auto& one) { return layout.batches[one.first]; });
    if (const auto into = choose("Merge into", names, SIZE_MAX)) {
        std::vector<std::size_t> both =
            std::next(group.batches.begin(), static_cast<std::ptrdiff_t>(*into))->second;
        both.insert(both.end(), triangles.begin(), triangles.end());
        bench.edit([&](Edits& edits) { edits.move_to_batch(both, names[*into]); });
    }
}

void selection_fields(EditorTools& bench) {
    const Layout& layout = bench.editor->layout();
    if (const auto reach = choose("A click takes",
                                  {"A triangle", "A flat face", "An object", "A batch", "A group"},
                                  static_cast<std::size_t>(bench.reach))) {
        bench.reach = static_cast<EditorTools::Reach>(*reach);
    }
    const Indices chosen = bench.selection();
    hint(chosen.empty() ? "None is selected. Click in the picture; Shift adds."
                        : fmt::format("{} are selected.", chosen.size()));
    if (button("New group", !chosen.empty(), "Splits them off into a group of their own")) {
        bench.edit([&](Edits& edits) { edits.make_group(chosen, "Group"); });
    }
    flow("New batch");
    if (button("New batch", !chosen.empty(), "Splits them off into a batch of their own")) {
        bench.edit([&](Edits& edits) { edits.make_batch(chosen); });
    }
    flow("Hide");
    if (button("Hide", !chosen.empty())) {
        bench.hide(chosen);
    }
    flow("Show all");
    if (button("Show all", bench.hides_any())) {
        bench.show_all();
    }
    if (chosen.empty()) {
        return;
    }
    if (const auto group =
            choose("To group", group_names(layout), layout.triangles[chosen.front()].group)) {
        bench.edit([&](Edits& edits) { edits.move_to_group(chosen, *group); });
    }
    if (const auto batch =
            choose("To batch", layout.batches, layout.triangles[chosen.front()].batch)) {
        bench.edit([&](Edits& edits) { edits.move_to_batch(chosen, layout.batches[*batch]); });
    }
    if (const auto role = choose("They are", {"Solid", "Decoration", "Collision only", "Left out"},
                                 static_cast<std::size_t>(layout.triangles[chosen.front()].role))) {
        bench.edit([&](Edits& edits) { edits.set_role(chosen, static_cast<Role>(*role)); });
    }
}

std::string name_of(const Editor& editor, EditorTools::Selection thing) {
    const Layout& layout = editor.layout();
    if (thing.kind == Kind::portal) {
        const auto [front, back] = layout.portals[thing.index].groups;
        return fmt::format("{} to {}", layout.groups[front].name, layout.groups[back].name);
    }
    return thing.kind == Kind::light ? layout.lights[thing.index].name
                                     : editor.project().doodads[thing.index].model;
}

void light_fields(EditorTools& bench, LightSource light) {
    bool changed = false;
    const auto take = [&changed](auto& field, const auto& typed) {
        changed = changed || typed;
        field = typed.value_or(field);
    };
    const auto kind =
        choose("Kind", {"Point", "Spot", "Sun", "Ambient"}, static_cast<std::size_t>(light.kind));
    take(light.kind, kind ? std::optional{static_cast<LightSource::Kind>(*kind)} : std::nullopt);
    take(light.position, light.is_lamp() ? edit_point("Position", light.position) : std::nullopt);
    const bool aims = light.kind == LightSource::Kind::spot || light.kind == LightSource::Kind::sun;
    take(light.direction, aims ? edit_point("Direction", light.direction) : std::nullopt);
    take(light.intensity, edit_number("Intensity", light.intensity));
    take(light.color, edit_color("Colour", light.color));
    if (changed) {
        bench.edit([&](Edits& edits) { edits.put_light(light); });
    }
}

void doodad_fields(Editor& editor, std::size_t index) {
    Project::Doodad doodad = editor.project().doodads[index];
    const std::string model = edit_text("Its model", doodad.model).value_or("");
    doodad.model = model.empty() ? doodad.model : model;
    doodad.set = edit_text("Set", doodad.set).value_or(doodad.set);
    doodad.position = edit_point("Position", doodad.position).value_or(doodad.position);
    doodad.degrees = edit_point("Degrees", doodad.degrees).value_or(doodad.degrees);
    doodad.scale = std::max(edit_number("Scale", doodad.scale).value_or(doodad.scale), 0.001F);
    if (doodad != editor.project().doodads[index]) {
        editor.edit([&](Project& project) { project.doodads[index] = doodad; });
    }
}

void things(EditorTools& bench) {
    using enum EditorTools::Tool;
    Editor& editor = *bench.editor;
    tool_button(bench, "+ Portal", portal, true,
                "Then click the floor or the side of an opening (P)");
    flow("+ Light");
    tool_button(bench, "+ Light", light, true, "Then click a surface (L)");
    flow("+ Doodad");
    tool_button(bench, "+ Doodad", doodad, !bench.doodad_model.empty(),
                "Name its model below, and then click a surface (O)");
    flow("Move");
    tool_button(bench, "Move", move, bench.thing.has_value(), "Then click its new place (G)");
    flow("Delete");
    if (button("Delete", bench.thing.has_value())) {
        bench.remove_thing();
    }
    ImGui::InputTextWithHint("Doodad model", "World/Chair.m2", &bench.doodad_model);
    const std::vector<EditorTools::Selection> all = bench.things();
    ImGui::BeginChild("things", {0, ems(8)}, true);
    clipped(all.size(), [&](std::size_t i) {
        if (row(printable(name_of(editor, all[i])), bench.thing == all[i],
                std::array{"portal", "light", "doodad"}[static_cast<std::size_t>(all[i].kind)])) {
            bench.select({});
            bench.thing = all[i];
        }
    });
    ImGui::EndChild();
    if (const auto held = std::ranges::find(all, bench.thing);
        held != all.end() && held->kind == Kind::light) {
        light_fields(bench, editor.layout().lights[held->index]);
    } else if (held != all.end() && held->kind == Kind::doodad) {
        doodad_fields(editor, held->index);
    }
}

void settings(Editor& editor) {
    const Project now = editor.project();
    if (const auto up = choose("Up axis", {"Y", "Z", "As the format has it"},
                               now.z_up ? std::size_t{*now.z_up} : 2)) {
        editor.edit([&](Project& project) {
            project.z_up = *up < 2 ? std::optional{*up == 1} : std::nullopt;
        });
    }
    if (const auto scale = edit_number("Yards a unit", now.scale.value_or(0))) {
        editor.edit([&](Project& project) { project.scale = *scale > 0 ? scale : std::nullopt; });
    }
    tooltip("Zero takes the file's own units");
    if (const auto path = edit_text("Game path", now.game_path)) {
        editor.edit([&](Project& project) { project.game_path = *path; });
    }
    if (bool finds = now.find_portals; ImGui::Checkbox("Find portals by itself", &finds)) {
        editor.edit([&](Project& project) { project.find_portals = finds; });
    }
}

} // namespace

void editor_panel(App& app) {
    EditorTools& bench = *app.session.editor_tools();
    project_buttons(app, *bench.editor);
    if (ImGui::CollapsingHeader("Groups and batches", ImGuiTreeNodeFlags_DefaultOpen)) {
        group_list(app, bench);
        if (app.group && *app.group < bench.groups().size()) {
            if (const EditorTools::Contents& group = bench.groups()[*app.group];
                app.batch && group.batches.contains(*app.batch)) {
                batch_fields(bench, group, *app.batch);
            } else {
                group_fields(bench, *app.group);
            }
        }
    }
    if (ImGui::CollapsingHeader("Triangles", ImGuiTreeNodeFlags_DefaultOpen)) {
        selection_fields(bench);
    }
    if (ImGui::CollapsingHeader("Portals, lights and doodads", ImGuiTreeNodeFlags_DefaultOpen)) {
        things(bench);
    }
    if (ImGui::CollapsingHeader("The mesh")) {
        settings(*bench.editor);
    }
}

} // namespace diorama::viewer
