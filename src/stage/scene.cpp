// Who is in a scene, and where.
#include "stage/scene.hpp"

#include "stage/loader.hpp"

#include <algorithm>
#include <utility>

namespace diorama::stage {
namespace {

/// `age` is the time on the actor's own clock, which can be finer than the stage's.
Socket locate_at(const Actor& actor, Time stage_time, Time age, const Viewpoint* viewpoint) {
    if (actor.parent == nullptr) {
        const float seconds = core::to_seconds(age);
        const glm::vec3 flight =
            seconds * (actor.velocity - glm::vec3{0, 0, actor.gravity * seconds / 2});
        Socket place{actor.glide.at(stage_time, actor.transform), actor.shown};
        place.transform[3] += glm::vec4{flight, 0};
        return place;
    }
    const Actor& parent = *actor.parent;
    const Socket base = parent.locate(stage_time, viewpoint);
    const Time parent_time = parent.clock.local(stage_time);
    const Viewpoint local = viewpoint ? viewpoint->within(base.transform) : Viewpoint{};
    const Socket socket =
        parent.instance->socket(actor.socket, parent_time, viewpoint ? &local : nullptr);
    // A carried model ends when its socket hides, and its last particles still show.
    const bool socket_shows = socket.visible || actor.role == Actor::Role::carried;
    return {base.transform * socket.transform * actor.glide.at(stage_time, actor.transform),
            actor.shown && base.visible && socket_shows && parent_time < parent.ends};
}

} // namespace

void Actor::move(const glm::mat4& to, Time stage_time, Time glide_time) {
    glide = {glide.at(stage_time, transform), stage_time, glide_time};
    transform = to;
    world->update(*this);
}

void Actor::set_solid(bool is_solid) {
    if (std::exchange(solid, is_solid) != is_solid) {
        world->update(*this);
    }
}

void Actor::catch_up(Time stage_time) {
    const Time time = clock.local(stage_time);
    // In slices, since a short loop may have been missed millions of times.
    constexpr Time slice = std::chrono::seconds{10};
    std::vector<Due> missed;
    for (Time reached = time % slice; reached <= time; reached += slice) {
        missed.clear();
        instance->gather(reached, missed);
    }
    instance->carry_anew(time);
    instance->emit(time, ActorPlacement{*this});
    instance->clear_effects();
}

Socket Actor::locate(Time stage_time, const Viewpoint* viewpoint) const {
    return locate_at(*this, stage_time, clock.local(stage_time), viewpoint);
}

glm::vec4 Actor::inherited_tint() const {
    return parent ? tint * glm::vec4{1, 1, 1, parent->inherited_tint().a} : tint;
}

void Actor::set_team(int new_team, Loader& loader) {
    team = new_team;
    instance->set_team(team, loader);
    for (Actor* child : hung) {
        if (child->role == Role::carried) {
            child->set_team(team, loader);
        }
    }
}

void Actor::set_speed(Time stage_time, double speed) {
    clock.set_speed(stage_time, speed);
    for (Actor* child : hung) {
        // One that was dropped keeps the speed by which its departure is set.
        if (child->role == Role::carried && child->ends == Time::max()) {
            child->set_speed(stage_time, speed);
        }
    }
}

glm::mat4 ActorPlacement::at(Time time) const {
    return locate_at(actor_, actor_.clock.stage(time), time, nullptr).transform;
}

Scene::Scene(Loader& loader, SceneId id, Time now, const Terrain* terrain)
    : loader_{loader}, id_{id}, now_{now}, world_{terrain, now_} {}

Actor& Scene::create(InstanceId id, std::shared_ptr<const Asset> asset, const Setup& setup,
                     Clock clock) {
    Actor& actor = actors_[id];
    actor.id = id;
    everyone_.insert(std::ranges::lower_bound(everyone_, id, {}, &Actor::id), &actor);
    actor.instance = asset->instantiate(setup);
    actor.asset = std::move(asset);
    actor.setup = setup;
    actor.clock = clock;
    actor.world = &world_;
    world_.add(actor);
    return actor;
}

Actor& Scene::add(InstanceId id, std::shared_ptr<const Asset> asset, const Playback& playback,
                  int team, Setup setup, std::optional<Time> born) {
    setup.random = core::Random{loader_.options().seed}
                       .keyed(static_cast<std::uint64_t>(id_))
                       .keyed(added_count_++);
    Actor& actor = create(id, std::move(asset), setup, Clock{born.value_or(now_)});
    actor.origin = id;
    actor.set_team(team, loader_);
    actor.instance->play(playback, {});
    return actor;
}

const Actor* Scene::find(InstanceId id) const {
    const auto found = actors_.find(id);
    return found != actors_.end() && found->second.role == Actor::Role::added ? &found->second
                                                                              : nullptr;
}

Actor* Scene::find(InstanceId id) {
    return const_cast<Actor*>(std::as_const(*this).find(id));
}

void Scene::remove(Actor& actor) {
    while (!actor.hung.empty()) {
        remove(*actor.hung.back());
    }
    if (actor.parent != nullptr) {
        std::erase(actor.parent->hung, &actor);
    }
    if (actor.role == Actor::Role::carried) {
        --carried_count_;
    }
    if (actor.instance->place() != nullptr) {
        report_warnings();
    }
    world_.remove(actor);
    const InstanceId id = actor.id;
    departures_.erase({actor.departs, id});
    spawned_.erase(id);
    everyone_.erase(std::ranges::lower_bound(everyone_, id, {}, &Actor::id));
    actors_.erase(id);
}

bool Scene::attach(Actor& child, Actor& parent, std::size_t socket) {
    for (const Actor* above = &parent; above != nullptr; above = above->parent) {
        if (above == &child) {
            return false;
        }
    }
    if (child.parent != nullptr) {
        std::erase(child.parent->hung, &child);
    }
    child.parent = &parent;
    child.socket = socket;
    parent.hung.push_back(&child);
    world_.update(child);
    return true;
}

void Scene::detach(Actor& child) {
    if (child.parent != nullptr) {
        const glm::mat4 in_world = child.locate(now_).transform;
        std::erase(child.parent->hung, &child);
        child.parent = nullptr;
        child.move(in_world, now_, {});
    }
}

void Scene::end(Actor& actor, Time local_time) {
    actor.ends = local_time;
    actor.departs = actor.clock.stage(local_time + actor.asset->info().effect_life);
    departures_.emplace(actor.departs, actor.id);
}

void Scene::remove_finished(Time now) {
    while (!departures_.empty() && departures_.begin()->first < now) {
        remove(actors_.at(departures_.begin()->second));
    }
}

void Scene::clear_effects(std::optional<InstanceId> origin) {
    const auto matches = [&](InstanceId from) { return !origin || from == *origin; };
    for (const InstanceId id : std::vector(spawned_.begin(), spawned_.end())) {
        if (Actor& actor = actors_.at(id); matches(actor.origin)) {
            remove(actor);
        }
    }
    for (auto& [id, actor] : actors_) {
        if (matches(actor.origin)) {
            actor.instance->clear_effects();
        }
    }
    std::erase_if(marks_, [&](const Marked& marked) { return matches(marked.origin); });
}

void Scene::release_children() {
    clear_effects(std::nullopt);
    // Children are numbered after all that the host added.
    while (!actors_.empty() && actors_.rbegin()->second.role != Actor::Role::added) {
        remove(actors_.rbegin()->second);
    }
    for (auto& [id, actor] : actors_) {
        actor.instance->carry_anew(actor.clock.local(now_));
    }
}

void Scene::report_warnings() {
    for (const Actor* actor : world_.places()) {
        for (Diagnostic& warning : actor->instance->take_warnings()) {
            loader_.warnings().add(std::move(warning));
        }
    }
}

void Scene::count(Census& census) const {
    for (const auto& [id, actor] : actors_) {
        const Time time = actor.clock.local(now_);
        census.particles += actor.instance->particle_count(time);
        if (time < actor.ends) {
            ++(actor.role == Actor::Role::added     ? census.instances
               : actor.role == Actor::Role::spawned ? census.children
                                                    : census.carried);
        }
    }
    census.decals += marks_.size();
}

} // namespace diorama::stage
