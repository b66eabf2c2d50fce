#include "games/warcraft/play/particle_emitter.hpp"

#include "frame/textures.hpp"
#include "frame/view_builder.hpp"
#include "games/warcraft/play/load_context.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace diorama::warcraft {
namespace {

using Record = mdx::ParticleEmitter;

bool has(const Record& record, std::uint32_t flag) {
    return (record.node.flags & flag) != 0;
}

effects::CellRun cell_run(const mdx::CellRange& range) {
    return {range.first, range.last, range.repeats};
}

ModelTexture texture_of(const Record& record, const Materials& materials,
                        const LoadContext& context) {
    if (record.replaceable_id != 0) {
        const mdx::Texture replaceable{.replaceable_id = record.replaceable_id};
        return load_textures({&replaceable, 1}, context).front();
    }
    if (const ModelTexture* texture = materials.texture(record.texture)) {
        return *texture;
    }
    if (record.texture != mdx::no_id) {
        context.warn("bad-texture-id",
                     fmt::format("an emitter names texture {}, which does not exist; "
                                 "a stand-in is drawn",
                                 record.texture));
    }
    return {};
}

effects::ParticleLook look_of(const Record& record, const ModelTexture& texture) {
    effects::ParticleLook look{
        .middle = core::clamp_finite(record.middle_time, 0.0F, 1.0F),
        .half_sizes = record.sizes,
        .head_cells = {cell_run(record.head_life), cell_run(record.head_decay)},
        .tail_cells = {cell_run(record.tail_life), cell_run(record.tail_decay)},
        .head = record.parts != mdx::ParticleParts::tail,
        .tail =
            record.parts == mdx::ParticleParts::tail || record.parts == mdx::ParticleParts::both,
        .tail_seconds = record.tail_length,
        .flat = has(record, Record::xy_quad),
        .far_first =
            has(record, Record::sort_far_z) && record.filter == mdx::ParticleFilter::blend};
    for (std::size_t i = 0; i < look.colors.size(); ++i) {
        look.colors[i] = {glm::clamp(record.colors[i], 0.0F, 1.0F), record.alphas[i] / 255.0F};
    }
    // A stand-in or a team's glow is one picture, whatever cells the real texture has.
    if (texture.file) {
        look.atlas = {record.rows, record.columns};
    }
    return look;
}

} // namespace

ParticleEmitter::ParticleEmitter(const Record& record, const Skeleton& skeleton,
                                 const Materials& materials, const LoadContext& context)
    : ParticleEmitter{record, skeleton.index_of(record.node), materials, context} {}

ParticleEmitter::ParticleEmitter(const Record& record, std::size_t node, const Materials& materials,
                                 const LoadContext& context)
    : node_{node}, life_{life_of(record.life_s)}, most_{context.loader.limits().particles},
      rate_scale_{context.loader.options().particle_rate}, filter_{layer_filter(record.filter)},
      priority_{record.priority_plane}, line_{has(record, Record::line_emitter)},
      model_space_{has(record, Record::model_space)}, squirts_{record.squirt != 0},
      visibility_{visibility_curve(record.visibility, context)}, rate_{record.rate, 0, context},
      speed_{record.speed, 0, context}, variation_{record.variation, 0, context},
      latitude_degrees_{record.latitude_degrees, 0, context}, gravity_{record.gravity, 0, context},
      length_{record.length, 0, context}, width_{record.width, 0, context},
      texture_{texture_of(record, materials, context)}, material_{material_for(filter_)},
      look_{look_of(record, texture_)} {
    material_.two_sided = true;
    material_.lit = !has(record, Record::unshaded);
    material_.fogged = material_.fogged && !has(record, Record::unfogged);
    for (int i = 0; squirts_ && i < std::ssize(context.records.sequences); ++i) {
        bursts_.push_back(bursts_in(i, interval_of(context.records.sequences[i])));
    }
}

/// Each key of the rate is a burst. One that falls while the emitter is hidden waits for it to
/// show, until the next key.
ParticleEmitter::Bursts ParticleEmitter::bursts_in(int sequence, Interval interval) const {
    if (rate_.global()) {
        interval = {Time{}, *rate_.global()};
    }
    const std::span<const Time> keys = rate_.times();
    const std::span<const Time> switches = visibility_.times();
    const bool can_wait = !rate_.global() && !visibility_.global();

    Bursts bursts;
    for (auto key = std::ranges::lower_bound(keys, interval.start);
         key != keys.end() && *key <= interval.end; ++key) {
        const Time deadline = key + 1 == keys.end() ? interval.end : std::min(key[1], interval.end);
        Time time = *key;
        for (auto next = std::ranges::upper_bound(switches, time);
             can_wait && visibility_.at({sequence, time}) <= 0 && next != switches.end() &&
             *next < deadline;
             ++next) {
            time = *next;
        }
        const float count = rate_.values()[key - keys.begin()];
        if (count >= 1) {
            bursts.times.push_back(time);
            bursts.counts.push_back(
                std::min(most_, static_cast<std::size_t>(std::min(count, 1e9F))));
        }
    }
    return bursts;
}

std::size_t ParticleEmitter::most_alive(Time shortest_loop) const {
    if (!squirts_) {
        return most_alive_at(rate_, rate_scale_, life_, most_);
    }
    double in_a_pass = 0;
    for (const Bursts& bursts : bursts_) {
        in_a_pass =
            std::max(in_a_pass, std::reduce(bursts.counts.begin(), bursts.counts.end(), 0.0));
    }
    const auto passes = 1 + life_ / std::max(rate_.global().value_or(shortest_loop), Time{1000});
    return static_cast<std::size_t>(
        std::min(in_a_pass * static_cast<double>(passes),
                 static_cast<double>(std::min<std::size_t>(most_, UINT32_MAX))));
}

effects::Particle ParticleEmitter::particle(const Moment& moment, const glm::mat4& frame,
                                            core::Random random) const {
    const float x = random.signed_unit() * length_.at(moment) / 2;
    const float y = random.signed_unit() * width_.at(moment) / 2;
    const float tilt =
        random.signed_unit() * latitude_degrees_.at(moment) * core::radians_per_degree;
    const float turn = line_ ? core::pi / 2 : random.signed_unit() * core::pi;
    const float speed = speed_.at(moment) * (1 + random.signed_unit() * variation_.at(moment));
    const glm::vec3 scale = core::scale_of(frame);
    return {.birth = moment.clock,
            .life = life_,
            .position = core::transform_point(frame, {x, y, 0}),
            .velocity = core::transform_vector(frame, effects::tilted_up(tilt, turn) * speed),
            .gravity = gravity_.at(moment) * scale.z,
            .scale = scale.x};
}

void ParticleEmitter::flow(State& state, const Emitting& emitting) const {
    const Animator& animator = emitting.animator;
    const auto rate_at = [&](Time time) {
        return animator.emits(visibility_, time) ? rate_.at(animator.moment(time)) * rate_scale_
                                                 : 0;
    };
    state.flow.run(
        emitting.until, highest_rate(most_, life_), rate_at, [&](const effects::Birth& birth) {
            if (birth.time + life_ > emitting.until) {
                const glm::mat4 frame =
                    model_space_ ? glm::mat4{1} : emitting.frame(node_, birth, state.path);
                state.particles.add(
                    particle(animator.moment(birth.time), frame, state.random.keyed(birth.serial)));
            }
        });
}

void ParticleEmitter::squirt(State& state, const Emitting& emitting) const {
    const Animator& animator = emitting.animator;
    const std::optional<std::size_t> sequence = animator.playhead().sequence();
    if (!sequence) {
        return;
    }
    const Bursts& bursts = bursts_[*sequence];
    thread_local std::vector<std::pair<Time, std::size_t>> scheduled_event; // When, and which key.
    scheduled_event.clear();
    const Time from = rate_.global() ? emitting.from : emitting.sequence_from;
    animator.playhead().crossings(
        bursts.times, rate_.global(), std::max(from, emitting.until - life_), emitting.until,
        [](Time time, std::size_t key) { scheduled_event.emplace_back(time, key); });
    // A key at the very end of a sequence that plays once still bursts.
    std::erase_if(scheduled_event, [&](const auto& burst) {
        return visibility_.at(animator.moment(burst.first)) <= 0 ||
               animator.playhead().finished(burst.first - Time{1});
    });
    std::ranges::sort(scheduled_event);

    // Only the newest bursts can be left when there are more particles than may live.
    auto first = scheduled_event.end();
    for (std::size_t total = 0; first != scheduled_event.begin() && total < most_;) {
        total += bursts.counts[(--first)->second];
    }
    for (const auto& [time, key] : std::span{first, scheduled_event.end()}) {
        const glm::mat4 frame =
            model_space_ ? glm::mat4{1} : animator.frame(node_, time, emitting.placement);
        const core::Random random = state.random.keyed(time.count()).keyed(key);
        for (std::size_t i = 0; i < bursts.counts[key]; ++i) {
            state.particles.add(particle(animator.moment(time), frame, random.keyed(i)));
        }
    }
}

void ParticleEmitter::emit(State& state, const Emitting& emitting) const {
    state.particles.prefetch_ends();
    if (squirts_) {
        squirt(state, emitting);
    } else {
        flow(state, emitting);
    }
    state.particles.expire(emitting.until, most_);
}

void ParticleEmitter::draw(const State& state, const Showing& showing, const Source& source) const {
    const glm::mat4 space = model_space_ ? showing.frame(node_) : glm::mat4{1};
    const SpriteRange sprites = state.particles.draw(look_, showing.drawing.time,
                                                     model_space_ ? &space : nullptr, showing.view);
    if (sprites.count == 0) {
        showing.view.skip(source, showing.why_idle(visibility_));
        return;
    }
    Material material = material_;
    const Texture* texture = texture_.sampler(showing.team).texture;
    material.base.texture = texture ? texture : frame::stand_in(material.blend, true);
    if (texture == nullptr && material.blend == Blend::opaque) {
        // A solid square would hide the model, so the spot's own bright core is cut out.
        material.base.texture = frame::stand_in(frame::StandIn::spot);
        material.alpha_cutoff /= 3;
    }
    showing.view.add(pass_of(filter_), {sprites, material, source});
}

} // namespace diorama::warcraft
