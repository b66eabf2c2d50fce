// Things that lie about, and emitters of particles.
#pragma once

#include "diorama/stock/fixtures.hpp"

namespace diorama::stock {

/// idItem. Nobody picks it up.
class Item : public Entity {
public:
    void spawn();
    void start() override;
    void save(FieldWriter& out) const { out("rest", rest_); }
    void restore(const FieldReader& in) { in("rest", rest_); }
    void on_trigger(Entity* /*activator*/) override { set_hidden(false); }
    void think() override;

private:
    Vec3 rest_;
};

/// idMoveable. There are no rigid bodies: it is put on the floor, and stays there.
class Moveable : public Entity {
public:
    void start() override;
    void on_trigger(Entity* /*activator*/) override { set_hidden(false); }
};

/// idMoveableItem.
class MoveableItem : public Item {
public:
    void start() override;
};

/// idFuncEmitter, whose model is a particle declaration.
class Emitter : public StaticEntity {
public:
    void spawn();
    void on_trigger(Entity* activator) override;
    /// When it is switched off, the particles that live play out.
    void switch_to(bool on);
};

/// idFuncSmoke, which names its particles by the key `smoke`.
class Smoke : public Emitter {
public:
    void spawn();
};

} // namespace diorama::stock
