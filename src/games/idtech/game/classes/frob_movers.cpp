#include "diorama/stock/frob_movers.hpp"

#include "games/idtech/game/classes/stock.hpp"

#include <algorithm>

namespace diorama::stock {
namespace {

/// Of the way. Nearer than this to an end, it is there.
constexpr float slack = 1e-3F;

/// Each angle from -180 to 180.
glm::vec3 shortest(glm::vec3 turn) {
    return turn - 360.0F * glm::ceil(turn / 360.0F - 0.5F);
}

} // namespace

void FrobMover::spawn() {
    is_open_ = args().flag("open");
    is_locked_ = args().flag("locked");
}

void FrobMover::start() {
    closed_origin_ = origin();
    closed_angles_ = angles();
    opens_next_ = !is_open_ || args().flag("first_frob_open");
    if (is_open_) {
        const float turned =
            glm::length(to_glm(args().vector("start_rotate"))) / glm::length(to_glm(turn()));
        const float slid =
            glm::length(to_glm(args().vector("start_position"))) / glm::length(to_glm(slide()));
        const float part = std::isnormal(turned) ? turned : std::isnormal(slid) ? slid : 1;
        set_origin(plain(to_glm(origin()) + to_glm(slide()) * part));
        set_angles(plain(to_glm(angles()) + to_glm(turn()) * part));
    }
    if (const char* key = is_open_ ? "auto_close_time" : "auto_open_time";
        args().number(key, -1) >= 0) {
        set_timer(is_open_ ? "close" : "open", seconds_in(*this, key));
    }
}

void FrobMover::on_timer(std::string_view timer, Entity* /*activator*/) {
    if (timer == "toggle") {
        toggle();
    } else if (timer == "open") {
        open();
    } else {
        close();
    }
}

Vec3 FrobMover::turn() const {
    return plain(shortest(to_glm(args().vector("rotate", {0, 90, 0}))));
}

float FrobMover::share() const {
    const float turned = glm::length(shortest(to_glm(angles()) - to_glm(closed_angles_)));
    return turn() != Vec3{}    ? turned / glm::length(to_glm(turn()))
           : slide() != Vec3{} ? glm::distance(to_glm(origin()), to_glm(closed_origin_)) /
                                     glm::length(to_glm(slide()))
                               : 0;
}

void FrobMover::toggle() {
    if (!is_moving() && !is_rotating()) {
        return opens_next_ ? open() : close();
    }
    if (args().flag("interruptable")) {
        was_interrupted_ = true;
        stop_moving();
        stop_rotating();
        tell_script();
    }
}

void FrobMover::lock(bool locked) {
    if (std::exchange(is_locked_, locked) == locked) {
        return;
    }
    tell_script();
    const bool sounds = play_sound(args().text(locked ? "snd_lock" : "snd_unlock"));
    if (!locked && args().flag("open_on_unlock", true) && !is_a("CFrobHandle")) {
        set_timer("toggle", sounds ? sound_left(0) : Time{});
    }
}

bool FrobMover::go(bool open) {
    if (open && is_locked_) {
        sound_key(*this, "snd_locked");
        return false;
    }
    opens_next_ = !open;
    was_interrupted_ = false;
    const float goal = open ? 1 : 0;
    const float left = goal - share();
    if (std::abs(left) < slack && !is_moving() && !is_rotating()) {
        return false;
    }
    // A part of the way takes a part of the time.
    const float whole_time = seconds() > 0 ? seconds() : args().number("move_time", 1);
    set_time(std::max(whole_time * std::abs(left), slack));
    if (turn() != Vec3{}) {
        rotate_to(plain(to_glm(angles()) + to_glm(turn()) * left));
    }
    if (slide() != Vec3{}) {
        if (args().number("translate_speed") > 0) {
            set_speed(args().number("translate_speed"));
        }
        move_to(plain(to_glm(closed_origin_) + to_glm(slide()) * goal));
    }
    set_time(std::max(whole_time, slack));
    if (open && !std::exchange(is_open_, true)) {
        sound_key(*this, "snd_open");
        if (args().flag("trigger_on_open")) {
            trigger_targets(this);
        }
    }
    return true;
}

void FrobMover::on_arrival() {
    is_open_ = share() > slack;
    if (!is_open_ || share() > 1 - slack) {
        sound_key(*this, is_open_ ? "snd_opened" : "snd_close");
        if (const char* key = is_open_ ? "auto_close_time" : "auto_open_time";
            args().number(key, -1) >= 0) {
            set_timer(is_open_ ? "close" : "open", seconds_in(*this, key));
        }
        if (args().flag(is_open_ ? "trigger_when_opened" : "trigger_on_close")) {
            trigger_targets(this);
        }
    }
    tell_script();
}

void FrobMover::tell_script() {
    const std::array<ScriptValue, 3> state{static_cast<float>(is_open_),
                                           static_cast<float>(is_locked_),
                                           static_cast<float>(was_interrupted_)};
    call_script(*this, std::string{args().text("state_change_callback")}, state);
}

void FrobHandle::on_arrival() {
    FrobMover::on_arrival();
    close();
}

Entity* DoorHandle::door() const {
    Entity* above = master();
    while (above != nullptr && !above->is_a("CFrobDoor")) {
        above = above->master();
    }
    return above;
}

void DoorHandle::on_arrival() {
    if (auto* own = dynamic_cast<FrobDoor*>(door());
        own != nullptr && !own->is_open() && share() > slack) {
        own->open_at_once(true);
    }
    FrobHandle::on_arrival();
}

void FrobDoor::start() {
    if (auto* handle = level().find<DoorHandle>(args().text("door_handle"));
        handle != nullptr && handle->master() == nullptr && handle->bind(*this)) {
        handle->start(); // Its closed pose is now measured from the door.
    }
    FrobMover::start();
}

void FrobDoor::open() {
    const std::vector<DoorHandle*> all = handles();
    if (all.empty() || is_open()) {
        return open_at_once(true);
    }
    std::ranges::for_each(all, &DoorHandle::open);
}

void FrobDoor::open_at_once(bool with_peers) {
    if (go(true) && with_peers) {
        std::ranges::for_each(peers("open_peer"), [](FrobDoor* peer) { peer->go(true); });
    }
}

void FrobDoor::close() {
    if (go(false)) {
        std::ranges::for_each(peers("open_peer"), [](FrobDoor* peer) { peer->go(false); });
    }
}

void FrobDoor::lock(bool locked) {
    FrobMover::lock(locked);
    for (FrobDoor* peer : peers("lock_peer")) {
        peer->FrobMover::lock(locked);
        peer->cancel_timer("toggle");
    }
}

std::vector<DoorHandle*> FrobDoor::handles() const {
    std::vector<DoorHandle*> found;
    for (std::vector<Entity*> waiting = bound(); !waiting.empty();) {
        auto* const handle = dynamic_cast<DoorHandle*>(waiting.back());
        waiting.pop_back();
        if (handle != nullptr) {
            found.push_back(handle);
            std::ranges::copy(handle->bound(), std::back_inserter(waiting));
        }
    }
    return found;
}

std::vector<FrobDoor*> FrobDoor::peers(std::string_view prefix) const {
    std::vector<FrobDoor*> found;
    for (const auto& arg : args().with_prefix(prefix)) {
        if (auto* peer = level().find<FrobDoor>(arg->value)) {
            found.push_back(peer);
        }
    }
    return found;
}

void add_frob_movers(Classes& classes) {
    classes.add<FrobMover, Mover>("CBinaryFrobMover")
        .on("Open", &FrobMover::open)
        .on("Close", &FrobMover::close)
        .on("ToggleOpen", &FrobMover::toggle)
        .on("IsOpen", &FrobMover::is_open)
        .on("Lock", [](FrobMover& self) { self.lock(true); })
        .on("Unlock", [](FrobMover& self) { self.lock(false); })
        .on("ToggleLock", [](FrobMover& self) { self.lock(!self.is_locked()); })
        .on("IsLocked", &FrobMover::is_locked)
        .on("GetFractionalPosition", &FrobMover::share);
    classes.add<FrobHandle, FrobMover>("CFrobHandle").on("Tap", [](FrobHandle& self) {
        self.open();
    });
    classes.add<DoorHandle, FrobHandle>("CFrobDoorHandle").on("GetDoor", &DoorHandle::door);
    classes.add<FrobDoor, FrobMover>("CFrobDoor")
        .on("OpenDoor", &FrobDoor::open_at_once)
        .on("GetDoorhandle", [](FrobDoor& self) -> Entity* {
            return self.handles().empty() ? nullptr : self.handles()[0];
        });
    classes.add<Button, FrobMover>("CFrobButton").on("Operate", [](Button& self) {
        self.toggle();
    });
    classes.add<Lever, FrobMover>("CFrobLever")
        .on("Operate", [](Lever& self) { self.toggle(); })
        .on("Switch", [](Lever& self, bool on) { return on ? self.open() : self.close(); });
}

} // namespace diorama::stock
