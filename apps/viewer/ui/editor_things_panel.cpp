// The part of the building editor's tab that lists marks, portals, lights and doodads.
#include "viewer/ui/app.hpp"

#include "core/extensions.hpp"
#include "vfs/path.hpp"

#include <fmt/core.h>
#include <imgui_stdlib.h>

#include <algorithm>

namespace diorama::viewer {
namespace {

using core::printable;
using Kind = Thing::Kind;
using wow::LightSource;
using wow::edit::Doodad;
using wow::edit::Editor;

void tool_button(EditorTools& tools, const char* label, EditorTools::Tool tool, bool enabled,
                 const char* help) {
    ImGui::PushStyleColor(
        ImGuiCol_Button,
        ImGui::GetStyleColorVec4(tools.tool() == tool ? ImGuiCol_ButtonActive : ImGuiCol_Button));
    if (button(label, enabled, help)) {
        tools.take_up(tools.tool() == tool ? EditorTools::Tool::select : tool);
    }
    ImGui::PopStyleColor();
}

std::string name_of(const Editor& editor, Thing thing) {
    const wow::edit::Layout& layout = editor.layout();
    if (thing.kind == Kind::portal) {
        const auto [front, back] = layout.portals[thing.index].groups;
        return fmt::format("{} to {}", layout.groups[front].name, layout.groups[back].name);
    }
    return thing.kind == Kind::mark ? layout.marks[thing.index].code
           : thing.kind == Kind::light
               ? editor.lights()[thing.index].name
               : std::string{core::stem_of(editor.doodads()[thing.index].model)};
}

void light_fields(EditorThings& things, LightSource light) {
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
        things.put_light(light);
    }
}

void doodad_fields(Editor& editor, const Doodad& before) {
    Doodad doodad = before;
    const std::string model = edit_text("Its model", doodad.model).value_or("");
    doodad.model = model.empty() ? doodad.model : model;
    doodad.set = edit_text("Set", doodad.set).value_or(doodad.set);
    doodad.position = edit_point("Position", doodad.position).value_or(doodad.position);
    doodad.degrees = edit_point("Degrees", doodad.degrees).value_or(doodad.degrees);
    const std::optional<float> scale = edit_number("Scale", doodad.scale);
    if (doodad.scale = scale ? std::max(*scale, 0.001F) : doodad.scale; doodad != before) {
        editor.apply([&](wow::edit::Edits& edits) { edits.change_doodad(before, doodad); });
    }
}

/// The building's own models, and then all others that are mounted. Each holds all the words.
std::vector<std::string> models_matching(const std::string& words, const Editor& editor,
                                         const AssetBrowser& browser) {
    const std::string folded = vfs::fold(words);
    std::vector<std::string> models;
    std::set<std::string> seen;
    const auto offer = [&](const std::string& path) {
        const std::string name = vfs::fold(path);
        const auto is_in = [&](std::string_view word) {
            return name.find(word) != std::string::npos;
        };
        if (std::ranges::all_of(core::split(folded, " "), is_in) && seen.insert(name).second) {
            models.push_back(path);
        }
    };
    std::ranges::for_each(editor.doodads(), offer, &Doodad::model);
    for (const AssetBrowser::Entry* entry : browser.search(words + " .m2", false)) {
        if (entry->folded_name.ends_with(".m2")) {
            offer(entry->game_path);
        }
    }
    return models;
}

void doodad_picker(App& app, EditorTools& tools) {
    if (button("+ Doodad", true, "Pick its model, and then click a surface. O places another")) {
        ImGui::OpenPopup("picker");
    }
    if (!ImGui::BeginPopup("picker")) {
        return;
    }
    const bool opens = ImGui::IsWindowAppearing();
    if (opens) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(ems(26));
    if (ImGui::InputTextWithHint("##words", "Search, or type a game path", &app.model_words) ||
        opens) {
        app.models = models_matching(app.model_words, *tools.editor, app.session.browser);
        if (app.models.empty() && !app.model_words.empty()) {
            app.models.push_back(app.model_words);
        }
    }
    std::optional<std::size_t> picked;
    if (ImGui::IsKeyPressed(ImGuiKey_Enter) && !app.models.empty()) {
        picked = 0;
    }
    ImGui::BeginChild("models", {ems(26), ems(14)}, true);
    clipped(app.models.size(), [&](std::size_t i) {
        if (row(printable(core::stem_of(app.models[i])),
                app.models[i] == tools.things.doodad_model)) {
            picked = i;
        }
        tooltip(printable(app.models[i]));
    });
    ImGui::EndChild();
    if (picked) {
        tools.things.doodad_model = app.models[*picked];
        tools.take_up(EditorTools::Tool::doodad);
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

void tool_buttons(App& app, EditorTools& tools) {
    using enum EditorTools::Tool;
    const bool holds_one = tools.things.held().has_value();
    tool_button(tools, "+ Portal", portal, true,
                "Then click the floor or the side of an opening (P)");
    flow("+ Corners");
    tool_button(tools, "+ Corners", corners, true, "Then click each corner of a portal (N)");
    flow("+ Light");
    tool_button(tools, "+ Light", light, true, "Then click a surface (L)");
    flow("+ Doodad");
    doodad_picker(app, tools);
    flow("Move");
    tool_button(tools, "Move", move, holds_one, "Then click its new place (G)");
    flow("Go to");
    if (button("Go to", holds_one && app.session.timeline(), "Takes the camera there")) {
        app.session.look_at(tools.things.place_of(*tools.things.held()));
    }
    flow("Delete");
    if (button("Delete", holds_one)) {
        tools.things.remove_selected();
    }
}

} // namespace

void editor_things_panel(App& app) {
    constexpr std::array kind_names{"warning", "portal", "light", "doodad"};
    EditorTools& tools = *app.session.editor_tools();
    EditorThings& things = tools.things;
    Editor& editor = *tools.editor;
    tool_buttons(app, tools);
    const std::vector<Thing> all = things.all();
    ImGui::BeginChild("things", {0, ems(8)}, true);
    clipped(all.size(), [&](std::size_t i) {
        ImGui::PushStyleColor(ImGuiCol_Text, all[i].kind == Kind::mark
                                                 ? bad_color
                                                 : ImGui::GetStyleColorVec4(ImGuiCol_Text));
        if (row(printable(name_of(editor, all[i])), things.selected == all[i],
                kind_names[static_cast<std::size_t>(all[i].kind)])) {
            tools.select({});
            things.selected = all[i];
        }
        ImGui::PopStyleColor();
    });
    ImGui::EndChild();
    const std::optional<Thing> held = things.held();
    if (held && held->kind == Kind::mark) {
        const wow::edit::Layout::Mark& mark = editor.layout().marks[held->index];
        text(printable(fmt::format("{}; {}", mark.message, mark.advice)), bad_color);
    } else if (held && held->kind == Kind::light) {
        light_fields(things, editor.lights()[held->index]);
    } else if (held && held->kind == Kind::doodad) {
        doodad_fields(editor, editor.doodads()[held->index]);
    }
}

} // namespace diorama::viewer
