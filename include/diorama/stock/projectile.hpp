// The class of projectiles.
#pragma once

#include "diorama/entity.hpp"

namespace diorama::stock {

/// idProjectile.
class Projectile : public Entity {
public:
    void spawn() { set_solid(false); }
    void save(FieldWriter& out) const { fields(*this, out); }
    void restore(const FieldReader& in) { fields(*this, in); }

    /// At its first target, or else straight ahead.
    void on_trigger(Entity* activator) override;
    void launch(Vec3 from, Vec3 direction, Vec3 push);
    void think() override;
    void on_timer(std::string_view timer, Entity* activator) override;
    bool busy() const override { return flying_; }

private:
    static void fields(auto& self, auto& field) {
        field("velocity", self.velocity_);
        field("launched", self.launched_);
        field("flying", self.flying_);
    }

    /// Its impact stands on the surface, upright along the normal.
    void burst(Vec3 place, Vec3 normal);

    Vec3 velocity_;
    bool launched_ = false;
    bool flying_ = false;
};

} // namespace diorama::stock
