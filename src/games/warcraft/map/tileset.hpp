// The art of a map's ground and cliffs: the game's or the map's own where there is some, and
// otherwise generated.
#pragma once

#include "games/warcraft/map/map.hpp"

namespace diorama::warcraft {

/// What is known of one of the game's tilesets without its files.
struct StockTileset {
    char letter = 'L';
    std::string_view prefix; ///< Of its tiles' files, under TerrainArt.
    std::string_view blight;
    std::uint32_t water_color = 0; ///< As the editor's minimaps show deep water.
    float water_offset = 0;
    std::string_view cliffs; ///< For each, the ends of its id and of its ground's.
    /// For each, the end of its id, the end of its file's name, and its mean colour.
    std::string_view tiles;
};

/// Lordaeron's for a letter that is none.
const StockTileset& stock_tileset(char letter);

struct GroundTile {
    std::string path; ///< Of its atlas, which is four cells high, and four or eight wide.
    glm::vec3 color{0};
    std::shared_ptr<const Texture> atlas;
    bool is_generated = false;
};

struct CliffType {
    std::string model_folder = "Cliffs";
    std::string ramp_folder = "CliffTrans";
    std::string texture_path;
    std::optional<std::size_t> ground; ///< That lies around it.
    glm::vec3 color{0.5F};             ///< Of our own rock.

    bool is_masonry() const { return model_folder != "Cliffs"; }
};

struct Tileset {
    std::vector<GroundTile> grounds; ///< By the terrain's index, and then blight.
    std::vector<CliffType> cliffs;   ///< At least one.

    const CliffType& cliff_of(const w3x::Corner* corner) const {
        return cliffs[corner != nullptr && corner->cliff < cliffs.size() ? corner->cliff : 0];
    }
};

/// Without its atlases.
Tileset describe_tileset(const w3x::Terrain& terrain, asset::Loader& loader);
Tileset load_tileset(const w3x::Terrain& terrain, asset::Loader& loader);

/// For art that the map can do without: null, with no warning, when no layer has it.
std::shared_ptr<const Texture> find_texture(const std::string& path, asset::Loader& loader);

} // namespace diorama::warcraft
