// What can be told of a map's JASS or Lua without running it.
#pragma once

#include "games/warcraft/map/format/map_info.hpp"
#include "games/warcraft/map/format/placements.hpp"

namespace diorama::warcraft::w3x {

struct Script {
    struct Literal {
        std::string text;
        int line = 0;
        bool continues = false; ///< Something is joined to its start.
        bool is_continued = false;
        std::string call; ///< The function whose brackets it stands in first, if any.
    };

    /// Those that it creates as the map starts, by calls whose arguments are all written out. They
    /// have no height.
    std::vector<Placement> units;
    std::optional<MapFog> fog;
    std::optional<std::string> light_model; ///< That lights the units.
    std::optional<float> hour;
    std::vector<Literal> literals;
};

enum class Language { jass, lua };

/// Any text can be read. Its lines end in '\n'.
Script read_script(std::string_view text, Language language);

} // namespace diorama::warcraft::w3x
