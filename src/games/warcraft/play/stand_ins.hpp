// Small generated effects that show where an event fires when the game's own cannot be had.
#pragma once

#include "effects/decal.hpp"

namespace diorama::warcraft {

/// For SPN: a puff of sparks.
std::shared_ptr<const asset::Asset> stand_in_burst(asset::Loader& loader);

/// For SND: a short blip, and a pale flash where it sounds.
std::shared_ptr<const Sound> stand_in_sound();
std::shared_ptr<const asset::Asset> stand_in_ripple(asset::Loader& loader);

/// For SPL a red blot, for FPT a dark print, and for UBR a wide scorch.
std::shared_ptr<const effects::DecalLook> stand_in_decal(std::string_view family);

} // namespace diorama::warcraft
