// Building things, and advancing what plays on them.
#include "games/ecstatica/play/simulation.hpp"

#include <algorithm>
#include <utility>

namespace diorama::ecstatica {
namespace {

constexpr std::size_t most_performers = 64;

/// A chain of actions of no length must not hold up a tick for ever.
constexpr int most_finishes = 16;

/// The game clears these when it loads an actor: whether it is shown, awake, or in the backdrop.
constexpr int flags_cleared_on_load = 0x0488;

template <class T>
const T* find_in(const std::map<int, T>& records, int id) {
    const auto found = records.find(id);
    return found == records.end() ? nullptr : &found->second;
}

} // namespace

Performer* Simulation::add(int actor) {
    const ActorRecord* record = find_in(catalogue_.actors, actor);
    if (record == nullptr || (!performers_.empty() && !performers_.front().thing.has_room(
                                                          performers_.size(), most_performers))) {
        return nullptr;
    }
    Performer& performer = performers_.emplace_back();
    Thing& thing = performer.thing;
    thing.actor = actor;
    const bool was_blocked = std::exchange(blocked, false);
    for (const Event& event : record->events) {
        run(event, thing, one, false);
    }
    blocked = was_blocked;

    for (Part& part : thing.parts) {
        part.flags &= thing.limb_below(part) ? ~0 : ~Part::limb;
        part.rest = part.now;
        part.rest_flags = part.flags;
        part.touched = part.stale = 0;
    }
    thing.flags = (thing.flags & ~flags_cleared_on_load) | Thing::visible;
    thing.left_grip = record->holds_alike ? thing.grip : thing.left_grip;
    thing.solve();
    report_code(thing.codes[Thing::starts], catalogue_.name(Table::actor, actor),
                thing.space.origin);
    return &performer;
}

Performer* Simulation::find_or_add(int actor) {
    const auto found = std::ranges::find(performers_, actor,
                                         [](const Performer& each) { return each.thing.actor; });
    return found == performers_.end() ? add(actor) : &*found;
}

void Simulation::report_code(int code, std::string node, Vector position) {
    if (code >= 0 && !blocked) {
        game_events.push_back(
            {"CODE", catalogue_.name(Table::code, code), std::move(node), position});
    }
}

void Simulation::start(Performer& performer, const Action* action, std::optional<bool> loops) {
    performer.thing.rebase();
    performer.main.reset();
    if (action != nullptr) {
        performer.loops = loops.value_or(action->has(Action::loops));
        performer.main.emplace(*action, performer.thing).seek(0, *this);
    }
}

void Simulation::start(const SceneRecord& scene, int id, bool loops) {
    scene_ = &scene;
    scene_id_ = id;
    scene_loops_ = loops;
    scene_tick_ = 0;
    // Everyone is brought on before any script runs, since one may hand another a prop.
    for (const Script& script : scene.scripts) {
        const std::size_t before = performers_.size();
        Performer* performer =
            script.action.has(Action::disabled) ? nullptr : find_or_add(script.actor);
        if (performer != nullptr && performers_.size() > before) {
            performer->thing.space.origin = performer->thing.start_position;
        }
    }
    for (const Script& script : scene.scripts) {
        if (Performer* performer =
                script.action.has(Action::disabled) ? nullptr : find_or_add(script.actor)) {
            if (!script.action.keys.empty() && script.action.keys[0].position == 0) {
                performer->thing.rebase();
                performer->thing.reset_to_rest();
            }
            start(*performer, &script.action, false);
        }
    }
    report_code(scene.frame_code, catalogue_.name(Table::scene, id), Vector{0});
}

void Simulation::advance_extras(Performer& performer) {
    // Running one may start another, which waits for the next tick.
    const std::size_t count = performer.extras.size();
    for (std::size_t i = 0; i < count; ++i) {
        Performer::Extra& extra = performer.extras[i];
        int position = extra.player.position() + ActionPlayer::whole / extra.ticks;
        if (position >= ActionPlayer::whole) {
            position -= ActionPlayer::whole;
            extra.player.finish(*this);
            extra.plays = extra.plays == 1 ? -1 : std::max(extra.plays - 1, 0);
        }
        if (extra.plays >= 0) {
            extra.player.seek(position, *this);
        }
    }
    std::erase_if(performer.extras, [](const Performer::Extra& extra) { return extra.plays < 0; });
}

void Simulation::advance_action(Performer& performer) {
    int ticks = 1;
    for (int finishes = 0; finishes < most_finishes; ++finishes) {
        ActionPlayer& player = *performer.main;
        const Action& action = player.action();
        const auto left = static_cast<int>(
            std::int64_t{action.ticks} * (ActionPlayer::whole - player.position()) >> 16);
        if (ticks <= left) {
            player.seek(std::min(player.position() +
                                     ticks * ActionPlayer::whole / std::max(action.ticks, 1),
                                 ActionPlayer::whole - 1),
                        *this);
            return;
        }
        const Action* following = find_in(catalogue_.actions, action.following);
        if (following == nullptr && !performer.loops) {
            player.seek(ActionPlayer::whole - 1, *this);
            if (const Action* idle =
                    find_in(catalogue_.actions, std::exchange(performer.thing.end_action, -1))) {
                start(performer, idle);
            }
            return;
        }
        ticks -= left;
        player.finish(*this);
        if (following != nullptr) {
            start(performer, following);
        }
    }
}

void Simulation::advance(Performer& performer) {
    advance_extras(performer);
    if (!performer.main) {
        return;
    }
    ActionPlayer& player = *performer.main;
    if (!player.action().has(Action::in_ticks)) {
        advance_action(performer);
    } else if (player.position() < player.action().ticks) {
        player.seek(player.position() + 1, *this);
    } else {
        player.finish(*this);
        if (!performer.loops) {
            performer.main.reset();
        }
    }
}

void Simulation::tick() {
    // One that is brought on in this tick starts in the next.
    const std::size_t count = performers_.size();
    for (std::size_t i = 0; i < count; ++i) {
        advance(performers_[i]);
    }
    if (scene_ != nullptr && ++scene_tick_ >= scene_->ticks()) {
        const SceneRecord& ended = *std::exchange(scene_, nullptr);
        report_code(ended.end_code, catalogue_.name(Table::scene, scene_id_), Vector{0});
        if (scene_loops_) {
            start(ended, scene_id_, true);
        }
    }
    solve();
}

void Simulation::solve() {
    const auto depth_of = [](const Thing* thing) {
        std::size_t depth = 0;
        for (; thing->holder != nullptr; thing = thing->holder) {
            ++depth;
        }
        return depth;
    };
    for (std::size_t depth = 0, solved = 0; solved < performers_.size(); ++depth) {
        for (Performer& performer : performers_) {
            if (depth_of(&performer.thing) == depth) {
                performer.thing.solve();
                ++solved;
            }
        }
    }
}

} // namespace diorama::ecstatica
