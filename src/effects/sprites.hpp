// From particles to their sprites, with SIMD.
#pragma once

#include "effects/particles.hpp"

namespace diorama::effects {

/// Living particles, with an array for each number.
struct ParticleBatch {
    static constexpr std::size_t most = 64;
    using Numbers = std::array<float, most>;

    std::size_t count = 0;
    Numbers age_s{};
    Numbers life_s{};
    Numbers gravity{};
    Numbers scale{};
    std::array<Numbers, 3> position{};
    std::array<Numbers, 3> velocity{};
};

struct Shaping {
    const ParticleLook& look;
    const frame::Viewpoint& eye;
    glm::mat4 to_world;
    float space_scale;
};

/// Writes each particle's head and then its tail, as far as the look has them.
void shape_sprites(const Shaping& shaping, const ParticleBatch& batch, Sprite* sprites);

} // namespace diorama::effects
