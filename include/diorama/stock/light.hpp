// The class of lights.
#pragma once

#include "diorama/entity.hpp"
#include "diorama/stock/travel.hpp"

namespace diorama::stock {

/// idLight.
class LightEntity : public Entity {
public:
    void spawn();
    void start() override;
    void save(FieldWriter& out) const { fields(*this, out); }
    void restore(const FieldReader& in);
    void think() override;
    void on_trigger(Entity* activator) override;
    bool busy() const override;
    /// To a share of its colour.
    void fade(float to, float seconds);
    void fade_color(Vec3 to, float seconds);
    void switch_to(bool on);
    float share() const;
    Vec3 radius() const { return radius_; }
    /// After a change of its keys.
    void shine();
    void set_radius(Vec3 radius);

private:
    static void fields(auto& self, auto& field) {
        field("radius", self.radius_);
        field("offset", self.offset_);
        field("from", self.from_);
        field("to", self.to_);
        field("began", self.began_);
        field("length", self.length_);
        Travel::fields(self.tint_, "tint", field);
    }

    Vec3 radius_;
    Mat4 offset_;
    float from_ = 1;
    float to_ = 1;
    Time began_{};
    Time length_{};
    Travel tint_;
};

} // namespace diorama::stock
