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
    void on_timer(std::string_view /*timer*/, Entity* /*activator*/) override { go(false); }
    bool busy() const override { return slide_.active; }
    bool is_open() const { return open_ || slide_.active; }

    void go(bool open);

protected:
    bool opening() const { return open_; }

    void set_ends(Vec3 closed, Vec3 opened);

private:
    static void fields(auto& self, auto& field) {
        field("closed", self.closed_);
        field("opened", self.opened_);
        field("open", self.open_);
        Travel::fields(self.slide_, "slide", field);
    }

    Vec3 closed_;
    Vec3 opened_;
    bool open_ = false;
    Travel slide_;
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
    void lock(bool locked);
    bool is_locked() const { return locked_; }

private:
    using Team = std::vector<EntityId>;

    /// A copy, since the teams may be formed again while its doors move.
    Team team() const;

    /// Of all doors at once, so that each need not search the level.
    void form_teams() const;

    bool locked_ = false;
    std::string team_name_; ///< These two are as they were when the teams were formed.
    EntityId newest_entity_ = EntityId::none;
    std::shared_ptr<const Team> team_;
};

} // namespace diorama::stock
