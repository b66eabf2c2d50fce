#include "viewer/ui/glyphs.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace diorama::viewer {
namespace {

constexpr float em_points = 12.9F;
constexpr ImWchar last_ascii = 0x7F;
constexpr ImWchar ellipsis = 0x2026;

} // namespace

Glyphs::Glyphs() {
    ImGui::GetIO().UserData = this;
    if (SystemFonts::Font* latin = fonts_.with('a')) {
        ranges_.push_back({latin,
                           {' ', last_ascii, ellipsis, ellipsis, IM_UNICODE_CODEPOINT_INVALID,
                            IM_UNICODE_CODEPOINT_INVALID, 0}});
    }
}

void Glyphs::set_scale(float scale) {
    scale_ = scale;
    is_stale_ = true;
}

void Glyphs::want(std::string_view text) {
    auto& self = *static_cast<Glyphs*>(ImGui::GetIO().UserData);
    while (!text.empty()) {
        unsigned letter = 0;
        const int length = ImTextCharFromUtf8(&letter, text.begin(), text.end());
        text.remove_prefix(std::clamp<std::size_t>(length, 1, text.size()));
        if (letter > last_ascii && self.met_.insert(static_cast<ImWchar>(letter)).second) {
            self.fresh_.push_back(static_cast<ImWchar>(letter));
        }
    }
}

bool Glyphs::update() {
    if (!std::exchange(is_stale_, false) && fresh_.empty()) {
        return false;
    }
    for (const ImWchar letter : std::exchange(fresh_, {})) {
        SystemFonts::Font* const font = fonts_.with(letter);
        if (font == nullptr) {
            ++lacking_;
            continue;
        }
        auto known = std::ranges::find(ranges_, font, [](const auto& one) { return one.first; });
        if (known == ranges_.end()) {
            known = ranges_.insert(known, {font, {0}});
        }
        known->second.insert(known->second.end() - 1, {letter, letter});
    }
    build();
    return true;
}

void Glyphs::build() {
    ImGuiIO& io = ImGui::GetIO();
    io.Fonts->Clear();
    io.FontGlobalScale = ranges_.empty() ? scale_ : 1; // Dear ImGui's own font has one size.
    for (auto& [font, ranges] : ranges_) {
        ImFontConfig config;
        config.FontDataOwnedByAtlas = false;
        config.FontNo = font->index;
        config.MergeMode = font != ranges_.front().first;
        // Dear ImGui's size is that of a whole line, and each font leaves its own gap in that.
        const float size = std::round(em_points * scale_ * font->line_height);
        io.Fonts->AddFontFromMemoryTTF(font->bytes.data(), static_cast<int>(font->bytes.size()),
                                       size, &config, ranges.data());
    }
}

} // namespace diorama::viewer
