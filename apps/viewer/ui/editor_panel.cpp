// The building editor's tab.
#include "viewer/ui/app.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::viewer {
namespace {

using core::printable;
using wow::BatchClass;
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
    if (editor.is_baking()) {
        if (button("Stop", true, "Stops the bake, and leaves the building unlit")) {
            editor.stop_bake();
        }
    } else if (button("Bake", true, "Builds it, and writes a lit copy")) {
        editor.build(true);
    }
    flow("By day  ");
    ImGui::Checkbox("By day", &editor.lighting.daylight);
    const auto budget = static_cast<float>(editor.lighting.subdivide);
    editor.lighting.subdivide = static_cast<std::size_t>(
        core::clamp_finite(edit_number("Subdivide", budget).value_or(budget), 0.0F, 1e7F));
    tooltip("The most triangles that a bake may add, where the light changes fast");
    std::vector<Diagnostic> unmarked = editor.warnings();
    std::erase_if(unmarked, [&](const Diagnostic& one) {
        return std::ranges::count(editor.layout().marks, one.message, &Layout::Mark::message) > 0;
    });
    if (!unmarked.empty()) {
        ImGui::BeginChild("warnings", {0, ems(5)}, true);
        for (const Diagnostic& warning : unmarked) {
            text(printable(warning.message), doubt_color);
        }
        ImGui::EndChild();
    }
}

/// Answers whether its name was clicked.
bool triangles_row(EditorTools& tools, Indices triangles, std::string_view name,
                   std::string_view aside, bool current) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {2, 0});
    if (bool shown = !tools.is_hidden(triangles); ImGui::Checkbox("##shown", &shown)) {
        tools.hide(triangles, !shown);
    }
    ImGui::PopStyleVar();
    tooltip("Show it");
    ImGui::SameLine();
    const bool clicked = row(printable(name), current, aside);
    if (clicked) {
        tools.select(triangles, ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl);
    }
    return clicked;
}

void group_list(App& app, EditorTools& tools) {
    const Layout& layout = tools.editor->layout();
    ImGui::BeginChild("groups", {0, ems(11)}, true);
    for (std::size_t i = 0; i < tools.groups().size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        if (triangles_row(tools, tools.groups()[i].triangles, layout.groups[i].name,
                          layout.groups[i].indoor ? "indoor" : "outdoor",
                          app.group == i && !app.batch)) {
            app.group = i;
            app.batch.reset();
        }
        ImGui::Indent();
        for (const auto& [batch, triangles] : app.group == i
                                                  ? tools.groups()[i].batches
                                                  : decltype(EditorTools::Contents::batches){}) {
            ImGui::PushID(static_cast<int>(batch));
            if (triangles_row(tools, triangles, layout.batches[batch],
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

void group_fields(EditorTools& tools, std::size_t group) {
    const Layout& layout = tools.editor->layout();
    if (const auto name = edit_text("Group name", layout.groups[group].name)) {
        tools.edit([&](Edits& edits) { edits.rename_group(group, *name); });
    }
    if (const auto kind =
            choose("It is", {"Outdoor", "Indoor"}, std::size_t{layout.groups[group].indoor})) {
        tools.edit([&](Edits& edits) { edits.set_indoor(group, *kind == 1); });
    }
    if (const auto into = choose("Merge into", group_names(layout), SIZE_MAX)) {
        tools.edit([&](Edits& edits) { edits.merge_groups(group, *into); });
    }
}

void batch_fields(EditorTools& tools, const EditorTools::Contents& group, std::size_t batch) {
    const Layout& layout = tools.editor->layout();
    const Indices triangles = group.batches.at(batch);
    if (const auto name = edit_text("Batch name", layout.batches[batch])) {
        tools.edit([&](Edits& edits) { edits.move_to_batch(triangles, *name); });
    }
    const std::vector<Project::Batch>& edited = tools.editor->project().batches;
    const auto own = std::ranges::find(edited, layout.batches[batch], &Project::Batch::name);
    const std::size_t now =
        own != edited.end() && own->batch_class ? static_cast<std::size_t>(*own->batch_class) : 3;
    if (const auto chosen =
            choose("Class", {"Transition", "Interior", "Exterior", "As its group"}, now)) {
        tools.edit([&](Edits& edits) {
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
        tools.edit([&](Edits& edits) { edits.move_to_batch(both, names[*into]); });
    }
}

void selection_fields(EditorTools& tools) {
    const Layout& layout = tools.editor->layout();
    if (const auto reach = choose("A click takes",
                                  {"A triangle", "A flat face", "An object", "A batch", "A group"},
                                  static_cast<std::size_t>(tools.reach))) {
        tools.reach = static_cast<EditorTools::Reach>(*reach);
    }
    const Indices chosen = tools.selection();
    hint(chosen.empty() ? "None is selected. Click in the picture; Shift adds."
                        : fmt::format("{} are selected.", chosen.size()));
    if (button("New group", !chosen.empty(), "Splits them off into a group of their own")) {
        tools.edit([&](Edits& edits) { edits.make_group(chosen, "Group"); });
    }
    flow("New batch");
    if (button("New batch", !chosen.empty(), "Splits them off into a batch of their own")) {
        tools.edit([&](Edits& edits) { edits.make_batch(chosen); });
    }
    flow("Hide");
    if (button("Hide", !chosen.empty())) {
        tools.hide(chosen);
    }
    flow("Show all");
    if (button("Show all", tools.hides_any())) {
        tools.show_all();
    }
    if (chosen.empty()) {
        return;
    }
    if (const auto group =
            choose("To group", group_names(layout), layout.triangles[chosen.front()].group)) {
        tools.edit([&](Edits& edits) { edits.move_to_group(chosen, *group); });
    }
    if (const auto batch =
            choose("To batch", layout.batches, layout.triangles[chosen.front()].batch)) {
        tools.edit([&](Edits& edits) { edits.move_to_batch(chosen, layout.batches[*batch]); });
    }
    if (const auto role = choose("They are", {"Solid", "Decoration", "Collision only", "Left out"},
                                 static_cast<std::size_t>(layout.triangles[chosen.front()].role))) {
        tools.edit([&](Edits& edits) { edits.set_role(chosen, static_cast<Role>(*role)); });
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
    EditorTools& tools = *app.session.editor_tools();
    project_buttons(app, *tools.editor);
    if (const std::size_t marks = tools.editor->layout().marks.size(); marks > 0) {
        text(fmt::format("Places marked in red: {}. They head the list of portals below.", marks),
             bad_color);
    }
    if (ImGui::CollapsingHeader("Groups and batches", ImGuiTreeNodeFlags_DefaultOpen)) {
        group_list(app, tools);
        if (app.group && *app.group < tools.groups().size()) {
            if (const EditorTools::Contents& group = tools.groups()[*app.group];
                app.batch && group.batches.contains(*app.batch)) {
                batch_fields(tools, group, *app.batch);
            } else {
                group_fields(tools, *app.group);
            }
        }
    }
    if (ImGui::CollapsingHeader("Triangles", ImGuiTreeNodeFlags_DefaultOpen)) {
        selection_fields(tools);
    }
    if (ImGui::CollapsingHeader("Portals, lights and doodads", ImGuiTreeNodeFlags_DefaultOpen)) {
        editor_things_panel(app);
    }
    if (ImGui::CollapsingHeader("The mesh")) {
        settings(*tools.editor);
    }
}

} // namespace diorama::viewer
