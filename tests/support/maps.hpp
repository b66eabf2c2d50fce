// Builders of the text of id Tech 4 maps and defs.
#pragma once

#include "core/text.hpp"
#include "diorama/geometry.hpp"

#include <fmt/core.h>

namespace diorama::test {

/// Quoted pairs, a line each, from text such as "name=lamp; origin=0 0 64".
inline std::string pairs(std::string_view keys) {
    std::string text;
    for (const std::string_view pair : core::split(keys, ";")) {
        const std::size_t split = pair.find('=');
        text += fmt::format("\"{}\" \"{}\"\n", pair.substr(0, split), pair.substr(split + 1));
    }
    return text;
}

inline std::string def(std::string_view name, std::string_view keys) {
    return fmt::format("entityDef {} {{\n{}}}\n", name, pairs(keys));
}

inline std::string box_brush(Vec3 low, Vec3 high, std::string_view material = "white") {
    std::string text = "{ brushDef3 {\n";
    for (const auto& [normal, distance] : {std::pair{"1 0 0", -high.x},
                                           {"-1 0 0", low.x},
                                           {"0 1 0", -high.y},
                                           {"0 -1 0", low.y},
                                           {"0 0 1", -high.z},
                                           {"0 0 -1", low.z}}) {
        text += fmt::format("( {} {} ) ( ( 0.01 0 0 ) ( 0 0.01 0 ) ) \"{}\" 0 0 0\n", normal,
                            distance, material);
    }
    return text + "} }\n";
}

inline std::string map_entity(std::string_view classname, std::string_view keys,
                              std::string_view brushes = {}) {
    return fmt::format("{{\n\"classname\" \"{}\"\n{}{}}}\n", classname, pairs(keys), brushes);
}

/// The world comes first, with these keys and brushes.
inline std::string map_of(std::string_view entities, std::string_view world_keys = {},
                          std::string_view brushes = {}) {
    return "Version 2\n" + map_entity("worldspawn", world_keys, brushes) + std::string{entities};
}

} // namespace diorama::test
