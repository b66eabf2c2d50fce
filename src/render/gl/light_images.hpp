// The projection and falloff images of lights, as the tiles of one texture.
#pragma once

#include "diorama/material.hpp"
#include "render/gl/object.hpp"

#include <vector>

namespace diorama::render {

class LightImages {
public:
    LightImages();

    /// Binds the texture, and frees every tile for another image.
    void begin_view();
    /// The number of its tile. When all are taken in this view, it is that of another image.
    std::size_t tile_of(const Texture& image);

private:
    struct Tile {
        std::weak_ptr<const Texture> image;
        bool is_taken = false;
    };

    Object texture_{Object::Kind::texture};
    std::vector<Tile> tiles_;
};

} // namespace diorama::render
