#include "games/wow/play/doodad_particles.hpp"

#include "collision/geometry.hpp"
#include "frame/textures.hpp"
#include "frame/view_builder.hpp"
#include "games/wow/play/materials.hpp"
#include "games/wow/play/part_kinds.hpp"

#include <algorithm>

namespace diorama::wow {
namespace {

constexpr float longest_life_s = 600;

effects::ParticleLook look_of(const m2::Emitter& record, bool textured) {
    const auto run = [](const m2::CellRange& cells) {
        return effects::CellRun{cells.first, cells.last, cells.repeats};
    };
    return {.middle = core::clamp_finite(record.middle, 0.0F, 1.0F),
            .colors = record.colors,
            .half_sizes = record.sizes,
            .atlas = textured ? effects::Atlas{record.rows, record.columns} : effects::Atlas{},
            .head_cells = {run(record.cells[0]), run(record.cells[1])},
            .flat = (record.flags & m2::Emitter::lies_flat) != 0,
            .drag = record.drag,
            .spin = record.spin};
}

} // namespace

DoodadEmitter::DoodadEmitter(const m2::Model& model, std::size_t index, const Texture* texture,
                             std::size_t most)
    : model_{model}, record_{model.emitters[index]},
      longest_life_s_{std::min(largest(record_.life_s), longest_life_s)},
      highest_rate_{std::min(largest(record_.rate),
                             static_cast<float>(most) / std::max(longest_life_s_, 0.25F))},
      look_{look_of(record_, texture != nullptr)},
      material_{material_for(building_blend(record_.blend))},
      source_{source_for(asset::particles_part.name, building_blend(record_.blend))} {
    if (texture == nullptr && material_.blend == Blend::add_whole) {
        material_.blend = Blend::additive; // A stand-in's shape is in its alpha.
    }
    material_.base.texture = texture ? texture : frame::stand_in(material_.blend, true);
    material_.two_sided = true;
    material_.lit = false;
    source_.index = static_cast<int>(index);
    source_.priority = record_.priority;
}

core::Bounds DoodadEmitter::reach() const {
    const float life = longest_life_s_;
    const float flight = largest(record_.speed) * (1 + largest(record_.speed_spread)) * life +
                         largest(record_.gravity) * life * life / 2;
    return collision::grown({record_.position, record_.position},
                            flight + largest(record_.length) + largest(record_.width) +
                                1.5F * std::ranges::max(record_.sizes));
}

/// Births are offered at the highest rate, and thinned to the rate at their time.
std::optional<effects::Particle> DoodadEmitter::particle(const Bones& bones, const Cue& cue,
                                                         Time birth, const glm::mat4& transform,
                                                         core::Random random) const {
    const Moment moment{model_, cue, birth};
    const auto value = [&](const m2::Track<float>& track) { return moment.sample(track, 0.0F); };
    if (moment.sample(record_.enabled, 1.0F) < 0.5F ||
        random.unit() * highest_rate_ >= value(record_.rate)) {
        return std::nullopt;
    }
    const float tilt = random.signed_unit() * value(record_.polar_range);
    const float turn = random.signed_unit() * value(record_.azimuth_range);
    const float speed =
        value(record_.speed) * (1 + random.signed_unit() * value(record_.speed_spread));

    const glm::vec2 spot{random.signed_unit(), random.signed_unit()};
    glm::vec3 start{spot.x * value(record_.length) / 2, spot.y * value(record_.width) / 2, 0};
    if (record_.shape == m2::Emitter::sphere_shape) {
        start = effects::tilted_up(std::acos(spot.x), core::pi * spot.y) *
                glm::mix(value(record_.length), value(record_.width), random.unit());
    }
    const glm::mat4 frame = transform * bones.matrix(record_.bone, moment);
    const float scale = core::scale_of(frame).x;
    return effects::Particle{
        .birth = birth,
        .life = core::from_seconds(std::min(value(record_.life_s), longest_life_s_)),
        .position = core::transform_point(frame, record_.position + start),
        .velocity = core::transform_vector(frame, effects::tilted_up(tilt, turn) * speed),
        .gravity = value(record_.gravity) * scale,
        .scale = scale};
}

Item DoodadEmitter::draw(const Bones& bones, const Cue& cue, Time now, const glm::mat4& transform,
                         core::Random random, frame::ViewBuilder& view) const {
    thread_local effects::Particles alive;
    alive.clear();
    if (highest_rate_ > 1e-3F) {
        // Each copy's births fall at a phase of their own.
        const double phase = random.unit();
        const double rate = highest_rate_;
        const double seconds = core::to_milliseconds(now) / 1000;
        const auto last = static_cast<std::int64_t>(std::floor(seconds * rate - phase));
        for (auto n =
                 static_cast<std::int64_t>(std::ceil((seconds - longest_life_s_) * rate - phase));
             n <= last; ++n) {
            const Time birth{
                static_cast<Time::rep>(std::floor((static_cast<double>(n) + phase) / rate * 1e6))};
            if (const std::optional<effects::Particle> born =
                    particle(bones, cue, birth, transform, random.keyed(n))) {
                alive.add(*born);
            }
        }
    }
    return {alive.draw(look_, now, nullptr, view), material_, source_};
}

} // namespace diorama::wow
