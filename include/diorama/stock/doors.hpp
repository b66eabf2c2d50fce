// Classes that slide between two places.
#pragma once

#include "diorama/entity.hpp"
#include "diorama/stock/travel.hpp"

namespace diorama::stock {

/// idMover_Binary, which slides between two places.
class BinaryMover : public Entity {
public:
    void save(FieldWriter& out) const { fields(*this, out); }
    void restore(const FieldReader& in) { fields(*this, in); }

    void think() override;
    void on_trigger(Entity* activator) override;
    void on_timer(std::string_view timer, Entity* activator) override;
    bool busy() const override { return slide_.active; }
    bool is_open() const { return open_ || slide_.active; }

    void go(bool open);

protected:
    /// What a trigger does: it opens, turns back, or stays open for longer.
    void use(const Entity* activator);

    /// `speed` and `wait` are what it takes without those keys.
    void set_ends(Vec3 closed, Vec3 opened, float speed, float wait);

private:
    static void fields(auto& self, auto& field) {
        field("closed", self.closed_);
        field("opened", self.opened_);
        field("open", self.open_);
        field("usual_speed", self.usual_speed_);
        field("usual_wait", self.usual_wait_);
        field("activator", self.activator_);
        Travel::fields(self.slide_, "slide", field);
    }

    Vec3 closed_;
    Vec3 opened_;
    bool open_ = false;
    float usual_speed_ = 100;
    float usual_wait_ = 3;
    EntityId activator_ = EntityId::none;
    Travel slide_;
};

/// idPlat, a lift. The map shows it at the top, and it starts below.
class Platform : public BinaryMover {
public:
    void start() override;
};

/// idDoor.
class Door : public BinaryMover {
public:
    void spawn();
    void start() override;
    void save(FieldWriter& out) const { out("locked", locked_); }
    void restore(const FieldReader& in) { in("locked", locked_); }

    void on_trigger(Entity* activator) override;

    /// With the other doors of its `team`.
    void go_together(bool open);
    /// With 2, the first trigger only unlocks it.
    void lock(float locked);
    bool is_locked() const { return locked_ != 0; }

private:
    using Team = std::vector<EntityId>;

    /// With itself.
    std::vector<Door*> team();

    /// Of all doors at once, so that each need not search the level.
    void form_teams() const;

    int locked_ = 0;
    std::string team_name_; ///< These two are as they were when the teams were formed.
    EntityId newest_entity_ = EntityId::none;
    std::shared_ptr<const Team> team_;
};

} // namespace diorama::stock
