// The Dark Mod's doors, handles, levers and buttons, which turn and slide between two poses.
#pragma once

#include "diorama/stock/movers.hpp"

namespace diorama::stock {

/// CBinaryFrobMover. The map shows it closed.
class FrobMover : public Mover {
public:
    void spawn();
    void start() override;
    void save(FieldWriter& out) const { fields(*this, out); }
    void restore(const FieldReader& in) { fields(*this, in); }
    void on_trigger(Entity* /*activator*/) override { toggle(); }
    void on_timer(std::string_view timer, Entity* activator) override;

    /// From when it leaves the closed pose until it is back.
    bool is_open() const { return is_open_; }
    bool is_locked() const { return is_locked_; }
    /// From 0 for closed to 1 for open.
    float share() const;

    virtual void open() { go(true); }
    virtual void close() { go(false); }
    /// In mid-move it stops, if it is `interruptable`.
    void toggle();
    virtual void lock(bool locked);

protected:
    /// False when it is locked, or there already.
    bool go(bool open);
    void on_arrival() override;

private:
    static void fields(auto& self, auto& field) {
        field("closed_origin", self.closed_origin_);
        field("closed_angles", self.closed_angles_);
        field("is_open", self.is_open_);
        field("is_locked", self.is_locked_);
        field("opens_next", self.opens_next_);
        field("was_interrupted", self.was_interrupted_);
    }

    /// What the open pose adds to the closed one.
    Vec3 turn() const;
    Vec3 slide() const { return args().vector("translate"); }
    void tell_script();

    Vec3 closed_origin_;
    Vec3 closed_angles_;
    bool is_open_ = false;
    bool is_locked_ = false;
    bool opens_next_ = true;
    bool was_interrupted_ = false;
};

/// CFrobHandle, which goes down and comes back.
class FrobHandle : public FrobMover {
public:
    void spawn() { lock(false); }

protected:
    void on_arrival() override;
};

/// CFrobDoorHandle. Its door opens when it is down.
class DoorHandle : public FrobHandle {
public:
    /// The one that it is bound to.
    Entity* door() const;

protected:
    void on_arrival() override;
};

/// CFrobDoor. The doors of its `open_peer` and `lock_peer` keys go with it.
class FrobDoor : public FrobMover {
public:
    void start() override;
    /// By its handles, if it has any.
    void open() override;
    void close() override;
    void lock(bool locked) override;
    void open_at_once(bool with_peers);
    std::vector<DoorHandle*> handles() const;

private:
    std::vector<FrobDoor*> peers(std::string_view prefix) const;
};

/// CFrobButton.
class Button : public FrobMover {};
/// CFrobLever.
class Lever : public FrobMover {};

} // namespace diorama::stock
