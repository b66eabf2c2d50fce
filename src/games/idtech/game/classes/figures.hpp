// The chain of classes from idAnimatedEntity to idActor, which others derive from.
#pragma once

#include "games/idtech/game/classes/stock.hpp"

namespace diorama::idtech {

class AnimatedEntity : public Entity {
public:
    void spawn();
    void save(FieldWriter& out) const { out("ends", ends_); }
    void restore(const FieldReader& in) { in("ends", ends_); }

    /// While a sequence plays that is to play once.
    bool busy() const override { return level().time() < ends_; }

    /// Warns when a model is there, and has no such sequence.
    std::optional<Time> perform(std::string_view sequence, bool loop);

protected:
    /// Loops the first of the sequences that the model has, unless that one is looping already.
    void keep_playing(std::initializer_list<std::string_view> sequences, double speed = 1);
    void idle() { keep_playing({args().text("anim_idle"), "idle", "stand"}); }

private:
    Time ends_{};
};

/// There are no rag dolls: all that physics does to a figure is to put it on the floor.
class ArticulatedFigure : public AnimatedEntity {
public:
    void spawn() { drops_ = args().flag("dropToFloor") && !args().flag("nodrop"); }
    void start() override;

private:
    bool drops_ = false;
};

class Gibbable : public ArticulatedFigure {
public:
    void spawn() { gibs_ = args().flag("gib"); }
    void save(FieldWriter& out) const { out("gibs", gibs_); }
    void restore(const FieldReader& in) { in("gibs", gibs_); }

    /// Leaves what its `def_dropGibItem` keys name, and goes.
    void gib(std::string_view damage);

private:
    bool gibs_ = false;
};

class ActorEntity : public Gibbable {
public:
    void spawn();
    void restore(const FieldReader& /*in*/) { body().state->actors.add(*this); }
};

} // namespace diorama::idtech
