#include "scene/stage_access.hpp"

#include "scene/stage_state.hpp"

#include <algorithm>

namespace diorama {
namespace {

/// Puts those from `first` on in order of time.
template <class Timed>
void order(std::vector<Timed>& all, std::size_t first) {
    if (const std::span late = std::span{all}.subspan(first);
        !std::ranges::is_sorted(late, {}, &Timed::time)) {
        std::ranges::stable_sort(late, {}, &Timed::time);
    }
}

} // namespace

Stage StageAccess::stage_on(std::shared_ptr<asset::Loader> loader) {
    return Stage{std::make_unique<Stage::State>(std::move(loader))};
}

asset::Loader& StageAccess::loader() const {
    return stage_.state_->loader;
}

scene::Scene& StageAccess::scene() const {
    return *stage_.state_->world;
}

scene::SceneNode& StageAccess::add(std::shared_ptr<const asset::Asset> asset,
                                   const asset::Playback& playback, int team,
                                   const asset::Setup& setup, Time born) const {
    return scene().add(stage_.state_->next_id(), std::move(asset), playback,
                       std::clamp(team, 0, scene::last_team), setup, born);
}

void StageAccess::begin_step() const {
    stage_.state_->step_events.events.clear();
    stage_.state_->step_events.sounds.clear();
}

void StageAccess::advance_substep(Time part) const {
    scene::StepEvents& step_events = stage_.state_->step_events;
    const std::size_t events = step_events.events.size();
    const std::size_t sounds = step_events.sounds.size();
    scene().advance(part, step_events);
    for (auto& [id, camera_scene] : stage_.state_->camera_scenes) {
        camera_scene.scene->advance(part, step_events);
    }
    order(step_events.events, events);
    order(step_events.sounds, sounds);
}

void StageAccess::play(SoundCue cue) const {
    if (std::vector<SoundCue>& sounds = stage_.state_->step_events.sounds;
        sounds.size() < scene::most_in_a_step) {
        sounds.push_back(std::move(cue));
    } else {
        loader().warnings().add(scene::step_overflow());
    }
}

void StageAccess::restart_at(Time time) const {
    Stage::State& state = *stage_.state_;
    state.camera_scenes.clear();
    state.step_events = {};
    scene().report_warnings();
    state.start_world(time);
}

} // namespace diorama
