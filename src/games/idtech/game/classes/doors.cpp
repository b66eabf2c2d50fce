// Movers that slide between two places.
#include "games/idtech/game/classes/stock.hpp"
#include "games/idtech/game/classes/travel.hpp"

#include <fmt/core.h>

namespace diorama::idtech {
namespace {

/// Each door of a team may be triggered, and then moves them all.
constexpr std::size_t largest_team = 256;

class BinaryMover : public Entity {
public:
    void save(FieldWriter& out) const { fields(*this, out); }
    void restore(const FieldReader& in) { fields(*this, in); }

    void think() override {
        glide(slide_.at(level().time()));
        if (!slide_.over(level().time())) {
            return;
        }
        slide_.active = false;
        set_thinking(false);
        if (open_ && args().number("wait", 3) >= 0 && !args().flag("toggle")) {
            set_timer("close", seconds_in(*this, "wait", 3));
        }
        for (const auto& arg : args().with_prefix(open_ ? "triggerOpened" : "triggerClosed")) {
            if (Entity* other = level().find(arg->value)) {
                other->trigger(this);
            }
        }
    }

    void on_timer(std::string_view /*timer*/, Entity* /*activator*/) override { go(false); }
    bool busy() const override { return slide_.active; }
    bool is_open() const { return open_ || slide_.active; }

    void go(bool open) {
        if (std::exchange(open_, open) == open) {
            return;
        }
        const Vec3 end = open ? opened_ : closed_;
        const float way = glm::distance(to_glm(origin()), to_glm(end));
        const float whole = glm::distance(to_glm(opened_), to_glm(closed_));
        const float seconds = args().number("time") > 0 ? args().number("time") * way / whole
                                                        : way / args().number("speed", 100);
        slide_ = travel(origin(), end, level().time(), seconds, args().number("accel_time"),
                        args().number("decel_time"));
        cancel_timer("close");
        set_thinking(true);
        sound_key(*this, open ? "snd_open" : "snd_close");
        if (open) {
            trigger_targets(this);
        }
    }

protected:
    bool opening() const { return open_; }

    void set_ends(Vec3 closed, Vec3 opened) {
        closed_ = closed;
        opened_ = opened;
        set_origin(closed);
    }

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

class Door : public BinaryMover {
public:
    void spawn() {
        locked_ = args().flag("locked");
        // Without a `movedir`, `angle` is the way that it slides, and does not turn it.
        if (args().find("movedir") == nullptr && args().find("rotation") == nullptr) {
            set_angles({});
        }
    }

    void start() override {
        const glm::vec3 way = direction_of(args().number("movedir", args().number("angle")));
        const core::Bounds box = box_of(*this);
        const std::optional<Box> seen = level().stage().bounds(instance());
        const glm::vec3 size = !box.empty() ? box.size()
                               : seen       ? to_glm(seen->maximum) - to_glm(seen->minimum)
                                            : glm::vec3{0};
        const Vec3 far = plain(to_glm(origin()) +
                               way * (glm::dot(glm::abs(way), size) - args().number("lip", 8)));
        const bool reversed = args().flag("start_open");
        set_ends(reversed ? far : origin(), reversed ? origin() : far);
    }

    void save(FieldWriter& out) const { out("locked", locked_); }
    void restore(const FieldReader& in) { in("locked", locked_); }

    void on_trigger(Entity* /*activator*/) override {
        locked_ = false;
        go_together(!opening() || !args().flag("toggle"));
    }

    /// With the other doors of its `team`.
    void go_together(bool open) {
        go(open);
        for (const EntityId id : team()) {
            if (auto* door = level().find<Door>(id);
                door && door->args().text("team") == team_name_) {
                door->go(open);
            }
        }
    }

    void lock(bool locked) {
        locked_ = locked;
        if (locked) {
            go_together(false);
        }
    }

    bool is_locked() const { return locked_; }

private:
    using Team = std::vector<EntityId>;

    /// A copy, since the teams may be formed again while its doors move.
    Team team() const {
        if (args().text("team").empty()) {
            return {};
        }
        if (team_name_ != args().text("team") || newest_entity_ != body().state->last_id) {
            form_teams();
        }
        return team_ ? *team_ : Team{};
    }

    /// Of all doors at once, so that each need not search the level.
    void form_teams() const {
        std::map<std::string, std::shared_ptr<Team>> teams;
        for (Entity* entity : level().entities()) {
            auto* const door = dynamic_cast<Door*>(entity);
            if (door == nullptr || door->args().text("team").empty()) {
                continue;
            }
            door->team_name_ = door->args().text("team");
            door->newest_entity_ = body().state->last_id;
            std::shared_ptr<Team>& members = teams[door->team_name_];
            if (members != nullptr && members->size() == largest_team) {
                door->warn("team-limit", fmt::format("its team has over {} doors, so it starts "
                                                     "another",
                                                     largest_team));
                members = nullptr;
            }
            members = members ? members : std::make_shared<Team>();
            members->push_back(door->id());
            door->team_ = members;
        }
    }

    bool locked_ = false;
    std::string team_name_; ///< These two are as they were when the teams were formed.
    std::uint64_t newest_entity_ = 0;
    std::shared_ptr<const Team> team_;
};

} // namespace

void add_doors(Classes& classes) {
    classes.add<BinaryMover>("idMover_Binary").on("isOpen", &BinaryMover::is_open);
    classes.add<Door, BinaryMover>("idDoor")
        .on("open", [](Door& door) { door.go_together(true); })
        .on("close", [](Door& door) { door.go_together(false); })
        .on("lock", &Door::lock)
        .on("isLocked", &Door::is_locked);
}

} // namespace diorama::idtech
