// Cuts the empty margins off large sprites, since a driver with no GPU pays for every pixel.
#pragma once

#include "core/math.hpp"
#include "diorama/frame.hpp"

#include <map>

namespace diorama::frame {

class SpriteTrimmer {
public:
    /// The view's sprites, less those parts of them that would change no pixel of eight bits.
    void trim(const View& view, std::vector<Sprite>& sprites);

    /// Call it before a frame, since a new texture may have the address of a dead one.
    void free_unowned();

private:
    /// For each column and each row of a cell, the greatest alpha and the brightest colour in it
    /// or before it, counted from each of the four sides: left, top, right and bottom.
    struct Profile {
        std::array<std::vector<std::uint8_t>, 4> alpha;
        std::array<std::vector<std::uint8_t>, 4> brightness;
    };
    /// The left, top, right and bottom of a part of a texture, in texels.
    using Cell = std::array<int, 4>;
    struct Known {
        std::weak_ptr<const Texture> owner;
        std::map<Cell, Profile> profiles;
    };

    /// Null once a texture has been cut into too many.
    const Profile* profile_of(const Texture& texture, const Cell& cell);
    /// `pixels` is the least length on the screen of a side of it.
    void trim(Sprite& sprite, const Material& material, float pixels);

    std::map<const Texture*, Known> known_;
};

} // namespace diorama::frame
