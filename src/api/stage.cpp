// The public Stage: its instances and its clock.
#include "api/stage_state.hpp"

#include "api/backstage.hpp"
#include "api/formats.hpp"
#include "core/text.hpp"
#include "stage/drawn_bounds.hpp"
#include "stage/names.hpp"
#include "stage/view_builder.hpp"

#include <algorithm>

namespace diorama {
namespace {

using stage::Actor;

constexpr double highest_speed = 1000;

Diagnostic stale_handle() {
    return core::caller_error("no-such-instance", {}, "the instance is not on this stage");
}

/// Applies a change to an actor that may be null, and answers whether it was there.
template <class Change>
bool change(Actor* actor, const Change& apply) {
    if (actor != nullptr) {
        apply(*actor);
    }
    return actor != nullptr;
}

Result<std::size_t> choose_socket(const Actor& actor, std::string_view name) {
    const ModelInfo& model = actor.asset->info();
    return stage::choose(model.sockets, name, "socket", model.file);
}

} // namespace

Stage::State::State(const Files& files, const StageOptions& options)
    : loader{files.system(), api::formats(), options} {
    start_world();
}

Stage::Stage(const Files& files, const StageOptions& options)
    : state_{std::make_unique<State>(files, options)} {}
Stage::Stage(Stage&&) noexcept = default;
Stage& Stage::operator=(Stage&&) noexcept = default;
Stage::~Stage() = default;

Result<InstanceId> Stage::add(std::string_view path, const InstanceOptions& options) {
    const Result<std::shared_ptr<const stage::Asset>> asset = state_->loader.asset(path);
    if (!asset) {
        return asset.error();
    }
    const ModelInfo& model = (*asset)->info();
    const Result<stage::Setup> setup =
        stage::choose_setup(model, options.doodad_set, options.actor);
    if (!setup) {
        return setup.error();
    }
    PlayOptions play = options.play;
    if (play.sequence.empty() && !options.actor.empty()) {
        const std::optional<std::size_t> typical = model.actors[setup->actor].typical_sequence;
        play.sequence = typical ? std::to_string(*typical) : "";
    }
    const Result<stage::Playback> playback = stage::choose_playback(model, play);
    if (!playback) {
        return playback.error();
    }
    Actor& actor = state_->world->add(state_->next_id(), *asset, *playback,
                                      std::clamp(options.team, 0, api::last_team), *setup);
    actor.move(core::to_glm(options.transform), time(), {});
    return actor.id;
}

bool Stage::remove(InstanceId instance) {
    return change(state_->world->find(instance),
                  [&](Actor& actor) { state_->world->remove(actor); });
}

void Stage::restart() {
    Backstage{*this}.restart_at({});
}

Result<> Stage::play(InstanceId instance, const PlayOptions& options) {
    const Actor* actor = state_->world->find(instance);
    if (actor == nullptr) {
        return stale_handle();
    }
    const Result<stage::Playback> playback = stage::choose_playback(actor->asset->info(), options);
    if (!playback) {
        return playback.error();
    }
    actor->instance->play(*playback, actor->clock.local(time()));
    return {};
}

bool Stage::move(InstanceId instance, const Mat4& transform, Time glide) {
    return change(state_->world->find(instance),
                  [&](Actor& actor) { actor.move(core::to_glm(transform), time(), glide); });
}

bool Stage::set_speed(InstanceId instance, double speed) {
    return change(state_->world->find(instance), [&](Actor& actor) {
        actor.set_speed(time(), core::confine(speed, 0.0, highest_speed));
    });
}

bool Stage::tint(InstanceId instance, Color color) {
    color.a = core::confine(color.a, 0.0F, 1.0F);
    return change(state_->world->find(instance),
                  [&](Actor& actor) { actor.tint = core::to_glm(color); });
}

bool Stage::set_team(InstanceId instance, int team) {
    return change(state_->world->find(instance), [&](Actor& actor) {
        actor.set_team(std::clamp(team, 0, api::last_team), state_->loader);
    });
}

bool Stage::show(InstanceId instance, bool shown) {
    return change(state_->world->find(instance), [&](Actor& actor) { actor.shown = shown; });
}

bool Stage::clear_effects(InstanceId instance) {
    return change(state_->world->find(instance),
                  [&](Actor&) { state_->world->clear_effects(instance); });
}

Result<> Stage::attach(InstanceId child, InstanceId parent, std::string_view socket) {
    Actor* hanging = state_->world->find(child);
    Actor* holding = state_->world->find(parent);
    if (hanging == nullptr || holding == nullptr) {
        return stale_handle();
    }
    const Result<std::size_t> index = choose_socket(*holding, socket);
    if (!index) {
        return index.error();
    }
    if (!state_->world->attach(*hanging, *holding, *index)) {
        return core::caller_error("attachment-cycle", hanging->asset->info().file,
                                  "an instance cannot hang on itself, or on what hangs on it");
    }
    return {};
}

bool Stage::detach(InstanceId child) {
    return change(state_->world->find(child), [&](Actor& actor) { state_->world->detach(actor); });
}

Result<> Stage::set_ground(const Ground& ground) {
    return state_->terrain.set_ground(ground);
}

void Stage::set_water(std::optional<float> height) {
    state_->terrain.set_water(height);
}

Result<> Stage::change_map(const std::filesystem::path& map) {
    if (Result<> changed = state_->loader.change_map(map); !changed) {
        return changed;
    }
    state_->camera_scenes.clear();
    state_->world->release_children();
    state_->fired = {};
    return {};
}

void Stage::advance(Time step) {
    const Backstage backstage{*this};
    backstage.begin_step();
    backstage.go_on(std::max(step, Time{}));
}

Time Stage::time() const {
    return state_->world->now();
}

std::span<const Event> Stage::events() const {
    return state_->fired.events;
}

std::span<const SoundCue> Stage::sounds() const {
    return state_->fired.sounds;
}

std::vector<Diagnostic> Stage::take_warnings() {
    state_->world->report_warnings();
    for (auto& [id, camera_scene] : state_->camera_scenes) {
        camera_scene.scene->report_warnings();
    }
    return state_->loader.warnings().take();
}

const ModelInfo* Stage::model(InstanceId instance) const {
    const Actor* actor = state_->world->find(instance);
    return actor ? &actor->asset->info() : nullptr;
}

std::optional<std::size_t> Stage::sequence(InstanceId instance) const {
    const Actor* actor = state_->world->find(instance);
    return actor ? actor->instance->sequence() : std::nullopt;
}

std::vector<NodePosition> Stage::pose(InstanceId instance) const {
    const Actor* actor = state_->world->find(instance);
    if (actor == nullptr) {
        return {};
    }
    const glm::mat4 transform = actor->locate(time()).transform;
    std::vector<NodePosition> nodes = actor->instance->pose(actor->clock.local(time()));
    for (NodePosition& node : nodes) {
        node.position = core::plain(core::transform_point(transform, core::to_glm(node.position)));
    }
    return nodes;
}

Result<Mat4> Stage::socket(InstanceId instance, std::string_view name) const {
    const Actor* actor = state_->world->find(instance);
    const Result<std::size_t> index = actor ? choose_socket(*actor, name) : stale_handle();
    if (actor == nullptr || !index) {
        return index.error();
    }
    const stage::Socket socket =
        actor->instance->socket(*index, actor->clock.local(time()), nullptr);
    return core::plain(actor->locate(time()).transform * socket.transform);
}

Result<Camera> Stage::camera(InstanceId instance, std::string_view name, float aspect) const {
    const Actor* actor = state_->world->find(instance);
    const Result<std::size_t> index =
        actor ? api::choose_camera(actor->asset->info(), name) : stale_handle();
    if (actor == nullptr || !index) {
        return index.error();
    }
    return api::camera_of(*actor, *index, time(), aspect);
}

std::optional<Box> Stage::bounds(InstanceId instance) const {
    const Actor* actor = state_->world->find(instance);
    if (actor == nullptr) {
        return std::nullopt;
    }
    if (const stage::Place* place = actor->instance->place()) {
        const core::Bounds box =
            collision::transformed(place->bounds(), actor->locate(time()).transform);
        return Box{core::plain(box.low), core::plain(box.high)};
    }
    View view;
    const FrameOptions meshes_only{.effects = false};
    stage::ViewBuilder builder{view, {}, {}, meshes_only};
    actor->instance->draw({actor->clock.local(time()), actor->locate(time()).transform}, builder);

    core::Bounds bounds;
    stage::add_drawn(view, bounds);
    return bounds.empty() ? std::nullopt
                          : std::optional<Box>{{core::plain(bounds.low), core::plain(bounds.high)}};
}

Census Stage::census() const {
    Census census{.scenes = state_->camera_scenes.size()};
    state_->world->count(census);
    for (const auto& [id, camera_scene] : state_->camera_scenes) {
        camera_scene.scene->count(census);
    }
    return census;
}

} // namespace diorama
