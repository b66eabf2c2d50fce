// Triggers, which pass a signal on, and targets, which act on it.
#include "collision/geometry.hpp"
#include "games/idtech/game/classes/stock.hpp"
#include "games/idtech/script/machine.hpp"

namespace diorama::idtech {
namespace {

class Trigger : public Entity {
public:
    void spawn() {
        const core::Bounds box = box_of(*this);
        low_ = plain(box.low);
        high_ = plain(box.high);
        set_model({});
    }

    void save(FieldWriter& out) const { fields(*this, out); }
    void restore(const FieldReader& in) { fields(*this, in); }

    void on_timer(std::string_view /*timer*/, Entity* activator) override { fire(activator); }
    void set_enabled(bool enabled) { enabled_ = enabled; }

protected:
    bool enabled() const { return enabled_; }
    core::Bounds volume() const { return {to_glm(low_), to_glm(high_)}; }

    void fire(Entity* activator) {
        trigger_targets(args().flag("triggerWithSelf") ? this : activator);
        call_scripts(*this, "call");
    }

    void fire_after(Time delay, Entity* activator) {
        if (delay > Time{}) {
            set_timer("fire", delay, activator);
        } else {
            fire(activator);
        }
    }

private:
    static void fields(auto& self, auto& field) {
        field("low", self.low_);
        field("high", self.high_);
        field("enabled", self.enabled_);
    }

    Vec3 low_;
    Vec3 high_;
    bool enabled_ = true;
};

class MultiTrigger : public Trigger {
public:
    void spawn() {
        asleep_ = args().flag("triggerFirst");
        set_thinking(!volume().empty() && !args().flag("noTouch"));
    }

    void save(FieldWriter& out) const { fields(*this, out); }
    void restore(const FieldReader& in) { fields(*this, in); }

    void on_trigger(Entity* activator) override {
        if (!std::exchange(asleep_, false)) {
            go_off(activator);
        }
    }

    void think() override {
        if (asleep_ || !enabled() || !armed()) {
            return;
        }
        if (Entity* actor = toucher()) {
            body().state->machine->raise(id(), idtech::script::Signal::touch);
            go_off(actor);
        }
    }

private:
    static void fields(auto& self, auto& field) {
        field("asleep", self.asleep_);
        field("spent", self.spent_);
        field("rearms", self.rearms_);
    }

    /// The first actor in its box that counts.
    Entity* toucher() const {
        LevelState& state = *body().state;
        const core::Bounds box = collision::transformed(volume(), body().world());
        const auto is_inside = [&](const Entity& actor) {
            return !actor.hidden() && collision::overlap(box, room_taken_by(actor));
        };
        const bool anyone = args().flag("anyTouch");
        if (anyone || args().flag("noClient")) {
            return state.actors.first(box, [&](const Entity& actor) {
                return (anyone || actor.id() != state.player) && is_inside(actor);
            });
        }
        Entity* player = state.find(state.player);
        return player && is_inside(*player) && player->body().is_a("idActor") ? player : nullptr;
    }

    bool armed() const { return !spent_ && level().time() >= rearms_; }

    void go_off(Entity* activator) {
        if (!armed()) {
            return;
        }
        const Time delay = core::from_seconds(args().number("delay") +
                                              args().number("random_delay") * (2 * random() - 1));
        spent_ = args().number("wait", 0.5F) < 0;
        rearms_ = level().time() + delay + std::max(wait_of(*this, 0.5F), Time{1});
        fire_after(delay, activator);
    }

    bool asleep_ = false;
    bool spent_ = false;
    Time rearms_{};
};

class TimerTrigger : public Trigger {
public:
    void spawn() { set_on(args().flag("start_on")); }
    void save(FieldWriter& out) const { out("on", on_); }
    void restore(const FieldReader& in) { in("on", on_); }

    void on_trigger(Entity* /*activator*/) override { set_on(!on_); }

    void on_timer(std::string_view /*timer*/, Entity* /*activator*/) override {
        on_ = args().number("wait", 1) >= 0;
        if (on_) {
            set_timer("fire", wait_of(*this, 1));
        }
        fire(this);
    }

    void set_on(bool on) {
        on_ = on;
        if (on) {
            set_timer("fire", seconds_in(*this, "delay"));
        } else {
            cancel_timer("fire");
        }
    }

private:
    bool on_ = false;
};

class CountTrigger : public Trigger {
public:
    void save(FieldWriter& out) const { out("count", count_); }
    void restore(const FieldReader& in) { in("count", count_); }

    void on_trigger(Entity* activator) override {
        const int goal = args().integer("count", 1);
        if (count_ >= goal) {
            return;
        }
        if (++count_ == goal) {
            count_ = args().flag("repeat") ? 0 : count_;
            fire_after(seconds_in(*this, "delay"), activator);
        }
    }

private:
    int count_ = 0;
};

class Target : public Entity {};

class RemoveTarget : public Target {
public:
    void on_trigger(Entity* /*activator*/) override {
        std::ranges::for_each(targets(), &Entity::remove);
        remove();
    }
};

class ShowTarget : public Target {
public:
    void on_trigger(Entity* /*activator*/) override {
        for (Entity* target : targets()) {
            target->set_hidden(false);
        }
        remove();
    }
};

/// Each `keyval` is "key;value".
class SetKeyTarget : public Target {
public:
    void on_trigger(Entity* /*activator*/) override {
        for (const auto& arg : args().with_prefix("keyval")) {
            const std::size_t split = arg->value.find(';');
            for (Entity* target : split == std::string::npos ? std::vector<Entity*>{} : targets()) {
                set_key(*target, arg->value.substr(0, split), arg->value.substr(split + 1),
                        "set by " + name());
            }
        }
    }
};

class SetModelTarget : public Target {
public:
    void on_trigger(Entity* /*activator*/) override {
        for (Entity* target : targets()) {
            target->set_model(args().text("newmodel"));
        }
    }
};

} // namespace

void add_triggers(Classes& classes) {
    classes.add<Trigger>("idTrigger")
        .on("enable", [](Trigger& trigger) { trigger.set_enabled(true); })
        .on("disable", [](Trigger& trigger) { trigger.set_enabled(false); });
    classes.add<MultiTrigger, Trigger>("idTrigger_Multi");
    classes.add<TimerTrigger, Trigger>("idTrigger_Timer")
        .on("enable", [](TimerTrigger& timer) { timer.set_on(true); })
        .on("disable", [](TimerTrigger& timer) { timer.set_on(false); });
    classes.add<CountTrigger, Trigger>("idTrigger_Count");
    classes.add<Target>("idTarget");
    classes.add<RemoveTarget, Target>("idTarget_Remove");
    classes.add<ShowTarget, Target>("idTarget_Show");
    classes.add<SetKeyTarget, Target>("idTarget_SetKeyVal");
    classes.add<SetModelTarget, Target>("idTarget_SetModel");
}

} // namespace diorama::idtech
