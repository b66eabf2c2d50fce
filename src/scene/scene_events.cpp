// Advancing a scene. Everything that falls due goes through one queue in order of time, so that
// births, deaths and full pools work out the same however the time is cut into steps.
#include "scene/scene.hpp"

#include "asset/loader.hpp"
#include "scene/partition.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace diorama::scene {
namespace {

using namespace std::chrono_literals;

/// A long step is fired in slices, which bounds the queue.
constexpr Time longest_slice = 250ms;
constexpr Time life_without_sequence = 1s;

/// Children are numbered apart from what the host adds, and after it.
constexpr std::uint64_t first_child_id = std::uint64_t{1} << 63;

asset::Playback first_sequence(const asset::Asset& asset, bool loop) {
    if (asset.info().sequences.empty()) {
        return {};
    }
    return {.sequence = 0, .loop = loop};
}

/// `pool` is the name of its limit.
void warn_of_full_pool(asset::Loader& loader, std::string_view pool, std::size_t limit) {
    loader.warnings().add_once(
        pool,
        core::warning("pool-limit", {},
                      fmt::format("over {} {} are alive, so the oldest are replaced", limit, pool),
                      fmt::format("raise the limit with --limit {}=N", pool)));
}

Time natural_life(const asset::Asset& asset) {
    const std::vector<Sequence>& sequences = asset.info().sequences;
    return sequences.empty() || sequences[0].duration == Time{} ? life_without_sequence
                                                                : sequences[0].duration;
}

} // namespace

Diagnostic step_overflow() {
    return core::warning("event-limit", {},
                         fmt::format("one step has over {} events; the rest take effect, and "
                                     "are not listed or heard",
                                     most_in_a_step),
                         "advance in shorter steps");
}

/// The scene as one node sees it at one moment.
class Scene::Dispatch final : public asset::EventContext {
public:
    Dispatch(Scene& scene, SceneNode& node, const Pending& pending, StepEvents& step_events)
        : scene_{scene}, node_{node}, pending_{pending}, step_events_{step_events} {}

    glm::mat4 at(Time time) const override { return NodePlacement{node_}.at(time); }
    asset::Loader& loader() override { return scene_.loader_; }
    bool shown() const override { return node_.locate(pending_.time).visible; }
    const asset::Collider* collider() const override {
        return scene_.id_ == SceneId::world ? &scene_.world_ : nullptr;
    }

    bool may_nest() const override {
        return static_cast<std::size_t>(node_.depth) < scene_.loader_.limits().nesting;
    }

    void report(Event event) override {
        event.time = pending_.time;
        event.scene = scene_.id_;
        event.instance = scene_.id_ == SceneId::world ? node_.origin : InstanceId::none;
        event.depth = node_.depth;
        keep(std::move(event), step_events_.events);
    }

    void play(SoundCue cue) override {
        cue.time = pending_.time;
        cue.positional = scene_.id_ == SceneId::world;
        keep(std::move(cue), step_events_.sounds);
    }

    void spawn(const asset::Spawn& spawn) override {
        const std::vector<Sequence>& sequences = spawn.asset->info().sequences;
        const bool loop = spawn.life && !sequences.empty() && sequences[0].loops;
        SceneNode& child = make_child(spawn.asset, spawn.random, SceneNode::Role::spawned, loop);
        child.transform = spawn.transform;
        child.velocity = spawn.velocity;
        child.gravity = spawn.gravity;
        scene_.spawned_.insert(child.id);
        scene_.end(child, spawn.life.value_or(natural_life(*spawn.asset)));
        scene_.collect_events(child);
    }

    void add_effect(std::unique_ptr<const asset::TransientEffect> effect) override {
        std::deque<LiveEffect>& effects = scene_.effects_;
        const std::size_t limit = scene_.loader_.limits().decals;
        if (effects.size() >= limit) {
            std::erase_if(effects, [&](const LiveEffect& old) { return old.over(pending_.time); });
        }
        effects.push_back({std::move(effect), child_clock(), node_.origin, node_.depth});
        if (effects.size() > limit) {
            effects.pop_front();
            warn_of_full_pool(loader(), "decals", limit);
        }
    }

    void carry(std::size_t socket, std::shared_ptr<const asset::Asset> asset) override {
        drop(socket);
        const std::size_t limit = scene_.loader_.limits().carried;
        if (scene_.carried_count_ >= limit) {
            loader().warnings().add(
                core::warning("carried-limit", {},
                              fmt::format("attachments carry {} models; no more start", limit),
                              "raise the limit with --limit carried=N"));
            return;
        }
        const core::Random random =
            node_.setup.random.keyed(socket).keyed(pending_.scheduled_event.time.count());
        SceneNode& child = make_child(std::move(asset), random, SceneNode::Role::carried, true);
        ++scene_.carried_count_;
        scene_.attach(child, node_, socket);
        scene_.collect_events(child);
    }

    void drop(std::size_t socket) override {
        for (SceneNode* child : node_.attached) {
            if (child->role == SceneNode::Role::carried && child->socket == socket &&
                child->ends == Time::max()) {
                // A paused one must still come to an end.
                if (child->clock.speed() == 0) {
                    child->set_speed(pending_.time, 1);
                }
                scene_.end(*child, child->clock.local(pending_.time));
            }
        }
    }

private:
    template <class T>
    void keep(T event, std::vector<T>& list) {
        if (list.size() == most_in_a_step) {
            loader().warnings().add(step_overflow());
            return;
        }
        list.push_back(std::move(event));
    }

    /// What a paused instance starts must still come to an end, so it runs at the stage's speed.
    Clock child_clock() const {
        return Clock{pending_.time, node_.clock.speed() > 0 ? node_.clock.speed() : 1};
    }

    SceneNode& make_child(std::shared_ptr<const asset::Asset> asset, core::Random random,
                          SceneNode::Role role, bool loop) {
        const bool carried = role == SceneNode::Role::carried;
        const asset::Playback playback = first_sequence(*asset, loop);
        const InstanceId id{first_child_id + scene_.child_count_++};
        SceneNode& child =
            scene_.create(id, std::move(asset), {random},
                          carried ? Clock{pending_.time, node_.clock.speed()} : child_clock());
        child.role = role;
        child.origin = node_.origin;
        child.depth = node_.depth + 1;
        child.set_team(node_.team, loader());
        child.instance->play(playback, {});
        return child;
    }

    Scene& scene_;
    SceneNode& node_;
    const Pending& pending_;
    StepEvents& step_events_;
};

/// Queues what a node does up to `now_`, which is the end of the slice being fired.
void Scene::collect_events(SceneNode& node) {
    thread_local std::vector<asset::ScheduledEvent> scheduled;
    scheduled.clear();
    node.instance->collect_events(std::min(node.clock.local(now_), node.ends), scheduled);
    for (const asset::ScheduledEvent& scheduled_event : scheduled) {
        const std::scoped_lock lock{pending_mutex_};
        pending_.push_back({std::max(node.clock.stage(scheduled_event.time), slice_start_), node.id,
                            scheduled_event});
        std::ranges::push_heap(pending_, std::greater{});
    }
}

void Scene::dispatch_until(Time until, StepEvents& step_events) {
    slice_start_ = std::exchange(now_, until);
    // The queue orders them, whichever comes first.
    for_each_node(in_order_, loader_.workers(),
                  [this](std::size_t, SceneNode& node) { collect_events(node); });
    while (!pending_.empty()) {
        std::ranges::pop_heap(pending_, std::greater{});
        const Pending next = pending_.back();
        pending_.pop_back();

        remove_finished(next.time);
        const auto found = nodes_.find(next.node);
        if (found == nodes_.end() || next.scheduled_event.time > found->second.ends) {
            continue;
        }
        Dispatch context{*this, found->second, next, step_events};
        found->second.instance->dispatch(next.scheduled_event, context);
        // Only now, since the oldest may be the one that was firing.
        while (spawned_.size() > loader_.limits().children) {
            remove(nodes_.at(*spawned_.begin()));
            warn_of_full_pool(loader_, "children", loader_.limits().children);
        }
    }
    remove_finished(now_);
}

void Scene::advance(Time step, StepEvents& step_events) {
    // A mark with no life is over as it begins, and stays for the frame of that one step.
    std::erase_if(effects_, [&](const LiveEffect& live) { return live.over(now_); });
    const Time target = now_ + step;
    dispatch_until(std::min(now_ + longest_slice, target), step_events);
    while (now_ < target) {
        dispatch_until(std::min(now_ + longest_slice, target), step_events);
    }
    std::erase_if(effects_, [&](const LiveEffect& live) {
        return live.over(now_) && live.effect->life() > Time{};
    });

    for_each_node(in_order_, loader_.workers(), [this](std::size_t, const SceneNode& node) {
        node.instance->emit(std::min(node.clock.local(now_), node.ends), NodePlacement{node});
    });
}

} // namespace diorama::scene
