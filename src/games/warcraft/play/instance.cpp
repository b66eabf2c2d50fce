// An instance as time passes.
#include "games/warcraft/play/instance.hpp"

#include "core/sizes.hpp"

namespace diorama::warcraft {
namespace {

/// What can fall due. At one time they fire in this order.
enum EventKind { attachment_due, loop_end_event_due, event_due, launch_due };

/// Keys of the random sequences of an instance's parts.
enum RandomKey : std::uint64_t { particle_randoms, launch_randoms, event_randoms };

} // namespace

ModelInstance::ModelInstance(const Model& model, const asset::Setup& setup)
    : model_{model}, random_{setup.random}, animator_{model.skeleton},
      skin_{setup.skins.empty() ? nullptr : setup.skins[0]}, skin_id_{setup.skin_id},
      particles_(model.particle_emitters.size()), ribbons_(model.ribbon_emitters.size()),
      launchers_(model.model_emitters.size()), carrying_(model.attachments.size()) {
    for (std::size_t i = 0; i < particles_.size(); ++i) {
        particles_[i].random = random_.keyed(particle_randoms).keyed(i);
    }
    for (std::size_t i = 0; i < launchers_.size(); ++i) {
        launchers_[i].random = random_.keyed(launch_randoms).keyed(i);
    }
}

void ModelInstance::play(const asset::Playback& playback, Time now) {
    Playhead playhead;
    if (playback.sequence) {
        playhead = {*playback.sequence, model_.intervals[*playback.sequence], playback.loop, now,
                    playback.offset};
    }
    // Before its clock has moved, there is no pose to fade from.
    animator_.play(playhead, now,
                   now == Time{} ? Time{} : playback.cross_fade.value_or(model_.blend_time));
    fresh_start_ = attachments_due_ = now;
    sequence_unemitted_ = now;

    for (ParticleEmitter::State& state : particles_) {
        state.flow.restart(now);
        state.path.forget();
    }
    for (RibbonEmitter::State& state : ribbons_) {
        state.flow.restart(now);
        state.path.forget();
    }
    for (ModelEmitter::State& state : launchers_) {
        state.flow.restart(now);
    }
}

/// A new sequence's first moment is gathered again; a global sequence's never is.
void ModelInstance::gather_keys(std::span<const Time> keys, std::optional<Time> global, Time until,
                                asset::ScheduledEvent scheduled_event,
                                std::vector<asset::ScheduledEvent>& scheduled) const {
    const Time from = fresh_start_ && !global ? *fresh_start_ : ungathered_;
    const auto add = [&](Time time, std::size_t key) {
        scheduled.push_back({time, scheduled_event.kind, scheduled_event.index, key});
    };
    animator_.playhead().crossings(keys, global, from, until, add);
}

void ModelInstance::collect_events(Time until, std::vector<asset::ScheduledEvent>& scheduled) {
    for (std::size_t i = 0; i < model_.events.size(); ++i) {
        const EventPoint& event = model_.events[i];
        const std::size_t first = scheduled.size();
        gather_keys(event.keys(), event.global(), until, {.kind = event_due, .index = i},
                    scheduled);
        for (asset::ScheduledEvent& scheduled_event : std::span{scheduled}.subspan(first)) {
            const Time key = event.keys()[core::to_size(scheduled_event.serial)];
            if (event.global() ? key == *event.global()
                               : key > animator_.moment(scheduled_event.time).timeline) {
                scheduled_event.kind = loop_end_event_due;
            }
        }
    }
    for (std::size_t i = 0; i < model_.attachments.size(); ++i) {
        const AttachmentPoint& point = model_.attachments[i];
        if (point.path().empty()) {
            continue;
        }
        // Its visibility is stepped, so it can change only at a key or with the sequence.
        const asset::ScheduledEvent scheduled_event{
            .time = attachments_due_.value_or(Time{}), .kind = attachment_due, .index = i};
        if (attachments_due_) {
            scheduled.push_back(scheduled_event);
        }
        gather_keys(point.visibility().times(), point.visibility().global(), until, scheduled_event,
                    scheduled);
    }
    for (std::size_t i = 0; i < launchers_.size(); ++i) {
        if (const ModelEmitter& emitter = model_.model_emitters[i]; !emitter.emits_images()) {
            emitter.collect_events(launchers_[i], animator_, until,
                                   {.kind = launch_due, .index = i}, scheduled);
        }
    }
    fresh_start_.reset();
    attachments_due_.reset();
    ungathered_ = until + Time{1};
}

void ModelInstance::carry_anew(Time now) {
    carrying_.assign(carrying_.size(), false);
    attachments_due_ = now;
}

void ModelInstance::update_attachment(std::size_t index, Time time, asset::EventContext& context) {
    const AttachmentPoint& point = model_.attachments[index];
    const bool visible = point.visible(animator_.moment(time));
    if (visible == carrying_[index]) {
        return;
    }
    carrying_[index] = visible;
    if (!visible) {
        context.drop(index);
    } else if (auto asset = nested_model(point.path(), model_.location, context)) {
        context.carry(index, std::move(asset));
    }
}

void ModelInstance::dispatch(const asset::ScheduledEvent& scheduled_event,
                             asset::EventContext& context) {
    if (scheduled_event.kind == attachment_due) {
        update_attachment(scheduled_event.index, scheduled_event.time, context);
        return;
    }
    if (!context.shown()) {
        return;
    }
    if (scheduled_event.kind == launch_due) {
        model_.model_emitters[scheduled_event.index].launch(launchers_[scheduled_event.index],
                                                            animator_, scheduled_event,
                                                            model_.location, context);
        return;
    }
    const EventPoint& event = model_.events[scheduled_event.index];
    Posing posing = animator_.posing(scheduled_event.time);
    if (!event.global()) {
        // A key at the very end of a loop fires from there, not from the start that follows.
        posing.moment.timeline = event.keys()[core::to_size(scheduled_event.serial)];
    }
    const core::Random random = random_.keyed(event_randoms)
                                    .keyed(scheduled_event.index)
                                    .keyed(scheduled_event.serial)
                                    .keyed(scheduled_event.time.count());
    const glm::mat4 transform = context.at(scheduled_event.time);
    event.dispatch(
        {transform * model_.skeleton.frame(event.node(), posing), core::scale_of(transform).x},
        random, model_.location, context);
}

void ModelInstance::emit(Time until, const asset::Placement& placement) {
    const Emitting emitting{animator_, placement, unemitted_, sequence_unemitted_, until};
    for (std::size_t i = 0; i < particles_.size(); ++i) {
        model_.particle_emitters[i].emit(particles_[i], emitting);
    }
    for (std::size_t i = 0; i < ribbons_.size(); ++i) {
        model_.ribbon_emitters[i].emit(ribbons_[i], emitting);
    }
    for (std::size_t i = 0; i < launchers_.size(); ++i) {
        if (model_.model_emitters[i].emits_images()) {
            model_.model_emitters[i].emit(launchers_[i], emitting);
        }
    }
    unemitted_ = sequence_unemitted_ = until + Time{1};
}

void ModelInstance::clear_effects() {
    for (ParticleEmitter::State& state : particles_) {
        state.particles.clear();
    }
    for (RibbonEmitter::State& state : ribbons_) {
        state.ribbon.clear();
    }
    for (ModelEmitter::State& state : launchers_) {
        state.particles.clear();
    }
}

std::size_t ModelInstance::particle_count(Time now) const {
    std::size_t count = 0;
    for (const ParticleEmitter::State& state : particles_) {
        count += state.particles.count_alive(now);
    }
    for (std::size_t i = 0; i < ribbons_.size(); ++i) {
        count += ribbons_[i].ribbon.count_alive(now, model_.ribbon_emitters[i].life());
    }
    for (const ModelEmitter::State& state : launchers_) {
        count += state.particles.count_alive(now);
    }
    return count;
}

asset::Socket ModelInstance::socket(std::size_t index, Time time,
                                    const frame::Viewpoint* viewpoint) const {
    const AttachmentPoint& point = model_.attachments[index];
    const Posing posing = animator_.posing(time, viewpoint);
    return {model_.skeleton.frame(point.node(), posing), point.visible(posing.moment)};
}

std::vector<NodePosition> ModelInstance::pose(Time time) const {
    const Skeleton& skeleton = model_.skeleton;
    std::vector<glm::mat4> matrices(skeleton.size());
    skeleton.pose(animator_.posing(time), matrices);
    std::vector<NodePosition> positions;
    for (std::size_t node = 0; node < skeleton.size(); ++node) {
        if (skeleton.find(skeleton.object_id(node)) == node) {
            const std::optional<std::size_t> parent = skeleton.parent(node);
            const glm::mat4 frame = skeleton.frame(node, matrices);
            positions.push_back({skeleton.object_id(node), core::plain(glm::vec3{frame[3]}),
                                 parent ? skeleton.object_id(*parent) : -1, static_cast<int>(node),
                                 skeleton.name(node), core::plain(frame)});
        }
    }
    std::ranges::sort(positions, {}, &NodePosition::id);
    return positions;
}

Camera ModelInstance::camera(std::size_t index, Time time, float aspect) const {
    return model_.cameras[index].at(animator_.moment(time), aspect);
}

} // namespace diorama::warcraft
