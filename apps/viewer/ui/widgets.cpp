#include "viewer/ui/widgets.hpp"

#include "viewer/ui/glyphs.hpp"

#include <imgui_stdlib.h>

#include <algorithm>

namespace diorama::viewer {
namespace {

/// Keeps the value that is being typed or dragged, from one frame to the next.
template <class T>
std::optional<T> edit(const char* label, T value, const auto& widget) {
    static ImGuiID owner = 0;
    static T pending{};
    const ImGuiID id = ImGui::GetID(label);
    value = owner == id ? pending : value;
    if (widget(value)) {
        owner = id;
        pending = value;
    }
    if (owner == id && !ImGui::IsItemActive() && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        owner = 0;
        return pending;
    }
    return std::nullopt;
}

} // namespace

float ems(float count) {
    return ImGui::GetFontSize() * count;
}

ImVec4 dim_color() {
    return ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled);
}

void text(std::string_view words, std::optional<ImVec4> color) {
    Glyphs::want(words);
    ImGui::PushStyleColor(ImGuiCol_Text, color.value_or(ImGui::GetStyleColorVec4(ImGuiCol_Text)));
    ImGui::TextWrapped("%s", std::string{words}.c_str());
    ImGui::PopStyleColor();
}

void hint(std::string_view words) {
    text(words, dim_color());
}

void heading(const char* title) {
    ImGui::Spacing();
    hint(title);
    ImGui::Separator();
}

void tooltip(std::string_view words) {
    if (!words.empty() && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) {
        Glyphs::want(words);
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(ems(30));
        ImGui::TextUnformatted(words.begin(), words.end());
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

bool row(std::string_view label, bool selected, std::string_view aside) {
    Glyphs::want(label);
    Glyphs::want(aside);
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float right = at.x + ImGui::GetContentRegionAvail().x;
    const float aside_width =
        aside.empty() ? 0 : ImGui::CalcTextSize(aside.begin(), aside.end()).x + ems(0.5F);
    const bool chosen = ImGui::Selectable("##row", selected);
    const ImVec4 room{at.x, at.y, right - aside_width, at.y + ems(2)};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddText(nullptr, 0, at, ImGui::GetColorU32(ImGuiCol_Text), label.begin(), label.end(), 0,
                 &room);
    list.AddText({room.z + ems(0.5F), at.y}, ImGui::GetColorU32(ImGuiCol_TextDisabled),
                 aside.begin(), aside.end());
    tooltip(ImGui::CalcTextSize(label.begin(), label.end()).x > room.z - at.x ? label : "");
    return chosen;
}

bool button(const char* label, bool enabled, std::string_view help) {
    ImGui::BeginDisabled(!enabled);
    const bool pressed = ImGui::Button(label);
    ImGui::EndDisabled();
    tooltip(help);
    return pressed;
}

void flow(const char* label) {
    ImGui::SameLine();
    if (ImGui::GetContentRegionAvail().x < ImGui::CalcTextSize(label, nullptr, true).x + ems(1)) {
        ImGui::NewLine();
    }
}

std::optional<std::size_t> choose(const char* label, const std::vector<std::string>& choices,
                                  std::size_t now) {
    std::optional<std::size_t> chosen;
    std::ranges::for_each(choices, Glyphs::want);
    if (ImGui::BeginCombo(label, now < choices.size() ? choices[now].c_str() : "",
                          ImGuiComboFlags_HeightLarge)) {
        clipped(choices.size(),
                [&](std::size_t i) { chosen = row(choices[i], i == now) ? i : chosen; });
        ImGui::EndCombo();
    }
    return chosen;
}

std::optional<std::string> edit_text(const char* label, const std::string& now) {
    Glyphs::want(now);
    return edit(label, now,
                [label](std::string& value) { return ImGui::InputText(label, &value); });
}

std::optional<float> edit_number(const char* label, float now) {
    return edit(label, now, [label](float& value) {
        return ImGui::DragFloat(label, &value, 0.01F + std::abs(value) / 200, 0, 0, "%.4g");
    });
}

std::optional<glm::vec3> edit_point(const char* label, glm::vec3 now) {
    return edit(label, now, [label](glm::vec3& value) {
        return ImGui::DragFloat3(label, &value.x, 0.05F, 0, 0, "%.2f");
    });
}

std::optional<glm::vec3> edit_color(const char* label, glm::vec3 now) {
    return edit(label, now, [label](glm::vec3& value) {
        return ImGui::ColorEdit3(label, &value.x, ImGuiColorEditFlags_NoInputs);
    });
}

} // namespace diorama::viewer
