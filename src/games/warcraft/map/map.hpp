// All that is read of one map, from the members of its archive or folder.
#pragma once

#include "asset/loader.hpp"
#include "games/warcraft/map/format/object_data.hpp"
#include "games/warcraft/map/format/script.hpp"
#include "games/warcraft/map/format/terrain.hpp"

namespace diorama::warcraft {

constexpr std::string_view terrain_file = "war3map.w3e";

/// Some tiles, from `low` up to but not including `high`.
struct TileArea {
    glm::ivec2 low{0};
    glm::ivec2 high{0};

    glm::ivec2 size() const { return high - low; }
    bool contains(glm::vec2 tile) const {
        return tile.x >= static_cast<float>(low.x) && tile.x < static_cast<float>(high.x) &&
               tile.y >= static_cast<float>(low.y) && tile.y < static_cast<float>(high.y);
    }
    /// From the south-west, row by row.
    void for_each(const auto& visit) const {
        for (int y = low.y; y < high.y; ++y) {
            for (int x = low.x; x < high.x; ++x) {
                visit(glm::ivec2{x, y});
            }
        }
    }
};

struct Map {
    struct ObjectFile {
        std::string path;
        char kind = 'u'; ///< The last letter of its extension.
        std::vector<w3x::Object> objects;
    };

    std::string file; ///< The name of its terrain.
    w3x::Terrain terrain;
    TileArea playable; ///< Never empty.
    w3x::MapInfo info; ///< With its strings resolved.
    w3x::Placements doodads;
    /// From the editor's file or, where a protector has emptied that, from the script. They have no
    /// start locations among them.
    std::vector<w3x::Placement> units;
    std::vector<w3x::Placement> starts;
    std::vector<ObjectFile> object_files; ///< In the order in which they apply.
    std::vector<w3x::MapCamera> cameras;
    core::Bytes shadows; ///< One for each cell, or none.
    std::string script_path;
    w3x::Script script;
};

/// Only its terrain can fail it. The other members are taken from that file's own folder.
Result<Map> read_map(const vfs::File& terrain, asset::Loader& loader);

/// Whether a path starts in one of the game's own folders, or in an overlay of one.
bool is_stock_path(std::string_view path);
std::span<const std::string_view> stock_folders();

} // namespace diorama::warcraft
