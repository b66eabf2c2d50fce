// The water of a map's tileset.
#pragma once

#include "games/warcraft/map/map.hpp"

namespace diorama::warcraft {

class Water {
public:
    Water(const Map& map, asset::Loader& loader);

    /// False in Outland, whose pits are an abyss.
    bool exists() const { return exists_; }
    float surface(const w3x::Corner& corner) const { return corner.water + offset_; }
    glm::vec4 color_at(float depth) const;
    /// For a mesh with vertex colours, whose UVs count tiles from the map's corner.
    Material material_at(Time time) const;

private:
    bool exists_;
    float offset_;
    std::array<glm::vec4, 4> colors_{}; ///< At the two ends of the shallows, and then of the deep.
    std::vector<std::shared_ptr<const Texture>> frames_; ///< None for our own ripples.
    float frame_rate_ = 15;
    float tiles_across_ = 3; ///< Of one frame.
};

} // namespace diorama::warcraft
