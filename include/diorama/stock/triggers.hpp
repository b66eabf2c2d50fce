// Triggers, which pass a signal on.
#pragma once

#include "diorama/entity.hpp"

namespace diorama::stock {

/// idTrigger, which passes a signal on to its targets.
class Trigger : public Entity {
public:
    void spawn();
    void save(FieldWriter& out) const { fields(*this, out); }
    void restore(const FieldReader& in) { fields(*this, in); }

    void on_timer(std::string_view timer, Entity* activator) override;
    void set_enabled(bool enabled) { enabled_ = enabled; }

protected:
    bool enabled() const { return enabled_; }
    /// In its own space. None for one that nothing can touch.
    std::optional<Box> volume() const;
    /// A trigger that is spent goes, on the next tick.
    virtual bool is_spent() const { return false; }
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
    bool is_spent() const override { return spent_; }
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
    bool is_spent() const override { return count_ >= args().integer("count", 1); }

    int count_ = 0;
};

/// idTrigger_Fade, which veils the picture and then fires.
class FadeTrigger : public Trigger {
public:
    void on_trigger(Entity* activator) override;
};

} // namespace diorama::stock
