// The map at the end of a game's code file. The two games lay it out differently under the same
// version numbers, so the layout whose sizes add up tells which game it is.
#pragma once

#include "games/ecstatica/format/fant.hpp"

namespace diorama::ecstatica {

struct MapCamera {
    std::array<std::int16_t, 3> position{};
    std::array<std::int16_t, 3> angles{};
    std::int16_t zoom = 0;
};

struct Map {
    bool is_sequel = false;
    std::size_t elements = 0;
    std::vector<MapCamera> cameras;
    std::size_t areas = 0;
};

/// None when the file has no map, or when neither layout ends where the file does.
std::optional<Map> read_map(const Fant& fant);

} // namespace diorama::ecstatica
