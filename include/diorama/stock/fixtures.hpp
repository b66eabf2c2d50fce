// The classes that stand still: the world, static models, speakers, cameras and markers.
#pragma once

#include "diorama/entity.hpp"

namespace diorama::stock {

/// idWorldspawn.
class Worldspawn : public Entity {
public:
    void spawn();
    void on_timer(std::string_view timer, Entity* activator) override;
};

/// idStaticEntity.
class StaticEntity : public Entity {
public:
    void spawn();
    void on_trigger(Entity* activator) override;
};

/// idSound. With a `wait` it plays again and again; a trigger switches that, or a loop, on and off.
class Speaker : public Entity {
public:
    void spawn() { set_repeating(repeats() && !args().flag("s_waitfortrigger")); }
    void save(FieldWriter& out) const { out("repeating", repeating_); }
    void restore(const FieldReader& in) { in("repeating", repeating_); }

    void on_trigger(Entity* activator) override;
    void on_timer(std::string_view /*timer*/, Entity* /*activator*/) override { switch_on(); }

    void switch_on();
    void switch_off();

private:
    bool repeats() const { return args().number("wait") > 0; }

    void set_repeating(bool repeating);

    bool repeating_ = false;
};

/// idCamera.
class CameraBase : public Entity {};

/// idCameraView.
class CameraView : public CameraBase {
public:
    void on_trigger(Entity* activator) override;
};

/// idPlayerStart.
class PlayerStart : public Entity {};

/// idPathCorner.
class PathCorner : public Entity {};

/// idSplinePath, which holds a curve for movers.
class SplinePath : public Entity {};
/// idPortalSky, from which the sky is seen.
class PortalSky : public Entity {};
/// idLocationSeparatorEntity.
class LocationSeparator : public Entity {};
/// idLocationEntity.
class Location : public Entity {};

} // namespace diorama::stock
