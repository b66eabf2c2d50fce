// Who is in a scene, and where.
#include "scene/scene.hpp"

#include "asset/loader.hpp"

#include <algorithm>
#include <utility>

namespace diorama::scene {
namespace {

/// `age` is the time on the node's own clock, which can be finer than the stage's.
asset::Socket locate_at(const SceneNode& node, Time stage_time, Time age,
                        const frame::Viewpoint* viewpoint) {
    if (node.parent == nullptr) {
        const float seconds = core::to_seconds(age);
        const glm::vec3 flight =
            seconds * (node.velocity - glm::vec3{0, 0, node.gravity * seconds / 2});
        asset::Socket place{node.glide.at(stage_time, node.transform), node.shown};
        place.transform[3] += glm::vec4{flight, 0};
        return place;
    }
    const SceneNode& parent = *node.parent;
    const asset::Socket base = parent.locate(stage_time, viewpoint);
    const Time parent_time = parent.clock.local(stage_time);
    const frame::Viewpoint local =
        viewpoint ? viewpoint->within(base.transform) : frame::Viewpoint{};
    const asset::Socket socket =
        parent.instance->socket(node.socket, parent_time, viewpoint ? &local : nullptr);
    // A carried model ends when its socket hides, and its last particles still show.
    const bool socket_shows = socket.visible || node.role == SceneNode::Role::carried;
    return {base.transform * socket.transform * node.glide.at(stage_time, node.transform),
            node.shown && base.visible && socket_shows && parent_time < parent.ends};
}

} // namespace

void SceneNode::move(const glm::mat4& to, Time stage_time, Time glide_time) {
    glide = {glide.at(stage_time, transform), stage_time, glide_time};
    transform = to;
    world->update(*this);
}

void SceneNode::set_solid(bool is_solid) {
    if (std::exchange(solid, is_solid) != is_solid) {
        world->update(*this);
    }
}

void SceneNode::catch_up(Time stage_time) {
    const Time time = clock.local(stage_time);
    // In slices, since a short loop may have been missed millions of times.
    constexpr Time slice = std::chrono::seconds{10};
    std::vector<asset::ScheduledEvent> missed;
    for (Time reached = time % slice; reached <= time; reached += slice) {
        missed.clear();
        instance->collect_events(reached, missed);
    }
    instance->carry_anew(time);
    instance->emit(time, NodePlacement{*this});
    instance->clear_effects();
}

asset::Socket SceneNode::locate(Time stage_time, const frame::Viewpoint* viewpoint) const {
    return locate_at(*this, stage_time, clock.local(stage_time), viewpoint);
}

glm::vec4 SceneNode::inherited_tint() const {
    return parent ? tint * glm::vec4{1, 1, 1, parent->inherited_tint().a} : tint;
}

void SceneNode::set_team(int new_team, asset::Loader& loader) {
    team = new_team;
    instance->set_team(team, loader);
    for (SceneNode* child : attached) {
        if (child->role == Role::carried) {
            child->set_team(team, loader);
        }
    }
}

void SceneNode::set_speed(Time stage_time, double speed) {
    clock.set_speed(stage_time, speed);
    for (SceneNode* child : attached) {
        // One that was dropped keeps the speed by which its departure is set.
        if (child->role == Role::carried && child->ends == Time::max()) {
            child->set_speed(stage_time, speed);
        }
    }
}

glm::mat4 NodePlacement::at(Time time) const {
    return locate_at(node_, node_.clock.stage(time), time, nullptr).transform;
}

Scene::Scene(asset::Loader& loader, SceneId id, Time now, const GroundSurface* terrain)
    : loader_{loader}, id_{id}, now_{now}, world_{terrain, now_} {}

SceneNode& Scene::create(InstanceId id, std::shared_ptr<const asset::Asset> asset,
                         const asset::Setup& setup, Clock clock) {
    SceneNode& node = nodes_[id];
    node.id = id;
    in_order_.insert(std::ranges::lower_bound(in_order_, id, {}, &SceneNode::id), &node);
    node.instance = asset->instantiate(setup);
    node.asset = std::move(asset);
    node.setup = setup;
    node.clock = clock;
    node.world = &world_;
    world_.add(node);
    return node;
}

SceneNode& Scene::add(InstanceId id, std::shared_ptr<const asset::Asset> asset,
                      const asset::Playback& playback, int team, asset::Setup setup,
                      std::optional<Time> born) {
    setup.random = core::Random{loader_.options().seed}
                       .keyed(static_cast<std::uint64_t>(id_))
                       .keyed(added_count_++);
    SceneNode& node = create(id, std::move(asset), setup, Clock{born.value_or(now_)});
    node.origin = id;
    node.set_team(team, loader_);
    node.instance->play(playback, {});
    return node;
}

const SceneNode* Scene::find(InstanceId id) const {
    const auto found = nodes_.find(id);
    return found != nodes_.end() && found->second.role == SceneNode::Role::added ? &found->second
                                                                                 : nullptr;
}

SceneNode* Scene::find(InstanceId id) {
    return const_cast<SceneNode*>(std::as_const(*this).find(id));
}

void Scene::remove(SceneNode& node) {
    while (!node.attached.empty()) {
        remove(*node.attached.back());
    }
    if (node.parent != nullptr) {
        std::erase(node.parent->attached, &node);
    }
    if (node.role == SceneNode::Role::carried) {
        --carried_count_;
    }
    if (node.instance->cell_graph() != nullptr) {
        report_warnings();
    }
    world_.remove(node);
    const InstanceId id = node.id;
    departures_.erase({node.departs, id});
    spawned_.erase(id);
    in_order_.erase(std::ranges::lower_bound(in_order_, id, {}, &SceneNode::id));
    nodes_.erase(id);
}

bool Scene::attach(SceneNode& child, SceneNode& parent, std::size_t socket) {
    for (const SceneNode* above = &parent; above != nullptr; above = above->parent) {
        if (above == &child) {
            return false;
        }
    }
    if (child.parent != nullptr) {
        std::erase(child.parent->attached, &child);
    }
    child.parent = &parent;
    child.socket = socket;
    parent.attached.push_back(&child);
    world_.update(child);
    return true;
}

void Scene::detach(SceneNode& child) {
    if (child.parent != nullptr) {
        const glm::mat4 in_world = child.locate(now_).transform;
        std::erase(child.parent->attached, &child);
        child.parent = nullptr;
        child.move(in_world, now_, {});
    }
}

void Scene::end(SceneNode& node, Time local_time) {
    node.ends = local_time;
    node.departs = node.clock.stage(local_time + node.asset->info().effect_life);
    departures_.emplace(node.departs, node.id);
}

void Scene::remove_finished(Time now) {
    while (!departures_.empty() && departures_.begin()->first < now) {
        remove(nodes_.at(departures_.begin()->second));
    }
}

void Scene::clear_effects(std::optional<InstanceId> origin) {
    const auto matches = [&](InstanceId from) { return !origin || from == *origin; };
    for (const InstanceId id : std::vector(spawned_.begin(), spawned_.end())) {
        if (SceneNode& node = nodes_.at(id); matches(node.origin)) {
            remove(node);
        }
    }
    for (auto& [id, node] : nodes_) {
        if (matches(node.origin)) {
            node.instance->clear_effects();
        }
    }
    std::erase_if(effects_, [&](const LiveEffect& live) { return matches(live.origin); });
}

void Scene::release_children() {
    clear_effects(std::nullopt);
    // Children are numbered after all that the host added.
    while (!nodes_.empty() && nodes_.rbegin()->second.role != SceneNode::Role::added) {
        remove(nodes_.rbegin()->second);
    }
    for (auto& [id, node] : nodes_) {
        node.instance->carry_anew(node.clock.local(now_));
    }
}

void Scene::report_warnings() {
    for (const SceneNode* node : world_.buildings()) {
        for (Diagnostic& warning : node->instance->take_warnings()) {
            loader_.warnings().add(std::move(warning));
        }
    }
}

void Scene::count(Census& census) const {
    for (const SceneNode* one : in_order_) {
        const SceneNode& node = *one;
        const Time time = node.clock.local(now_);
        census.particles += node.instance->particle_count(time);
        if (time < node.ends) {
            ++(node.role == SceneNode::Role::added     ? census.instances
               : node.role == SceneNode::Role::spawned ? census.children
                                                       : census.carried);
        }
    }
    census.decals += effects_.size();
}

} // namespace diorama::scene
