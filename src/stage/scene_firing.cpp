// Advancing a scene. Everything that falls due goes through one queue in order of time, so that
// births, deaths and full pools work out the same however the time is cut into steps.
#include "stage/scene.hpp"

#include "stage/loader.hpp"
#include "stage/sharing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace diorama::stage {
namespace {

using namespace std::chrono_literals;

/// A long step is fired in slices, which bounds the queue.
constexpr Time longest_slice = 250ms;
constexpr Time life_without_sequence = 1s;

/// Children are numbered apart from what the host adds, and after it.
constexpr std::uint64_t first_child_id = std::uint64_t{1} << 63;

Playback first_sequence(const Asset& asset, bool loop) {
    if (asset.info().sequences.empty()) {
        return {};
    }
    return {.sequence = 0, .loop = loop};
}

/// `pool` is the name of its limit.
void warn_of_full_pool(Loader& loader, std::string_view pool, std::size_t limit) {
    loader.warnings().add_once(
        pool,
        core::warning("pool-limit", {},
                      fmt::format("over {} {} are alive, so the oldest are replaced", limit, pool),
                      fmt::format("raise the limit with --limit {}=N", pool)));
}

Time natural_life(const Asset& asset) {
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

/// The scene as one actor sees it at one moment.
class Scene::Firing final : public Host {
public:
    Firing(Scene& scene, Actor& actor, const Pending& pending, Fired& fired)
        : scene_{scene}, actor_{actor}, pending_{pending}, fired_{fired} {}

    glm::mat4 at(Time time) const override { return ActorPlacement{actor_}.at(time); }
    Loader& loader() override { return scene_.loader_; }
    bool shown() const override { return actor_.locate(pending_.time).visible; }
    const Surfaces* surfaces() const override {
        return scene_.id_ == SceneId::world ? &scene_.world_ : nullptr;
    }

    bool may_nest() const override {
        return static_cast<std::size_t>(actor_.depth) < scene_.loader_.limits().nesting;
    }

    void report(Event event) override {
        event.time = pending_.time;
        event.scene = scene_.id_;
        event.instance = scene_.id_ == SceneId::world ? actor_.origin : InstanceId::none;
        event.depth = actor_.depth;
        keep(std::move(event), fired_.events);
    }

    void play(SoundCue cue) override {
        cue.time = pending_.time;
        cue.positional = scene_.id_ == SceneId::world;
        keep(std::move(cue), fired_.sounds);
    }

    void spawn(const Spawn& spawn) override {
        const std::vector<Sequence>& sequences = spawn.asset->info().sequences;
        const bool loop = spawn.life && !sequences.empty() && sequences[0].loops;
        Actor& child = make_child(spawn.asset, spawn.random, Actor::Role::spawned, loop);
        child.transform = spawn.transform;
        child.velocity = spawn.velocity;
        child.gravity = spawn.gravity;
        scene_.spawned_.insert(child.id);
        scene_.end(child, spawn.life.value_or(natural_life(*spawn.asset)));
        scene_.gather(child);
    }

    void leave(std::unique_ptr<const Mark> mark) override {
        std::deque<Marked>& marks = scene_.marks_;
        const std::size_t limit = scene_.loader_.limits().decals;
        if (marks.size() >= limit) {
            std::erase_if(marks, [&](const Marked& old) { return old.over(pending_.time); });
        }
        marks.push_back({std::move(mark), child_clock(), actor_.origin, actor_.depth});
        if (marks.size() > limit) {
            marks.pop_front();
            warn_of_full_pool(loader(), "decals", limit);
        }
    }

    void carry(std::size_t socket, std::shared_ptr<const Asset> asset) override {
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
            actor_.setup.random.keyed(socket).keyed(pending_.due.time.count());
        Actor& child = make_child(std::move(asset), random, Actor::Role::carried, true);
        ++scene_.carried_count_;
        scene_.attach(child, actor_, socket);
        scene_.gather(child);
    }

    void drop(std::size_t socket) override {
        for (Actor* child : actor_.hung) {
            if (child->role == Actor::Role::carried && child->socket == socket &&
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
    void keep(T happening, std::vector<T>& list) {
        if (list.size() == most_in_a_step) {
            loader().warnings().add(step_overflow());
            return;
        }
        list.push_back(std::move(happening));
    }

    /// What a paused instance starts must still come to an end, so it runs at the stage's speed.
    Clock child_clock() const {
        return Clock{pending_.time, actor_.clock.speed() > 0 ? actor_.clock.speed() : 1};
    }

    Actor& make_child(std::shared_ptr<const Asset> asset, core::Random random, Actor::Role role,
                      bool loop) {
        const bool carried = role == Actor::Role::carried;
        const Playback playback = first_sequence(*asset, loop);
        const InstanceId id{first_child_id + scene_.child_count_++};
        Actor& child =
            scene_.create(id, std::move(asset), {random},
                          carried ? Clock{pending_.time, actor_.clock.speed()} : child_clock());
        child.role = role;
        child.origin = actor_.origin;
        child.depth = actor_.depth + 1;
        child.set_team(actor_.team, loader());
        child.instance->play(playback, {});
        return child;
    }

    Scene& scene_;
    Actor& actor_;
    const Pending& pending_;
    Fired& fired_;
};

/// Queues what an actor does up to `now_`, which is the end of the slice being fired.
void Scene::gather(Actor& actor) {
    thread_local std::vector<Due> dues;
    dues.clear();
    actor.instance->gather(std::min(actor.clock.local(now_), actor.ends), dues);
    for (const Due& due : dues) {
        const std::scoped_lock lock{pending_mutex_};
        pending_.push_back({std::max(actor.clock.stage(due.time), slice_start_), actor.id, due});
        std::ranges::push_heap(pending_, std::greater{});
    }
}

void Scene::fire_until(Time until, Fired& fired) {
    slice_start_ = std::exchange(now_, until);
    // The queue orders them, whichever comes first.
    for_each_actor(everyone_, loader_.workers(),
                   [this](std::size_t, Actor& actor) { gather(actor); });
    while (!pending_.empty()) {
        std::ranges::pop_heap(pending_, std::greater{});
        const Pending next = pending_.back();
        pending_.pop_back();

        remove_finished(next.time);
        const auto found = actors_.find(next.actor);
        if (found == actors_.end() || next.due.time > found->second.ends) {
            continue;
        }
        Firing firing{*this, found->second, next, fired};
        found->second.instance->fire(next.due, firing);
        // Only now, since the oldest may be the one that was firing.
        while (spawned_.size() > loader_.limits().children) {
            remove(actors_.at(*spawned_.begin()));
            warn_of_full_pool(loader_, "children", loader_.limits().children);
        }
    }
    remove_finished(now_);
}

void Scene::advance(Time step, Fired& fired) {
    // A mark with no life is over as it begins, and stays for the frame of that one step.
    std::erase_if(marks_, [&](const Marked& marked) { return marked.over(now_); });
    const Time target = now_ + step;
    fire_until(std::min(now_ + longest_slice, target), fired);
    while (now_ < target) {
        fire_until(std::min(now_ + longest_slice, target), fired);
    }
    std::erase_if(marks_, [&](const Marked& marked) {
        return marked.over(now_) && marked.mark->life() > Time{};
    });

    for_each_actor(everyone_, loader_.workers(), [this](std::size_t, const Actor& actor) {
        actor.instance->emit(std::min(actor.clock.local(now_), actor.ends), ActorPlacement{actor});
    });
}

} // namespace diorama::stage
