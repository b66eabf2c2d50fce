// Triggers, which pass a signal on, and targets, which act on it.
#pragma once

#include "diorama/entity.hpp"

namespace diorama::stock {

/// idTrigger, which passes a signal on to its targets.
class Trigger : public Entity {
public:
    void spawn();
    void save(FieldWriter& out) const { fields(*this, out); }
    void restore(const FieldReader& in) { fields(*this, in); }

    void on_timer(std::string_view /*timer*/, Entity* activator) override { fire(activator); }
    void set_enabled(bool enabled) { enabled_ = enabled; }

protected:
    bool enabled() const { return enabled_; }
    /// In its own space. None for one that nothing can touch.
    std::optional<Box> volume() const;
    void fire(Entity* activator);
    void fire_after(Time delay, Entity* activator);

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

/// idTrigger_Multi, which actors set off by touch.
class MultiTrigger : public Trigger {
public:
    void spawn();
    void save(FieldWriter& out) const { fields(*this, out); }
    void restore(const FieldReader& in) { fields(*this, in); }

    void on_trigger(Entity* activator) override;
    void think() override;

private:
    static void fields(auto& self, auto& field) {
        field("asleep", self.asleep_);
        field("spent", self.spent_);
        field("rearms", self.rearms_);
    }

    /// The first actor in its box that counts.
    Entity* toucher() const;
    bool armed() const;
    void go_off(Entity* activator);

    bool asleep_ = false;
    bool spent_ = false;
    Time rearms_{};
};

/// idTrigger_Timer, which fires again and again.
class TimerTrigger : public Trigger {
public:
    void spawn() { set_on(args().flag("start_on")); }
    void save(FieldWriter& out) const { out("on", on_); }
    void restore(const FieldReader& in) { in("on", on_); }

    void on_trigger(Entity* /*activator*/) override { set_on(!on_); }

    void on_timer(std::string_view timer, Entity* activator) override;
    void set_on(bool on);

private:
    bool on_ = false;
};

/// idTrigger_Count, which fires once it has been triggered `count` times.
class CountTrigger : public Trigger {
public:
    void save(FieldWriter& out) const { out("count", count_); }
    void restore(const FieldReader& in) { in("count", count_); }

    void on_trigger(Entity* activator) override;

private:
    int count_ = 0;
};

/// idTarget.
class Target : public Entity {};

/// idTarget_Remove.
class RemoveTarget : public Target {
public:
    void on_trigger(Entity* activator) override;
};

/// idTarget_Show.
class ShowTarget : public Target {
public:
    void on_trigger(Entity* activator) override;
};

/// idTarget_SetKeyVal. Each `keyval` is "key;value".
class SetKeyTarget : public Target {
public:
    void on_trigger(Entity* activator) override;
};

/// idTarget_SetModel.
class SetModelTarget : public Target {
public:
    void on_trigger(Entity* activator) override;
};

} // namespace diorama::stock
