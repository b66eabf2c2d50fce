#include "effects/particles.hpp"

#include "stage/view_builder.hpp"

#include <algorithm>

namespace diorama::effects {
namespace {

using core::plain;

/// A particle's look at one moment.
struct Phase {
    std::size_t index;
    float progress;
    glm::vec4 color;
    float half_size;
};

Phase phase_at(const ParticleLook& look, float age_share) {
    const std::size_t index = age_share < look.middle || look.middle >= 1 ? 0 : 1;
    const float progress =
        index == 0 ? age_share / look.middle : (age_share - look.middle) / (1 - look.middle);
    return {index, progress, glm::mix(look.colors[index], look.colors[index + 1], progress),
            glm::mix(look.half_sizes[index], look.half_sizes[index + 1], progress)};
}

Sprite sprite(glm::vec3 center, glm::vec3 right, glm::vec3 up, const Atlas& atlas,
              const std::array<CellRun, 2>& cells, const Phase& phase) {
    const UvRect rect = atlas.rect(cells[phase.index].cell_at(phase.progress));
    return {
        plain(center),     plain(right), plain(up), plain(rect.top_left), plain(rect.bottom_right),
        plain(phase.color)};
}

} // namespace

glm::vec3 tilted_up(float tilt_radians, float turn_radians) {
    const float lean = std::sin(tilt_radians);
    return {lean * std::cos(turn_radians), lean * std::sin(turn_radians), std::cos(tilt_radians)};
}

void Particles::add(const Particle& particle) {
    births_.push_back(particle.birth);
    lives_.push_back(particle.life);
    positions_.push_back(particle.position);
    velocities_.push_back(particle.velocity);
    gravities_.push_back(particle.gravity);
    scales_.push_back(particle.scale);
}

void Particles::expire(Time now, std::size_t most) {
    while (first_ < births_.size() &&
           (births_[first_] + lives_[first_] <= now || births_.size() - first_ > most)) {
        ++first_;
    }
    if (first_ > births_.size() / 2) {
        drop_forgotten();
    }
}

void Particles::clear() {
    first_ = births_.size();
    drop_forgotten();
}

void Particles::drop_forgotten() {
    const auto drop = [count = static_cast<std::ptrdiff_t>(first_)](auto&... fields) {
        (fields.erase(fields.begin(), fields.begin() + count), ...);
    };
    drop(births_, lives_, positions_, velocities_, gravities_, scales_);
    first_ = 0;
}

std::size_t Particles::count_alive(Time now) const {
    std::size_t alive = 0;
    for (std::size_t i = first_; i < births_.size(); ++i) {
        alive += births_[i] + lives_[i] > now ? 1 : 0;
    }
    return alive;
}

SpriteRange Particles::draw(const ParticleLook& look, Time now, const glm::mat4* space,
                            stage::ViewBuilder& view) const {
    const stage::Viewpoint& eye = view.viewpoint();
    const glm::mat4 to_world = space ? *space : glm::mat4{1};
    const float space_scale = core::scale_of(to_world).x;
    std::vector<Sprite>& sprites = view.sprites();
    const std::size_t first = sprites.size();

    for (std::size_t i = first_; i < births_.size(); ++i) {
        if (births_[i] + lives_[i] <= now) {
            continue;
        }
        const float age = core::to_seconds(now - births_[i]);
        const Phase phase = phase_at(look, age / core::to_seconds(lives_[i]));
        const float half_size = phase.half_size * scales_[i];
        const glm::vec3 fall{0, 0, -gravities_[i] * age};
        const float coasted =
            look.drag > 1e-4F ? (1 - std::exp(-look.drag * age)) / look.drag : age;
        const glm::vec3 center = core::transform_point(
            to_world, positions_[i] + (velocities_[i] + fall / 2.0F) * coasted);

        if (look.head) {
            glm::vec3 right = eye.right * space_scale;
            glm::vec3 up = eye.up * space_scale;
            if (look.flat) {
                const glm::vec3 behind =
                    core::unit_or(velocities_[i] * glm::vec3{-1, -1, 0}, {0, 1, 0});
                right = core::transform_vector(to_world, behind);
                up = core::transform_vector(to_world, {-behind.y, behind.x, 0});
            }
            if (look.spin != 0) {
                const float cosine = std::cos(look.spin * age);
                const float sine = std::sin(look.spin * age);
                std::tie(right, up) =
                    std::pair{right * cosine + up * sine, up * cosine - right * sine};
            }
            sprites.push_back(sprite(center, right * half_size, up * half_size, look.atlas,
                                     look.head_cells, phase));
        }
        if (look.tail) {
            const glm::vec3 half_tail =
                core::transform_vector(to_world, velocities_[i] + fall) * (-look.tail_seconds / 2);
            const glm::vec3 side = core::unit_or(glm::cross(eye.back, half_tail), eye.up);
            sprites.push_back(sprite(center + half_tail, half_tail, side * half_size * space_scale,
                                     look.atlas, look.tail_cells, phase));
        }
    }
    if (look.far_first) {
        std::ranges::sort(
            std::span{sprites}.subspan(first), std::greater{},
            [&eye](const Sprite& one) { return eye.depth_of(core::to_glm(one.center)); });
    }
    return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(sprites.size() - first)};
}

} // namespace diorama::effects
