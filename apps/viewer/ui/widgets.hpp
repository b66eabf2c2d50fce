// Small pieces that the panels share. Text from files is never taken for a format.
#pragma once

#include "core/math.hpp"

#include <imgui.h>

#include <optional>
#include <string>
#include <vector>

namespace diorama::viewer {

inline const ImVec4 bad_color{1, 0.5F, 0.45F, 1};
inline const ImVec4 doubt_color{0.95F, 0.8F, 0.4F, 1};

/// So many heights of the font.
float ems(float count);
ImVec4 dim_color();

/// These wrap at the panel's edge.
void text(std::string_view words, std::optional<ImVec4> color = {});
void hint(std::string_view words);
void heading(const char* title);

/// For the item before it.
void tooltip(std::string_view words);
/// A line that can be chosen, with dim text at its right.
bool row(std::string_view label, bool selected, std::string_view aside = "");
bool button(const char* label, bool enabled, std::string_view help = {});
/// Goes on in this line if a button with this label fits there.
void flow(const char* label);

/// These answer with the new value once the change is complete, so that each is one edit.
std::optional<std::size_t> choose(const char* label, const std::vector<std::string>& choices,
                                  std::size_t now);
std::optional<std::string> edit_text(const char* label, const std::string& now);
std::optional<float> edit_number(const char* label, float now);
std::optional<glm::vec3> edit_point(const char* label, glm::vec3 now);
std::optional<glm::vec3> edit_color(const char* label, glm::vec3 now);

/// Calls `line(index)` for those of `count` lines of one height that are in sight.
void clipped(std::size_t count, const auto& line) {
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            ImGui::PushID(i);
            line(static_cast<std::size_t>(i));
            ImGui::PopID();
        }
    }
}

} // namespace diorama::viewer
