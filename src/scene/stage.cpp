// The public Stage: its instances and its clock.
#include "scene/stage_state.hpp"

#include "asset/names.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "frame/drawn_bounds.hpp"
#include "frame/view_builder.hpp"
#include "scene/stage_access.hpp"

#include <algorithm>

namespace diorama {
namespace {

using scene::SceneNode;

constexpr double highest_speed = 1000;

Diagnostic stale_handle() {
    return core::caller_error("no-such-instance", {}, "the instance is not on this stage");
}

/// Applies a change to a node that may be null, and answers whether it was there.
template <class Change>
bool change(SceneNode* node, const Change& apply) {
    if (node != nullptr) {
        apply(*node);
    }
    return node != nullptr;
}

Result<std::size_t> choose_socket(const SceneNode& node, std::string_view name) {
    const ModelInfo& model = node.asset->info();
    return asset::choose(model.sockets, name, "socket", model.file);
}

} // namespace

Stage::Stage(std::unique_ptr<State> state) : state_{std::move(state)} {}
Stage::Stage(Stage&&) noexcept = default;
Stage& Stage::operator=(Stage&&) noexcept = default;
Stage::~Stage() = default;

Result<InstanceId> Stage::add(std::string_view path, const InstanceOptions& options) {
    const Result<std::shared_ptr<const asset::Asset>> asset = state_->loader.asset(path);
    DIORAMA_TRY(asset);
    const ModelInfo& model = (*asset)->info();
    const Result<asset::Setup> setup =
        asset::choose_setup(**asset, {{"doodad-set", options.doodad_set}, {"actor", options.actor}},
                            options.appearance, state_->loader);
    DIORAMA_TRY(setup);
    const Result<asset::Playback> playback =
        asset::choose_playback(model, options.play, (*asset)->typical_sequence(*setup));

    DIORAMA_TRY(playback);
    SceneNode& node = state_->world->add(state_->next_id(), *asset, *playback,
                                         std::clamp(options.team, 0, scene::last_team), *setup);
    node.move(core::to_glm(options.transform), time(), {});
    return node.id;
}

bool Stage::remove(InstanceId instance) {
    return change(state_->world->find(instance),
                  [&](SceneNode& node) { state_->world->remove(node); });
}

void Stage::restart() {
    StageAccess{*this}.restart_at({});
}

Result<> Stage::play(InstanceId instance, const PlayOptions& options) {
    const SceneNode* node = state_->world->find(instance);
    if (node == nullptr) {
        return stale_handle();
    }
    const Result<asset::Playback> playback = asset::choose_playback(node->asset->info(), options);
    DIORAMA_TRY(playback);
    node->instance->play(*playback, node->clock.local(time()));
    return {};
}

bool Stage::move(InstanceId instance, const Mat4& transform, Time glide) {
    return change(state_->world->find(instance),
                  [&](SceneNode& node) { node.move(core::to_glm(transform), time(), glide); });
}

bool Stage::set_speed(InstanceId instance, double speed) {
    return change(state_->world->find(instance), [&](SceneNode& node) {
        node.set_speed(time(), core::clamp_finite(speed, 0.0, highest_speed));
    });
}

bool Stage::tint(InstanceId instance, Color color) {
    color.a = core::clamp_finite(color.a, 0.0F, 1.0F);
    return change(state_->world->find(instance),
                  [&](SceneNode& node) { node.tint = core::to_glm(color); });
}

bool Stage::set_team(InstanceId instance, int team) {
    return change(state_->world->find(instance), [&](SceneNode& node) {
        node.set_team(std::clamp(team, 0, scene::last_team), state_->loader);
    });
}

bool Stage::show(InstanceId instance, bool shown) {
    return change(state_->world->find(instance), [&](SceneNode& node) { node.shown = shown; });
}

bool Stage::clear_effects(InstanceId instance) {
    return change(state_->world->find(instance),
                  [&](SceneNode&) { state_->world->clear_effects(instance); });
}

Result<> Stage::attach(InstanceId child, InstanceId parent, std::string_view socket) {
    SceneNode* hanging = state_->world->find(child);
    SceneNode* holding = state_->world->find(parent);
    if (hanging == nullptr || holding == nullptr) {
        return stale_handle();
    }
    const Result<std::size_t> index = choose_socket(*holding, socket);
    DIORAMA_TRY(index);
    if (!state_->world->attach(*hanging, *holding, *index)) {
        return core::caller_error("attachment-cycle", hanging->asset->info().file,
                                  "an instance cannot hang on itself, or on what hangs on it");
    }
    return {};
}

bool Stage::detach(InstanceId child) {
    return change(state_->world->find(child),
                  [&](SceneNode& node) { state_->world->detach(node); });
}

Result<> Stage::set_ground(const Ground& ground) {
    return state_->terrain.set_ground(ground);
}

void Stage::set_water(std::optional<float> height) {
    state_->terrain.set_water(height);
}

Result<> Stage::change_map(const std::filesystem::path& map) {
    DIORAMA_TRY(state_->loader.change_map(map));
    state_->camera_scenes.clear();
    state_->world->release_children();
    state_->step_events = {};
    return {};
}

void Stage::advance(Time step) {
    const StageAccess access{*this};
    access.begin_step();
    access.advance_substep(std::max(step, Time{}));
}

Time Stage::time() const {
    return state_->world->now();
}

std::span<const Event> Stage::events() const {
    return state_->step_events.events;
}

std::span<const SoundCue> Stage::sounds() const {
    return state_->step_events.sounds;
}

std::vector<Diagnostic> Stage::take_warnings() {
    state_->world->report_warnings();
    for (auto& [id, camera_scene] : state_->camera_scenes) {
        camera_scene.scene->report_warnings();
    }
    return state_->loader.warnings().take();
}

const ModelInfo* Stage::model(InstanceId instance) const {
    const SceneNode* node = state_->world->find(instance);
    return node ? &node->asset->info() : nullptr;
}

std::optional<std::size_t> Stage::sequence(InstanceId instance) const {
    const SceneNode* node = state_->world->find(instance);
    return node ? node->instance->sequence() : std::nullopt;
}

std::vector<NodePosition> Stage::pose(InstanceId instance) const {
    const SceneNode* node = state_->world->find(instance);
    if (node == nullptr) {
        return {};
    }
    const glm::mat4 transform = node->locate(time()).transform;
    std::vector<NodePosition> nodes = node->instance->pose(node->clock.local(time()));
    for (NodePosition& joint : nodes) {
        joint.position =
            core::plain(core::transform_point(transform, core::to_glm(joint.position)));
        joint.transform = core::plain(transform * core::to_glm(joint.transform));
    }
    return nodes;
}

Result<Mat4> Stage::socket(InstanceId instance, std::string_view name) const {
    const SceneNode* node = state_->world->find(instance);
    const Result<std::size_t> index = node ? choose_socket(*node, name) : stale_handle();
    if (node == nullptr || !index) {
        return index.error();
    }
    const asset::Socket socket = node->instance->socket(*index, node->clock.local(time()), nullptr);
    return core::plain(node->locate(time()).transform * socket.transform);
}

Result<Camera> Stage::camera(InstanceId instance, std::string_view name, float aspect) const {
    const SceneNode* node = state_->world->find(instance);
    const Result<std::size_t> index =
        node ? scene::choose_camera(node->asset->info(), name) : stale_handle();
    if (node == nullptr || !index) {
        return index.error();
    }
    return scene::camera_of(*node, *index, time(), aspect);
}

std::optional<Box> Stage::bounds(InstanceId instance) const {
    const SceneNode* node = state_->world->find(instance);
    if (node == nullptr) {
        return std::nullopt;
    }
    if (const asset::CellGraph* place = node->instance->cell_graph()) {
        const core::Bounds box =
            collision::transformed(place->room_bounds(), node->locate(time()).transform);
        return Box{core::plain(box.low), core::plain(box.high)};
    }
    View view;
    const FrameOptions meshes_only{.effects = false};
    frame::ViewBuilder builder{view, {}, {}, meshes_only};
    node->instance->draw({node->clock.local(time()), node->locate(time()).transform}, builder);

    core::Bounds bounds;
    frame::add_drawn(view, bounds);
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
