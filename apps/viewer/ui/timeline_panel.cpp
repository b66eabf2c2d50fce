// The transport buttons, and the bar with its event keys.
#include "viewer/ui/app.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::viewer {
namespace {

void transport(App& app, Timeline& timeline) {
    Timeline::Controls& controls = app.session.controls;
    if (button("|<", true, "To the start (Home)")) {
        timeline.seek({});
    }
    ImGui::SameLine();
    if (button("<", true, "A frame back (Left)")) {
        timeline.step(-1);
    }
    ImGui::SameLine();
    if (ImGui::Button(controls.playing ? "Pause###play" : "Play###play", {ems(4), 0})) {
        controls.playing = !controls.playing;
    }
    ImGui::SameLine();
    if (button(">", true, "A frame on (Right)")) {
        timeline.step(1);
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(ems(6.5F));
    ImGui::DragFloat("##speed", &controls.speed, 0.02F, 0.05F, 8, "Speed %.2fx",
                     ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    controls.speed = ImGui::IsItemClicked(ImGuiMouseButton_Right) ? 1 : controls.speed;
    tooltip("Drag it; right-click for the usual speed");
    ImGui::SameLine();
    ImGui::Checkbox("Repeat", &controls.repeat);
    ImGui::SameLine();
    ImGui::Checkbox("Mute", &controls.muted);
    ImGui::SameLine();
    ImGui::TextUnformatted(fmt::format("{:.0f} / {:.0f} ms",
                                       core::to_milliseconds(timeline.position()),
                                       core::to_milliseconds(timeline.last()))
                               .c_str());
    tooltip(
        fmt::format("{:.0f} ms since the start of play", core::to_milliseconds(timeline.time())));
}

ImU32 color_of(std::string_view event) {
    return core::starts_ignoring_case(event, "SND")   ? IM_COL32(110, 200, 255, 255)
           : core::starts_ignoring_case(event, "SPN") ? IM_COL32(255, 160, 60, 255)
                                                      : IM_COL32(140, 230, 130, 255);
}

} // namespace

void timeline(App& app) {
    Timeline* timeline = app.session.timeline();
    if (timeline == nullptr) {
        return;
    }
    transport(app, *timeline);
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const ImVec2 size{std::max(ImGui::GetContentRegionAvail().x, 1.0F), ems(1.8F)};
    app.timeline = {at.x, at.y, size.x, size.y};
    ImGui::InvisibleButton("bar", size);
    const Time length = timeline->last() - timeline->first();
    const auto x_of = [&](Time time) {
        return at.x +
               size.x * core::to_seconds(time - timeline->first()) / core::to_seconds(length);
    };
    const float pointer = ImGui::GetIO().MousePos.x;
    if (ImGui::IsItemActive()) {
        const double share = std::clamp((pointer - at.x) / size.x, 0.0F, 1.0F);
        const Time time =
            timeline->first() + std::chrono::round<std::chrono::milliseconds>(length * share);
        app.session.controls.playing = false;
        if (time != timeline->time()) {
            timeline->seek(time);
        }
    }

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float head = x_of(timeline->position());
    list.AddRectFilled(at, {at.x + size.x, at.y + size.y}, ImGui::GetColorU32(ImGuiCol_FrameBg), 3);
    list.AddRectFilled(at, {head, at.y + size.y}, ImGui::GetColorU32(ImGuiCol_Header), 3);
    std::string near;
    for (const auto& [time, name] : timeline->marks()) {
        const ImVec2 key{x_of(time), at.y + size.y / 2};
        const float half = ems(0.35F);
        list.AddQuadFilled({key.x - half, key.y}, {key.x, key.y - half}, {key.x + half, key.y},
                           {key.x, key.y + half}, color_of(name));
        near += std::abs(key.x - pointer) < half
                    ? fmt::format("{} at {:.0f} ms\n", core::printable(name),
                                  core::to_milliseconds(time))
                    : "";
    }
    list.AddLine({head, at.y}, {head, at.y + size.y}, IM_COL32_WHITE, 2);
    tooltip(near);
}

} // namespace diorama::viewer
