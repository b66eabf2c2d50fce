// Builders of the members of Warcraft III maps.
#pragma once

#include "games/warcraft/map/format/placements.hpp"
#include "games/warcraft/map/format/terrain.hpp"
#include "support/models.hpp"

namespace diorama::test {

namespace w3x = warcraft::w3x;

inline std::string as_text(const core::Bytes& bytes) {
    return {bytes.begin(), bytes.end()};
}

/// Numbers take four bytes, and texts are as they are.
inline std::string fields(const auto&... values) {
    core::ByteWriter out;
    const auto write = [&]<class T>(const T& value) {
        if constexpr (std::is_arithmetic_v<T>) {
            out.write(value);
        } else {
            out.write_bytes(core::as_bytes(value));
        }
    };
    (write(values), ...);
    return as_text(out.finish());
}

/// With its NUL.
inline std::string ended(std::string_view text) {
    return std::string{text} + '\0';
}

/// Level dirt, with grass as its second ground. The origin is its middle.
inline w3x::Terrain flat_terrain(int side = 8) {
    w3x::Terrain terrain{.grounds = {"Ldrt", "Lgrs"},
                         .cliffs = {"CLdi"},
                         .size = glm::ivec2{side + 1},
                         .origin = glm::vec2{static_cast<float>(-64 * side)}};
    terrain.corners.resize(static_cast<std::size_t>(terrain.size.x) * terrain.size.y);
    return terrain;
}

/// Object data with one new type, whose changes are texts. Only a doodad's have levels.
inline std::string new_type(std::string_view base, std::string_view id, const FileMap& changes,
                            bool has_levels = false) {
    std::string text = fields(2, 0, 1, base, id, static_cast<int>(changes.size()));
    for (const auto& [field, value] : changes) {
        text += fields(field, 3, has_levels ? fields(0, 0) : "", ended(value), 0);
    }
    return text;
}

/// Of version 25, with one player at (128, 0).
inline std::string map_info(std::array<int, 4> margins, std::string_view loading_screen = "",
                            int flags = 0) {
    const std::string none = ended("");
    return fields(25, 1, 6059, ended("TRIGSTR_007"), ended("|cffff0000Us|r"), none, none,
                  std::string(32, 0), margins[0], margins[1], margins[2], margins[3], 0, 0, flags,
                  "L", -1, ended(loading_screen), none, none, none, 0, none, none, none, none, 0,
                  100.0F, 200.0F, 0.5F, "\x10\x20\xFF\xFF", 0, none, none, -1, 1, 0, 1, 1, 0,
                  ended("One"), 128.0F, 0.0F, 0, 0);
}

/// `main` is the inside of that function.
inline FileMap map_files(FileMap files = {}, const std::string& main = "",
                         const w3x::Terrain& terrain = flat_terrain()) {
    files.emplace("war3map.w3e", as_text(w3x::write_terrain(terrain)));
    files.emplace("war3map.j",
                  "function main takes nothing returns nothing\n" + main + "\nendfunction\n");
    return files;
}

inline std::string doodads(const std::vector<w3x::Placement>& all) {
    return as_text(w3x::write_doodads(all));
}

} // namespace diorama::test
