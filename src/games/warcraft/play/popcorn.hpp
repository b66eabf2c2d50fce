// A modest particle emitter in place of a PopcornFX effect, whose own file cannot be played.
#pragma once

#include "games/warcraft/format/records.hpp"

namespace diorama::warcraft {

/// It runs in the sequences that the effect's guide names, and is sized to suit the model. Its
/// particles are flames if the effect is named so, and pale motes otherwise.
mdx::ParticleEmitter stand_in_for(const mdx::PopcornEmitter& effect, const mdx::Model& model);

} // namespace diorama::warcraft
