// Classes that scripts move, and those that move by themselves.
#pragma once

#include "diorama/entity.hpp"
#include "diorama/stock/travel.hpp"

namespace diorama::stock {

/// idMover, which scripts move and turn.
class Mover : public Entity {
public:
    void spawn();
    void save(FieldWriter& out) const { fields(*this, out); }
    void restore(const FieldReader& in) { fields(*this, in); }

    void think() override;
    bool busy() const override { return turned_last_ ? turn_.active : move_.active; }
    bool is_moving() const { return move_.active; }
    bool is_rotating() const { return turn_.active || spin_ != Vec3{}; }

    void set_time(float seconds);
    void set_speed(float speed) { speed_ = check(speed, "speed") ? speed : speed_; }
    void set_speeding(float seconds) { speeding_ = seconds; }
    void set_slowing(float seconds) { slowing_ = seconds; }

    void move_to(Vec3 place);

    /// Besides a yaw: -1 to -6 are up, down, left, right, forward and back, and -7 to -12 the same
    /// along its own axes.
    void move(float angle, float distance);
    void rotate_to(Vec3 end);

    /// In degrees a second, without end.
    void spin(Vec3 rate);
    void stop_moving();

private:
    static void fields(auto& self, auto& field) {
        field("seconds", self.seconds_);
        field("speed", self.speed_);
        field("speeding", self.speeding_);
        field("slowing", self.slowing_);
        Travel::fields(self.move_, "move", field);
        Travel::fields(self.turn_, "turn", field);
        field("spin", self.spin_);
        field("turned_last", self.turned_last_);
    }

    bool check(float amount, const std::string& what) const;

    float seconds_ = 1;
    float speed_ = 0;
    float speeding_ = 0;
    float slowing_ = 0;
    Travel move_;
    Travel turn_;
    Vec3 spin_;
    bool turned_last_ = false;
};

/// idMover_Periodic. Its place is a function of how many ticks it has run for.
class Periodic : public Entity {
public:
    void spawn() { set_thinking(true); }

    /// Only now, since binding changes what its place is measured from.
    void start() override;
    void save(FieldWriter& out) const { fields(*this, out); }
    void restore(const FieldReader& in) { fields(*this, in); }

protected:
    /// Counts a tick, and answers with the seconds that it has run.
    double run();

    /// From -1 to 1.
    float wave(double cycles) const;
    Vec3 rest_origin() const { return rest_origin_; }
    Vec3 rest_angles() const { return rest_angles_; }

private:
    static void fields(auto& self, auto& field) {
        field("rest_origin", self.rest_origin_);
        field("rest_angles", self.rest_angles_);
        field("run", self.run_);
    }

    Vec3 rest_origin_;
    Vec3 rest_angles_;
    Time run_{};
};

/// idRotater, which turns without end.
class Rotater : public Periodic {
public:
    void spawn() { set_thinking(args().flag("start_on")); }

    void on_trigger(Entity* activator) override;
    void think() override;
};

/// idBobber, which rises and sinks.
class Bobber : public Periodic {
public:
    void think() override;
};

/// idPendulum, which swings.
class Pendulum : public Periodic {
public:
    void spawn();
    void save(FieldWriter& out) const { out("frequency", frequency_); }
    void restore(const FieldReader& in) { in("frequency", frequency_); }

    void think() override;

private:
    float frequency_ = 1;
};

} // namespace diorama::stock
