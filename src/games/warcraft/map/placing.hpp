// Turns what a map places into things to draw, by their types.
#pragma once

#include "asset/instance.hpp"
#include "games/warcraft/map/chunk_mesh.hpp"
#include "games/warcraft/map/shapes.hpp"

namespace diorama::warcraft {

/// What the things of one type, variation and team share.
struct Look {
    std::string type;
    std::shared_ptr<const asset::Asset> model; ///< Null when a shape stands in for it.
    asset::Setup setup;
    asset::Playback playback;
    int team = 0;
    Shape shape = Shape::rock;
    glm::vec3 tint{1}; ///< Of a shape, only its dyed part takes it.
    /// It is a unit or gives off particles, and so needs an instance of its own to play in full.
    bool is_lively = false;
};

struct Thing {
    std::size_t look = 0;
    glm::mat4 transform{1};
    float brightness = 1;
    Time phase{}; ///< In its sequence, if that loops.
};

struct Population {
    std::vector<Look> looks;
    std::vector<Thing> things; ///< Those in the playable area.
    std::vector<Stamp> stamps;
};

/// It takes out of the land the tiles that terrain doodads cover.
Population populate_map(LandSources& land, asset::Loader& loader);

} // namespace diorama::warcraft
