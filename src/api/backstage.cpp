#include "api/backstage.hpp"

#include "api/stage_state.hpp"
#include "stage/names.hpp"

#include <algorithm>

namespace diorama {
namespace {

/// Puts those from `first` on in order of time.
template <class Happening>
void order(std::vector<Happening>& all, std::size_t first) {
    if (const std::span late = std::span{all}.subspan(first);
        !std::ranges::is_sorted(late, {}, &Happening::time)) {
        std::ranges::stable_sort(late, {}, &Happening::time);
    }
}

} // namespace

stage::Loader& Backstage::loader() const {
    return stage_.state_->loader;
}

stage::Scene& Backstage::scene() const {
    return *stage_.state_->world;
}

Result<stage::Actor*> Backstage::add(std::shared_ptr<const stage::Asset> asset,
                                     const InstanceOptions& options, Time born) const {
    const Result<stage::Setup> setup =
        stage::choose_setup(asset->info(), options.doodad_set, options.actor);
    if (!setup) {
        return setup.error();
    }
    return &scene().add(stage_.state_->next_id(), std::move(asset), {},
                        std::clamp(options.team, 0, api::last_team), *setup, born);
}

void Backstage::begin_step() const {
    stage_.state_->fired.events.clear();
    stage_.state_->fired.sounds.clear();
}

void Backstage::go_on(Time part) const {
    stage::Fired& fired = stage_.state_->fired;
    const std::size_t events = fired.events.size();
    const std::size_t sounds = fired.sounds.size();
    scene().advance(part, fired);
    for (auto& [id, camera_scene] : stage_.state_->camera_scenes) {
        camera_scene.scene->advance(part, fired);
    }
    order(fired.events, events);
    order(fired.sounds, sounds);
}

void Backstage::play(SoundCue cue) const {
    if (std::vector<SoundCue>& sounds = stage_.state_->fired.sounds;
        sounds.size() < stage::most_in_a_step) {
        sounds.push_back(std::move(cue));
    } else {
        loader().warnings().add(stage::step_overflow());
    }
}

void Backstage::restart_at(Time time) const {
    Stage::State& state = *stage_.state_;
    state.camera_scenes.clear();
    state.fired = {};
    scene().report_warnings();
    state.start_world(time);
}

} // namespace diorama
