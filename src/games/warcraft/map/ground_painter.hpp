// Paints the ground of some tiles into one picture: the blended layers of each tile, the splats
// under buildings, and the shadows. So the ground is drawn in one pass, and no mipmap mixes an
// atlas's cells.
#pragma once

#include "games/warcraft/map/relief.hpp"
#include "games/warcraft/map/tileset.hpp"

namespace diorama::warcraft {

/// A picture that lies on the ground, with its top to the north.
struct Stamp {
    std::shared_ptr<const Texture> texture; ///< Null for a soft, round shadow.
    glm::vec2 low{0};                       ///< In the world.
    glm::vec2 high{0};
    /// Only its alpha counts, and it darkens the ground no more than one shadow does.
    bool is_shadow = true;
};

class GroundPainter {
public:
    /// All three must outlive it.
    GroundPainter(const Map& map, const Relief& relief, const Tileset& tileset);

    /// With `side` pixels to a tile's side, and the north at the top.
    Image paint(const TileArea& area, int side, std::span<const Stamp> stamps) const;

    /// Of the light, at a corner. The game all but blacks out what is out of bounds.
    float brightness(glm::ivec2 corner) const;

private:
    void paint_tile(glm::ivec2 tile, glm::ivec2 first_pixel, int side, Image& image) const;
    void shade(const TileArea& area, int side, std::span<const Stamp> stamps, Image& image) const;

    const Map& map_;
    const Tileset& tileset_;
    std::vector<std::uint8_t> grounds_; ///< That each corner shows.
};

} // namespace diorama::warcraft
