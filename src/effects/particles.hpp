// Sprite particles. Each keeps only how it was born; where it is later follows in closed form.
#pragma once

#include "asset/instance.hpp"
#include "effects/atlas.hpp"

namespace diorama::effects {

/// How all the particles of one emitter look. A life has two phases, which meet at `middle`.
struct ParticleLook {
    float middle = 0.5F;
    std::array<glm::vec4, 3> colors{glm::vec4{1}, glm::vec4{1}, glm::vec4{1}};
    std::array<float, 3> half_sizes{1, 1, 1};
    Atlas atlas;
    std::array<CellRun, 2> head_cells;
    std::array<CellRun, 2> tail_cells;
    bool head = true;
    bool tail = false;
    float tail_seconds = 0; ///< A tail reaches to where its particle was this long ago.
    bool flat = false;      ///< Heads lie in the XY plane, turned along their velocity.
    float drag = 0;         ///< Speed falls by the factor e in 1 / drag seconds.
    float spin = 0;         ///< Of heads, in radians a second.
    bool far_first = false; ///< Otherwise the oldest is drawn first.

    std::size_t sprites_each() const { return std::size_t{head} + std::size_t{tail}; }
};

struct Particle {
    Time birth{};
    Time life{};
    glm::vec3 position{0};
    glm::vec3 velocity{0};
    float gravity = 0; ///< Along -Z.
    float scale = 1;

    Time death() const { return birth + life; }
};

/// The unit vector that leans `tilt` away from +Z, towards the direction `turn` about Z.
glm::vec3 tilted_up(float tilt_radians, float turn_radians);

/// Oldest first.
class Particles {
public:
    /// Births must come in order of time.
    void add(const Particle& particle);
    /// Forgets the dead, and then the oldest until at most `most` are left.
    void expire(Time now, std::size_t most);
    void clear();
    std::size_t count_alive(Time now) const;

    /// Hints that `draw`, or else `add` and `expire`, will soon be called.
    void prefetch_all() const;
    void prefetch_ends() const;

    /// Appends sprites. `space` takes the particles to the world; null when they are in it already.
    SpriteRange draw(const ParticleLook& look, Time now, const glm::mat4* space,
                     frame::ViewBuilder& view) const;

private:
    std::size_t first_ = 0; ///< Those before it are forgotten.
    std::vector<Particle> all_;
    bool die_in_order_ = true;
};

} // namespace diorama::effects
