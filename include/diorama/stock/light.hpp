// The class of lights.
#pragma once

#include "diorama/entity.hpp"

namespace diorama::stock {

/// idLight.
class LightEntity : public Entity {
public:
    void spawn();
    void save(FieldWriter& out) const { fields(*this, out); }
    void restore(const FieldReader& in);
    void think() override;
    void on_trigger(Entity* activator) override;
    bool busy() const override;
    void fade(float to, float seconds);
    void set_radius(Vec3 radius);

private:
    static void fields(auto& self, auto& field) {
        field("radius", self.radius_);
        field("offset", self.offset_);
        field("from", self.from_);
        field("to", self.to_);
        field("began", self.began_);
        field("length", self.length_);
    }

    float share() const;
    void shine();

    Vec3 radius_;
    Mat4 offset_;
    float from_ = 1;
    float to_ = 1;
    Time began_{};
    Time length_{};
};

} // namespace diorama::stock
