// Dear ImGui draws only the letters in its atlas, and all of Chinese and Korean would take seconds
// to put there. So the atlas grows by the letters that are shown.
#pragma once

#include "viewer/ui/system_fonts.hpp"

#include <imgui.h>

#include <set>

namespace diorama::viewer {

/// There is one for Dear ImGui's context, which must outlive it.
class Glyphs {
public:
    Glyphs();
    Glyphs(const Glyphs&) = delete;
    Glyphs& operator=(const Glyphs&) = delete;
    ~Glyphs() { ImGui::GetIO().UserData = nullptr; }

    /// Has the letters of a text in the atlas by the next frame.
    static void want(std::string_view text);

    /// In pixels a point. It holds from the next update.
    void set_scale(float scale);
    /// For between frames. Answers whether the atlas has changed.
    bool update();
    /// How many letters were wanted that no font has.
    std::size_t lacking() const { return lacking_; }

private:
    void build();

    float scale_ = 1;
    bool is_stale_ = true;
    SystemFonts fonts_;
    std::set<ImWchar> met_;
    std::vector<ImWchar> fresh_;
    /// The first and last letter of each range, ending in a zero.
    std::vector<std::pair<SystemFonts::Font*, std::vector<ImWchar>>> ranges_;
    std::size_t lacking_ = 0;
};

} // namespace diorama::viewer
