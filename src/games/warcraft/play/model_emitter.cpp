#include "games/warcraft/play/model_emitter.hpp"

#include "core/text.hpp"
#include "frame/textures.hpp"
#include "frame/view_builder.hpp"
#include "games/warcraft/play/event_point.hpp"
#include "games/warcraft/play/load_context.hpp"

#include <algorithm>

namespace diorama::warcraft {
namespace {

/// The format gives an image no size. At scale one it is this far from its middle to its edge.
constexpr float image_half_size = 8;

constexpr effects::ParticleLook image_look{
    .half_sizes = {image_half_size, image_half_size, image_half_size}};

Time longest_of(const Curve<float>& seconds) {
    float longest = seconds.at({});
    for (const float value : seconds.values()) {
        longest = std::max(longest, value);
    }
    return life_of(longest);
}

} // namespace

bool emits_images(const mdx::ModelEmitter& record) {
    const std::string path = core::lower_case(core::trim(record.path.value));
    if (path.ends_with(".mdl") || path.ends_with(".mdx")) {
        return false;
    }
    return (record.node.flags & mdx::ModelEmitter::uses_image) != 0 || path.ends_with(".blp") ||
           path.ends_with(".tga") || path.ends_with(".dds");
}

ModelEmitter::ModelEmitter(const mdx::ModelEmitter& record, const Skeleton& skeleton,
                           const LoadContext& context)
    : node_{skeleton.index_of(record.node)}, path_{core::trim(record.path.value)},
      images_{warcraft::emits_images(record)},
      visibility_{visibility_curve(record.visibility, context)}, rate_{record.rate, 0, context},
      gravity_{record.gravity, 0, context}, longitude_{record.longitude, 0, context},
      latitude_{record.latitude, 0, context}, life_s_{record.life_s, 0, context},
      speed_{record.speed, 0, context}, longest_life_{longest_of(life_s_)},
      most_{context.loader.limits().particles},
      image_{images_ ? context.loader.texture(path_, &context.file.location) : nullptr} {}

float ModelEmitter::rate_at(const Animator& animator, Time time) const {
    return !path_.empty() && animator.emits(visibility_, time) ? rate_.at(animator.moment(time))
                                                               : 0;
}

effects::Particle ModelEmitter::particle(const Moment& moment, const glm::mat4& frame,
                                         core::Random random) const {
    const float tilt = random.signed_unit() * latitude_.at(moment);
    const float turn = random.signed_unit() * longitude_.at(moment);
    const glm::vec3 scale = core::scale_of(frame);
    return {.birth = moment.clock,
            .life = std::min(life_of(life_s_.at(moment)), longest_life_),
            .position = glm::vec3{frame[3]},
            .velocity =
                core::transform_vector(frame, effects::tilted_up(tilt, turn) * speed_.at(moment)),
            .gravity = gravity_.at(moment) * scale.z,
            .scale = scale.x};
}

void ModelEmitter::collect_events(State& state, const Animator& animator, Time until,
                                  asset::ScheduledEvent scheduled_event,
                                  std::vector<asset::ScheduledEvent>& scheduled) const {
    const auto rate = [&](Time time) { return rate_at(animator, time); };
    state.flow.run(until, most_models_a_second, rate, [&](const effects::Birth& birth) {
        scheduled_event.time = birth.time;
        scheduled_event.serial = birth.serial;
        scheduled.push_back(scheduled_event);
    });
}

void ModelEmitter::launch(const State& state, const Animator& animator,
                          const asset::ScheduledEvent& scheduled_event, const vfs::Location& from,
                          asset::EventContext& context) const {
    core::Random random = state.random.keyed(scheduled_event.serial);
    const glm::mat4 frame = animator.frame(node_, scheduled_event.time, context);
    const effects::Particle born =
        particle(animator.moment(scheduled_event.time), frame, random.keyed(0));
    if (born.life == Time{}) {
        return;
    }
    if (auto asset = nested_model(path_, from, context)) {
        glm::mat4 transform =
            core::to_glm(placement(core::plain(born.position), 360 * random.unit()));
        const glm::vec3 scale = core::scale_of(frame);
        for (int axis = 0; axis < 3; ++axis) {
            transform[axis] *= scale[axis];
        }
        context.spawn(
            {std::move(asset), transform, born.velocity, born.gravity, born.life, random});
    }
}

void ModelEmitter::emit(State& state, const Emitting& emitting) const {
    const Animator& animator = emitting.animator;
    const auto rate = [&](Time time) { return rate_at(animator, time); };
    state.flow.run(
        emitting.until, highest_rate(most_, longest_life_), rate, [&](const effects::Birth& birth) {
            if (birth.time + longest_life_ > emitting.until) {
                const glm::mat4 frame = animator.frame(node_, birth.time, emitting.placement);
                state.particles.add(
                    particle(animator.moment(birth.time), frame, state.random.keyed(birth.serial)));
            }
        });
    state.particles.expire(emitting.until, most_);
}

void ModelEmitter::draw(const State& state, const Showing& showing, const Source& source) const {
    const SpriteRange sprites =
        state.particles.draw(image_look, showing.drawing.time, nullptr, showing.view);
    if (sprites.count == 0) {
        showing.view.skip(source, showing.why_idle(visibility_));
        return;
    }
    Material material = material_for(mdx::FilterMode::blend);
    material.base.texture = image_ ? image_.get() : frame::stand_in(frame::StandIn::spot);
    material.two_sided = true;
    material.lit = false;
    showing.view.add(Pass::blended, {sprites, material, source});
}

} // namespace diorama::warcraft
