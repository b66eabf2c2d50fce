// The classes that move by themselves.
#pragma once

#include "diorama/entity.hpp"

namespace diorama::stock {

/// idMover_Periodic.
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
