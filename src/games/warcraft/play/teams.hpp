// Team colour and glow, and the other textures that the game puts in place of a replaceable id.
#pragma once

#include "core/math.hpp"
#include "diorama/material.hpp"
#include "games/warcraft/format/records.hpp"

namespace diorama::asset {
class Loader;
}

namespace diorama::warcraft {

constexpr std::uint32_t team_color_id = 1;
constexpr std::uint32_t team_glow_id = 2;

struct Team {
    glm::vec3 swatch;
    std::shared_ptr<const Texture> color;
    std::shared_ptr<const Texture> glow;
};

/// With the game's own textures when they are mounted, and generated ones when not.
std::shared_ptr<const Team> load_team(int team, asset::Loader& loader);

/// The file that a texture record stands for. Empty for a team's texture, and when there is none.
std::string texture_path(const mdx::Texture& texture);

} // namespace diorama::warcraft
