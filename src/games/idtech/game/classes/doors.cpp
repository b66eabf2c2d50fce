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
    signal_door(open_, true);
    Entity* const activator = level().find(activator_);
    if (args().number("wait", usual_wait_) >= 0 &&
        (open_ ? !args().flag("toggle") : args().flag("continuous"))) {
        set_timer(open_ ? "close" : "again", seconds_in(*this, "wait", usual_wait_));
    }
    if (open_) {
        sound_key(*this, "snd_opened");
        trigger_targets(activator);
    }
    for (const auto& arg : args().with_prefix(open_ ? "triggerOpened" : "triggerClosed")) {
        if (Entity* other = level().find(arg->value)) {
            other->trigger(activator);
        }
    }
}

void BinaryMover::on_trigger(Entity* activator) {
    use(activator);
}

void BinaryMover::on_timer(std::string_view timer, Entity* /*activator*/) {
    if (timer == "close") {
        go(false);
    } else {
        trigger(this);
    }
}

void BinaryMover::use(const Entity* activator) {
    activator_ = activator ? activator->id() : EntityId::none;
    if (!open_ || slide_.active) {
        go(!open_);
    } else if (args().number("wait", usual_wait_) != -1) {
        set_timer("close", args().flag("toggle") ? Time{} : seconds_in(*this, "wait", usual_wait_));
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
                                                    : way / args().number("speed", usual_speed_);
    slide_ = travel(origin(), end, level().time(), seconds, args().number("accel_time"),
                    args().number("decel_time"));
    cancel_timer("close");
    set_thinking(true);
    sound_key(*this, open ? "snd_open" : "snd_close");
    signal_door(open, false);
}

void BinaryMover::set_ends(Vec3 closed, Vec3 opened, float speed, float wait) {
    usual_speed_ = speed;
    usual_wait_ = wait;
    closed_ = closed;
    opened_ = opened;
    set_origin(closed);
}

void Platform::start() {
    const float height =
        args().number("height", to_glm(box().value_or(Box{})).size().z - args().number("lip", 8));
    set_ends(plain(to_glm(origin()) - glm::vec3{0, 0, height}), origin(), 100, 1);
}

void Door::spawn() {
    locked_ = args().integer("locked");
    if (args().flag("continuous")) {
        set_timer("again", seconds_in(*this, "delay"));
    }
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
    set_ends(reversed ? far : origin(), reversed ? origin() : far, 400, 3);
}

void Door::on_trigger(Entity* activator) {
    const bool only_unlocks = locked_ == 2;
    lock(0);
    const Door* const other = level().find<Door>(args().text("syncLock"));
    if (only_unlocks || (other != nullptr && other->is_open())) {
        return;
    }
    trigger_targets(activator);
    set_shader_parm(parm::mode, 1);
    for (Door* door : team()) {
        door->use(activator);
    }
}

void Door::go_together(bool open) {
    // One that toggles stays open until it is triggered.
    if (open || busy() || !args().flag("toggle")) {
        std::ranges::for_each(team(), [open](Door* door) { door->go(open); });
    }
}

void Door::lock(float locked) {
    if (locked == 0 && is_locked()) {
        sound_key(*this, "snd_unlocked");
    }
    for (Door* door : team()) {
        door->locked_ = whole(locked);
    }
    if (is_locked()) {
        go_together(false);
    }
}

std::vector<Door*> Door::team() {
    std::vector<Door*> doors{this};
    if (args().text("team").empty()) {
        return doors;
    }
    if (team_name_ != args().text("team") || newest_entity_ != level().last_spawned()) {
        form_teams();
    }
    for (const EntityId id : team_ ? *team_ : Team{}) {
        if (auto* door = level().find<Door>(id);
            door && door != this && door->args().text("team") == team_name_) {
            doors.push_back(door);
        }
    }
    return doors;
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
    classes.add<Platform, BinaryMover>("idPlat");
    classes.add<Door, BinaryMover>("idDoor")
        .on("open", [](Door& door) { door.go_together(true); })
        .on("close", [](Door& door) { door.go_together(false); })
        .on("lock", &Door::lock)
        .on("isLocked", &Door::is_locked);
}

} // namespace diorama::stock
