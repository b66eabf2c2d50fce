// The game's colours as textures. It lights an ellipsoid by stretching one picture of a lit sphere
// over it, and looking each level of light up in its colour's ramp. Here that picture, through each
// ramp, is a sphere map.
#pragma once

#include "asset/loader.hpp"
#include "diorama/material.hpp"
#include "games/ecstatica/play/catalogue.hpp"

namespace diorama::ecstatica {

class Appearance {
public:
    /// With the game's palette and shade map where they are mounted, whose paths go into `used`.
    Appearance(const Catalogue& catalogue, asset::Loader& loader, std::vector<std::string>& used);

    const Texture* sphere_of(int colour) const {
        return spheres_[static_cast<std::size_t>(colour) % spheres_.size()].get();
    }
    /// Null when the library has none with this id.
    const Texture* texture(int id) const;

private:
    std::array<std::shared_ptr<const Texture>, 16> spheres_;
    std::map<int, std::shared_ptr<const Texture>> textures_;
};

} // namespace diorama::ecstatica
