// Textures of our own, for a map that is drawn without the game's.
#pragma once

#include "core/math.hpp"
#include "diorama/material.hpp"

namespace diorama::warcraft {

/// A wide atlas of about this colour. Its grain follows the words in the name of its file.
std::shared_ptr<const Texture> generate_atlas(const std::string& path, glm::vec3 color);

/// These are grey, repeat, and are never freed.
const Texture* rock_texture();
const Texture* masonry_texture();
const Texture* ripple_texture();
const Texture* mottled_texture();

} // namespace diorama::warcraft
