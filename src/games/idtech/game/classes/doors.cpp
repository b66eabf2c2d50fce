#include "diorama/stock/doors.hpp"

#include "games/idtech/game/classes/stock.hpp"

#include <fmt/core.h>

namespace diorama::stock {
namespace {

/// Each door of a team may be triggered, and then moves them all.
constexpr std::size_t largest_team = 256;

} // namespace

void BinaryMover::think() {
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

void BinaryMover::go(bool open) {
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

void BinaryMover::set_ends(Vec3 closed, Vec3 opened) {
    closed_ = closed;
    opened_ = opened;
    set_origin(closed);
}

void Door::spawn() {
    locked_ = args().flag("locked");
    // Without a `movedir`, `angle` is the way that it slides, and does not turn it.
    if (args().find("movedir") == nullptr && args().find("rotation") == nullptr) {
        set_angles({});
    }
}

void Door::start() {
    const glm::vec3 way = direction_of(args().number("movedir", args().number("angle")));
    const std::optional<Box> own = box();
    const Box extent = own ? *own : level().stage().bounds(instance()).value_or(Box{});
    const glm::vec3 size = to_glm(extent).size();
    const Vec3 far =
        plain(to_glm(origin()) + way * (glm::dot(glm::abs(way), size) - args().number("lip", 8)));
    const bool reversed = args().flag("start_open");
    set_ends(reversed ? far : origin(), reversed ? origin() : far);
}

void Door::on_trigger(Entity* /*activator*/) {
    locked_ = false;
    go_together(!opening() || !args().flag("toggle"));
}

void Door::go_together(bool open) {
    go(open);
    for (const EntityId id : team()) {
        if (auto* door = level().find<Door>(id); door && door->args().text("team") == team_name_) {
            door->go(open);
        }
    }
}

void Door::lock(bool locked) {
    locked_ = locked;
    if (locked) {
        go_together(false);
    }
}

Door::Team Door::team() const {
    if (args().text("team").empty()) {
        return {};
    }
    if (team_name_ != args().text("team") || newest_entity_ != level().last_spawned()) {
        form_teams();
    }
    return team_ ? *team_ : Team{};
}

void Door::form_teams() const {
    std::map<std::string, std::shared_ptr<Team>> teams;
    for (Entity* entity : level().entities()) {
        auto* const door = dynamic_cast<Door*>(entity);
        if (door == nullptr || door->args().text("team").empty()) {
            continue;
        }
        door->team_name_ = door->args().text("team");
        door->newest_entity_ = level().last_spawned();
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

void add_doors(Classes& classes) {
    classes.add<BinaryMover>("idMover_Binary").on("isOpen", &BinaryMover::is_open);
    classes.add<Door, BinaryMover>("idDoor")
        .on("open", [](Door& door) { door.go_together(true); })
        .on("close", [](Door& door) { door.go_together(false); })
        .on("lock", &Door::lock)
        .on("isLocked", &Door::is_locked);
}

} // namespace diorama::stock
