// The class that scripts move and turn.
#pragma once

#include "diorama/entity.hpp"
#include "diorama/stock/spline.hpp"
#include "diorama/stock/travel.hpp"

namespace diorama::stock {

/// idMover, which scripts move and turn.
class Mover : public Entity {
public:
    void spawn();
    void save(FieldWriter& out) const { fields(*this, out); }
    void restore(const FieldReader& in);

    void think() override;
    void on_trigger(Entity* activator) override;
    bool busy() const override;

    bool is_moving() const { return move_.active || bob_.is_on(); }
    bool is_rotating() const { return turn_.active || spin_ != Vec3{} || sway_.is_on(); }
    float seconds() const { return seconds_; }
    float speed() const { return speed_; }
    void set_time(float seconds);
    void set_speed(float speed);
    void set_speeding(float seconds) { speeding_ = seconds; }
    void set_slowing(float seconds) { slowing_ = seconds; }

    /// It is measured from its master.
    void move_to(Vec3 place);

    /// Besides a yaw: -1 to -6 are up, down, left, right, forward and back, and -7 to -12 the same
    /// along its own axes.
    void move(float angle, float distance);
    void rotate_to(Vec3 end);

    /// In degrees a second, without end unless it has a time for slowing.
    void spin(Vec3 rate);
    void bob(float speed, float phase, Vec3 depth);
    void sway(float speed, float phase, Vec3 depth);
    /// Along the curve in that entity's keys.
    void follow(const Entity& curve);
    void turn_with_spline(bool turns) { turns_with_spline_ = turns; }
    /// From here on its angles are the curve's, less those at its start.
    void drop_first_spline_angles();
    void stop_moving();
    void stop_rotating();

protected:
    /// On the tick on which the last of a move and a turn ends.
    virtual void on_arrival() {}

private:
    static void fields(auto& self, auto& field) {
        field("seconds", self.seconds_);
        field("speed", self.speed_);
        field("speeding", self.speeding_);
        field("slowing", self.slowing_);
        Travel::fields(self.move_, "move", field);
        Travel::fields(self.turn_, "turn", field);
        field("spin", self.spin_);
        field("spin_began", self.spin_began_);
        field("spin_awaited", self.spin_awaited_);
        field("turned_last", self.turned_last_);
        Wave::fields(self.bob_, "bob", field);
        Wave::fields(self.sway_, "sway", field);
        field("curve", self.curve_);
        field("spline_angles", self.spline_angles_);
        field("turns_with_spline", self.turns_with_spline_);
    }

    std::optional<Vec3> turned_at(Time now) const;
    void begin(bool turns);
    bool check(float amount, const std::string& what) const;

    float seconds_ = 1; ///< A move at a set speed leaves its own here.
    float speed_ = 0;
    float speeding_ = 0;
    float slowing_ = 0;
    Travel move_; ///< On a curve, its X is the share of the way.
    Travel turn_;
    Vec3 spin_;
    Time spin_began_{};
    Time spin_awaited_{}; ///< Until when `sys.waitFor` waits for it.
    bool turned_last_ = false;
    Wave bob_;
    Wave sway_;
    std::string curve_; ///< The key's name and value; empty when it is on none.
    Spline spline_;
    Vec3 spline_angles_; ///< Added to the curve's own.
    bool turns_with_spline_ = true;
};

} // namespace diorama::stock
