// The triangles of a square of tiles: its ground, its cliffs, its water, and the map's cut sides.
#pragma once

#include "collision/geometry.hpp"
#include "games/warcraft/map/cliff_models.hpp"
#include "games/warcraft/map/ground_painter.hpp"
#include "games/warcraft/map/water.hpp"

namespace diorama::warcraft {

/// All that a map's land is made from. Its parts point at one another, so it stays where it is
/// built.
struct LandSources {
    /// The map must outlive it.
    LandSources(const Map& of, asset::Loader& loader);
    LandSources(const LandSources&) = delete;
    LandSources& operator=(const LandSources&) = delete;

    const Map& map;
    Relief relief{map.terrain};
    Tileset tileset;
    GroundPainter painter{map, relief, tileset};
    Water water;
    CliffPieces cliffs;
    float base = 0; ///< The height that the sides reach down to.
};

struct ChunkMesh {
    /// In the order of drawing.
    enum class Kind {
        ground, ///< Its first UVs run across the chunk.
        model,
        rock, ///< It lies over the ground, as far as its vertex colours say.
        side,
        water,
        margin, ///< Outside the playable area. It is solid, but is not drawn.
    };
    struct Surface {
        Kind kind = Kind::ground;
        const Texture* texture = nullptr;
        MeshPart part;
    };

    std::shared_ptr<const Mesh> mesh;
    glm::vec3 origin{0}; ///< Of its vertices, in the world. The nearest lights are chosen by it.
    std::vector<Surface> surfaces;

    /// In the world.
    std::vector<collision::Triangle> solid_triangles() const;
};

ChunkMesh build_chunk(const TileArea& area, const LandSources& sources);

} // namespace diorama::warcraft
