#include "effects/particles.hpp"

#include "core/prefetch.hpp"
#include "effects/sprites.hpp"
#include "frame/view_builder.hpp"

#include <algorithm>
#include <utility>

namespace diorama::effects {

glm::vec3 tilted_up(float tilt_radians, float turn_radians) {
    const float lean = std::sin(tilt_radians);
    return {lean * std::cos(turn_radians), lean * std::sin(turn_radians), std::cos(tilt_radians)};
}

void Particles::add(const Particle& particle) {
    die_in_order_ = all_.empty() || (die_in_order_ && all_.back().death() <= particle.death());
    all_.push_back(particle);
}

void Particles::expire(Time now, std::size_t most) {
    while (first_ < all_.size() && (all_[first_].death() <= now || all_.size() - first_ > most)) {
        ++first_;
    }
    if (first_ > all_.size() / 4) {
        all_.erase(all_.begin(),
                   all_.begin() + static_cast<std::ptrdiff_t>(std::exchange(first_, 0)));
    }
}

void Particles::clear() {
    all_.clear();
    first_ = 0;
}

std::size_t Particles::count_alive(Time now) const {
    const auto kept = std::span{all_}.subspan(first_);
    const auto lives = [now](const Particle& particle) { return particle.death() > now; };
    return die_in_order_ ? kept.end() - std::ranges::find_if(kept, lives)
                         : std::ranges::count_if(kept, lives);
}

void Particles::prefetch_all() const {
    // The processor goes on from there by itself.
    constexpr std::size_t most = 128;
    core::prefetch(all_.data() + first_, std::min(all_.size() - first_, most) * sizeof(Particle));
}

void Particles::prefetch_ends() const {
    core::prefetch(all_.data() + first_, 3 * sizeof(Particle));
    core::prefetch(all_.data() + all_.size(), 3 * sizeof(Particle));
}

SpriteRange Particles::draw(const ParticleLook& look, Time now, const glm::mat4* space,
                            frame::ViewBuilder& view) const {
    const auto [first, sprites] = view.add_sprites(count_alive(now) * look.sprites_each());
    if (sprites.empty()) {
        return {first, 0};
    }
    const frame::Viewpoint& eye = view.viewpoint();
    const Shaping shaping{look, eye, space ? *space : glm::mat4{1},
                          space ? core::scale_of(*space).x : 1};
    thread_local ParticleBatch own_batch;
    ParticleBatch& batch = own_batch;
    Sprite* next = sprites.data();
    for (auto particle = all_.begin() + static_cast<std::ptrdiff_t>(first_);
         particle != all_.end();) {
        std::size_t i = 0;
        for (; particle != all_.end() && i<ParticleBatch::most; i += particle++->death()> now ? 1
                                                                                              : 0) {
            batch.age_s[i] = core::to_seconds(now - particle->birth);
            batch.life_s[i] = core::to_seconds(particle->life);
            batch.gravity[i] = particle->gravity;
            batch.scale[i] = particle->scale;
            batch.position[0][i] = particle->position.x;
            batch.position[1][i] = particle->position.y;
            batch.position[2][i] = particle->position.z;
            batch.velocity[0][i] = particle->velocity.x;
            batch.velocity[1][i] = particle->velocity.y;
            batch.velocity[2][i] = particle->velocity.z;
        }
        batch.count = i;
        shape_sprites(shaping, batch, next);
        next += i * look.sprites_each();
    }
    if (look.far_first) {
        std::ranges::sort(sprites, std::greater{}, [&eye](const Sprite& one) {
            return eye.depth_of(core::to_glm(one.center));
        });
    }
    return {first, static_cast<std::uint32_t>(sprites.size())};
}

} // namespace diorama::effects
