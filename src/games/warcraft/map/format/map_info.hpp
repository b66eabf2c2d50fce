// What a map says of itself: war3map.w3i, its strings in war3map.wts, and its cameras in
// war3map.w3c.
#pragma once

#include "core/bytes.hpp"
#include "core/diagnostics.hpp"
#include "core/math.hpp"

namespace diorama::warcraft::w3x {

struct MapFog {
    enum class Style { linear, exponential, exponential_squared };
    Style style = Style::linear;
    float start = 0;
    float end = 0;
    float density = 0;
    glm::vec3 color{0};
};

struct MapInfo {
    struct Player {
        int number = 0;
        glm::vec2 start{0};
    };

    std::uint32_t editor_version = 0;
    bool has_skins = false; ///< It was saved by 1.32 or later.
    std::string name;
    std::string author;
    std::string loading_screen; ///< The path of a model of its own.
    /// In tiles: left, right, bottom and top.
    std::optional<std::array<std::int32_t, 4>> margins;
    std::optional<MapFog> fog;
    glm::vec3 water_tint{1};
    std::vector<Player> players;
    /// Before the last file that it names. Protectors cut off only what follows that.
    bool is_cut_off = false;
};

/// Protectors cut the file off, so what is missing at its end is no fault.
MapInfo read_map_info(core::ByteView bytes);

/// The text that one such as "TRIGSTR_12" stands for in a file of strings. Any other is itself.
std::string resolve_string(std::string_view text, std::string_view strings);

/// Angles are in degrees. The defaults are the player's view.
struct MapCamera {
    glm::vec3 target{0}; ///< Z is above the ground.
    float rotation = 90;
    float angle_of_attack = 304;
    float distance = 1650;
    float roll = 0;
    float fov = 70;
    std::string name;
};

std::vector<MapCamera> read_cameras(core::ByteView bytes, std::string_view name,
                                    core::Warnings& warnings);

} // namespace diorama::warcraft::w3x
