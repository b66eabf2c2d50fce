// An M2 model's emitter. It keeps no state: the particles alive at a time are worked out from their
// birth numbers. So a candle that is out of sight or not loaded costs nothing, and is burning when
// it comes into view.
#pragma once

#include "effects/particles.hpp"
#include "games/wow/play/doodad_bones.hpp"

namespace diorama::wow {

class DoodadEmitter {
public:
    /// The records must outlive it. `texture` is null when it is missing.
    DoodadEmitter(const m2::Model& model, std::size_t index, const Texture* texture,
                  std::size_t most);

    std::size_t most_sprites() const {
        return static_cast<std::size_t>(std::max(highest_rate_ * longest_life_s_, 0.0F) + 1) *
               look_.sprites_each();
    }

    /// Holds every particle, with the bones at rest.
    core::Bounds reach() const;

    /// Appends sprites, and gives their item.
    Item draw(const Bones& bones, const Cue& cue, Time now, const glm::mat4& transform,
              core::Random random, frame::ViewBuilder& view) const;

private:
    std::optional<effects::Particle> particle(const Bones& bones, const Cue& cue, Time birth,
                                              const glm::mat4& transform,
                                              core::Random random) const;

    const m2::Model& model_;
    const m2::Emitter& record_;
    float longest_life_s_;
    float highest_rate_;
    effects::ParticleLook look_;
    Material material_;
    Source source_;
};

} // namespace diorama::wow
