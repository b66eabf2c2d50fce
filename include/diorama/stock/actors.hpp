// Classes that play sequences, from idAnimatedEntity to idAI.
#pragma once

#include "diorama/entity.hpp"

#include <limits>

namespace diorama::stock {

/// idAnimatedEntity.
class AnimatedEntity : public Entity {
public:
    void spawn();
    void save(FieldWriter& out) const { out("ends", ends_); }
    void restore(const FieldReader& in) { in("ends", ends_); }

    /// While a sequence plays that is to play once.
    bool busy() const override;

    /// Warns when a model is there, and has no such sequence.
    std::optional<Time> perform(std::string_view sequence, bool loop);

protected:
    /// Loops the first of the sequences that the model has, unless that one is looping already.
    void keep_playing(std::initializer_list<std::string_view> sequences, double speed = 1);
    void idle() { keep_playing({args().text("anim_idle"), "idle", "stand"}); }

private:
    Time ends_{};
};

/// idAFEntity_Base. There are no rag dolls: all that physics does to a figure is to put it on the
/// floor.
class ArticulatedFigure : public AnimatedEntity {
public:
    void spawn() { drops_ = args().flag("dropToFloor") && !args().flag("nodrop"); }
    void start() override;

private:
    bool drops_ = false;
};

/// idAFEntity_Gibbable.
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

/// idActor, which can set off triggers.
class ActorEntity : public Gibbable {
public:
    void spawn();
    void restore(const FieldReader& /*in*/) { make_actor(); }
};

/// idAFAttachment.
class Attachment : public AnimatedEntity {};

/// idAnimated. Each trigger plays the next of its `anim`s.
class Animated : public Gibbable {
public:
    void spawn();
    void save(FieldWriter& out) const { out("played", played_); }
    void restore(const FieldReader& in) { in("played", played_); }

    void on_trigger(Entity* activator) override;
    void on_timer(std::string_view timer, Entity* activator) override;

private:
    void finish(Entity* activator);

    int played_ = 0;
};

/// idPlayer, who only stands and looks, and keeps The Dark Mod's objectives among its keys.
class Player : public ActorEntity {
public:
    /// One of the keys of an objective, such as "state": as it was set, or else as the map has it.
    std::string objective(float number, std::string_view part) const;
    void set_objective(float number, std::string_view part, std::string value);
    /// It also runs the script and triggers the entity that the objective has for its end.
    void set_objective_state(float number, float state);
};

/// idAI, which walks from one path corner to the next, or where a script sends it.
class Walker : public ActorEntity {
public:
    void spawn();
    void start() override;
    void save(FieldWriter& out) const { fields(*this, out); }
    void restore(const FieldReader& in) { fields(*this, in); }

    void on_trigger(Entity* activator) override;
    void on_timer(std::string_view timer, Entity* activator) override;
    void think() override;
    bool busy() const override { return task_ == Task::walking || AnimatedEntity::busy(); }

    void walk_to(Vec3 goal, bool runs = false);
    void stop();
    void turn_to(float yaw);

    /// A `path_corner` is walked to; the other kinds of path entity are acted on where it stands.
    void head_for(const Entity* corner);

private:
    enum class Task { none, walking, pausing };

    static void fields(auto& self, auto& field) {
        field("task", self.task_);
        field("corner", self.corner_);
        field("goal", self.goal_);
        field("speed", self.speed_);
        field("yaw", self.yaw_);
        field("fall", self.fall_);
        field("nearest", self.nearest_);
        field("neared", self.neared_);
    }

    static float tick_seconds();
    float turn_left() const;

    /// One of the path corners that it targets, at random.
    const Entity* next_after(const Entity& entity);
    bool gives_up(float left);

    /// Where nothing solid is below, it keeps its height.
    Vec3 step(Vec3 stride);
    void arrive();
    void pause_at(Entity& corner);

    Task task_ = Task::none;
    EntityId corner_ = EntityId::none;
    Vec3 goal_;
    float speed_ = 0;
    float yaw_ = std::numeric_limits<float>::quiet_NaN(); ///< What it turns to; not a number until
                                                          ///< it has a reason to turn.
    float fall_ = 0;
    float nearest_ = 0;
    Time neared_{};
};

} // namespace diorama::stock
