// What a file is to be converted to.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace diorama::asset {

struct Conversion {
    std::string extension;                ///< In lower case, with its dot.
    std::optional<std::uint32_t> version; ///< Of MDX, MDL or BLP. None is the usual one.
    bool game_dialect = false;            ///< MDL as Reforged writes it, and not as editors do.
    int team = 0;                         ///< Whose colour an export wears.
    std::string doodad_set;               ///< As in InstanceOptions, for an export.
    std::string actor;
    double fps = 30; ///< At which an export's clips are sampled.
};

} // namespace diorama::asset
