// The tabs that say what is in a file: its parts, draw order, textures, findings and facts.
#include "viewer/ui/app.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::viewer {
namespace {

void switches(Parts::Choices& choices, const std::string& key) {
    ImGui::TableNextColumn();
    if (bool shown = !choices.hidden.contains(key);
        ImGui::Checkbox("##shown", &shown) && choices.hidden.erase(key) == 0) {
        choices.hidden.insert(key);
    }
    ImGui::TableNextColumn();
    if (ImGui::RadioButton("##solo", choices.solo == key)) {
        choices.solo = choices.solo == key ? "" : key;
    }
}

void branch(App& app, const Parts& parts, const std::string& key, bool reveal, int depth) {
    constexpr int deepest = 100;
    Parts::Choices& choices = app.session.choices;
    const Parts::Row& one = parts.row(key);
    ImGui::PushID(key.c_str());
    ImGui::TableNextRow();
    switches(choices, key);
    ImGui::TableNextColumn();
    if (reveal && key != choices.selected && parts.is_within(choices.selected, key)) {
        ImGui::SetNextItemOpen(true);
    }
    ImGui::PushStyleColor(ImGuiCol_Text, one.drawn && !parts.is_hidden(key)
                                             ? ImGui::GetStyleColorVec4(ImGuiCol_Text)
                                             : dim_color());
    const ImGuiTreeNodeFlags flags =
        ImGuiTreeNodeFlags_OpenOnArrow | ImGuiTreeNodeFlags_OpenOnDoubleClick |
        ImGuiTreeNodeFlags_SpanAvailWidth | (one.children.empty() ? ImGuiTreeNodeFlags_Leaf : 0) |
        (key == choices.selected ? ImGuiTreeNodeFlags_Selected : 0) |
        (depth == 0 && one.children.size() <= 16 ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    Glyphs::want(one.label);
    Glyphs::want(one.detail);
    const bool open = ImGui::TreeNodeEx("row", flags, "%s", core::printable(one.label).c_str());
    ImGui::PopStyleColor();
    if (ImGui::IsItemClicked() && !ImGui::IsItemToggledOpen()) {
        app.revealed = choices.selected = key == choices.selected ? "" : key;
    }
    if (reveal && key == choices.selected) {
        ImGui::SetScrollHereY();
    }
    tooltip(one.drawn ? one.detail : "Not shown: " + one.why_not);
    ImGui::SameLine();
    ImGui::TextDisabled("%s", core::printable(one.detail).c_str());
    if (open) {
        for (const std::string& child :
             depth < deepest ? one.children : std::vector<std::string>{}) {
            branch(app, parts, child, reveal, depth + 1);
        }
        ImGui::TreePop();
    }
    ImGui::PopID();
}

/// Empty for a list, a record or nothing.
struct ScalarText {
    std::string operator()(const std::string& words) const { return core::printable(words); }
    std::string operator()(bool flag) const { return flag ? "yes" : "no"; }
    std::string operator()(std::int64_t number) const { return std::to_string(number); }
    std::string operator()(double number) const { return fmt::format("{:g}", number); }
    std::string operator()(const auto& /*other*/) const { return {}; }
};

void finding_row(App& app, const Finding& finding, bool first_of_kind) {
    const FindingCode& meaning = *finding.code;
    if (first_of_kind) {
        text(fmt::format("{}: {}", to_string(meaning.grade), meaning.code),
             meaning.grade >= Grade::severe    ? bad_color
             : meaning.grade == Grade::warning ? doubt_color
                                               : dim_color());
    }
    const ImVec2 start = ImGui::GetCursorPos();
    const std::string where = to_string(finding.subject);
    text(core::printable(where.empty() ? finding.message : where + ": " + finding.message));
    const float height = ImGui::GetCursorPosY() - start.y;
    ImGui::SetCursorPos(start);
    const bool is_selected =
        app.session.parts() && !app.session.choices.selected.empty() &&
        app.session.parts()->key_of(finding.subject) == app.session.choices.selected;
    if (ImGui::Selectable("##finding", is_selected, 0, {0, height})) {
        app.later([&app, finding] { app.session.go_to(finding); });
    }
    tooltip(fmt::format("{}\n{}{}", meaning.why, meaning.mend,
                        meaning.fixable ? "\n`diorama check --fix` repairs it." : ""));
}

} // namespace

void parts_panel(App& app) {
    const Parts& parts = *app.session.parts();
    const std::string selected = app.session.choices.selected;
    const bool reveal = std::exchange(app.revealed, selected) != selected;
    if (ImGui::BeginTable("parts", 3, ImGuiTableFlags_ScrollY | ImGuiTableFlags_ScrollX,
                          {0, -ems(4.5F)})) {
        ImGui::TableSetupColumn("Show", ImGuiTableColumnFlags_IndentDisable);
        ImGui::TableSetupColumn("Solo");
        ImGui::TableSetupColumn("Part", ImGuiTableColumnFlags_IndentEnable);
        ImGui::TableSetupScrollFreeze(2, 1);
        ImGui::TableHeadersRow();
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {2, 0});
        for (const std::string& key : parts.row("").children) {
            branch(app, parts, key, reveal, 0);
        }
        ImGui::PopStyleVar();
        ImGui::EndTable();
    }
    ImGui::Separator();
    if (const Parts::Row& one = parts.row(selected); one.label.empty()) {
        hint("Click a part here or in the picture. A dim one does not show now; select it to learn "
             "why.");
    } else {
        text(core::printable(one.label + "  " + one.detail));
        text(one.drawn ? "" : "Not shown: " + one.why_not + '.', doubt_color);
    }
}

void order_panel(App& app) {
    hint(fmt::format("{} draws, from the first to the last.", app.draw_order.size()));
    ImGui::BeginChild("order");
    Parts& parts = *app.session.parts();
    clipped(app.draw_order.size(), [&](std::size_t i) {
        const auto& [pass, source, triangles] = app.draw_order[i];
        const std::string key = parts.key_of(source);
        const Parts::Row& one = parts.row(key);
        const std::string name = source.layer >= 0 && source.depth == 0 && !one.parent.empty()
                                     ? parts.row(one.parent).label + ", " + one.label
                                     : one.label;
        if (row(core::printable(name), key == app.session.choices.selected,
                fmt::format("{} {}", source.filter_name, to_string(pass)))) {
            app.revealed = app.session.choices.selected = key;
        }
        tooltip(fmt::format("{} triangles, at priority {}", triangles, source.priority));
    });
    ImGui::EndChild();
}

void textures_panel(App& app) {
    for (const Dependency& dependency : app.session.document()->description.dependencies) {
        if (dependency.kind == DependencyKind::texture && !dependency.found) {
            text("Missing: " + core::printable(dependency.path), bad_color);
        }
    }
    hint("Those that have been drawn. Click one to enlarge it.");
    for (const auto& [name, texture] : app.textures) {
        const Image& top = texture->levels.front();
        const float side = name == app.texture ? ImGui::GetContentRegionAvail().x : ems(4);
        const float scale = side / static_cast<float>(std::max(top.width, top.height));
        const ImVec2 size{top.width * scale, top.height * scale};
        if (ImGui::IsRectVisible(size) && !app.thumbnails.contains(name)) {
            app.thumbnails[name].set(top);
        }
        if (app.thumbnails.contains(name)) {
            ImGui::Image(app.thumbnails[name].id(), size);
        } else {
            ImGui::Dummy(size);
        }
        const bool enlarged = name == app.texture;
        app.texture = !ImGui::IsItemClicked() ? app.texture : enlarged ? "" : name;
        tooltip(core::printable(name));
        if (!enlarged) {
            ImGui::SameLine(ems(4.5F));
        }
        text(fmt::format("{}\n{} x {}", core::printable(name.substr(name.find_last_of("/\\:") + 1)),
                         top.width, top.height));
    }
}

void check_panel(App& app) {
    constexpr std::size_t most_shown = 300;
    const Checked& checked = app.session.findings();
    for (const std::string& note : checked.notes) {
        hint(core::printable(note));
    }
    hint(checked.findings.empty() ? "No findings." : "Click a finding to select what it is about.");
    for (std::size_t i = 0; i < std::min(checked.findings.size(), most_shown); ++i) {
        ImGui::PushID(static_cast<int>(i));
        finding_row(app, checked.findings[i],
                    i == 0 || checked.findings[i].code != checked.findings[i - 1].code);
        ImGui::PopID();
    }
    if (checked.findings.size() > most_shown) {
        hint(fmt::format("And {} more, which `diorama check` lists.",
                         checked.findings.size() - most_shown));
    }
}

void info_panel(App& app) {
    const OpenFile& document = *app.session.document();
    for (const Diagnostic& warning : document.warnings) {
        text(core::printable(warning.message +
                             (warning.advice.empty() ? "" : "; " + warning.advice)),
             warning.severity == Severity::note ? dim_color() : doubt_color);
    }
    const Description& description = document.description;
    const auto fact = [](const Named<Value>& field) {
        if (const std::string value = std::visit(ScalarText{}, field.value.data); !value.empty()) {
            text(fmt::format("{}: {}", field.name, value));
        }
    };
    std::ranges::for_each(Value::Record{{"format", description.format},
                                        {"version", description.version},
                                        {"file", description.file}},
                          fact);
    std::ranges::for_each(description.details, fact);
    heading("Counts");
    for (const auto& [name, count] : description.counts) {
        if (count != 0) {
            row(name, false, std::to_string(count));
        }
    }
    heading("It needs");
    const std::vector<Dependency>& needs = description.dependencies;
    clipped(needs.size(), [&](std::size_t i) {
        row(core::printable(needs[i].path), false, needs[i].found ? "" : "missing");
    });
}

} // namespace diorama::viewer
