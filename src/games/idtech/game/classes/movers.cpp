#include "diorama/stock/movers.hpp"

#include "games/idtech/game/classes/stock.hpp"

namespace diorama::stock {
namespace {

constexpr int move_channel = 3;

/// A place in the world, as it is measured from the mover's master.
Vec3 local(const Mover& mover, Vec3 place) {
    const glm::mat4 own = frame_of(axes_of(to_glm(mover.angles())), to_glm(mover.origin()));
    return mover.master() == nullptr
               ? place
               : plain(core::transform_point(own * glm::inverse(to_glm(mover.world_transform())),
                                             to_glm(place)));
}

/// Turns one angle to a goal, always up or always down.
template <int Way>
void rotate_one_way(Mover& mover, float axis, float goal) {
    glm::vec3 end = to_glm(mover.angles());
    float& angle = end[std::clamp(whole(axis), 0, 2)];
    angle = goal + ((goal - angle) * Way < 0 ? 360.0F * Way : 0);
    mover.rotate_to(plain(end));
}

} // namespace

void Mover::spawn() {
    seconds_ = args().number("move_time", 1);
    speed_ = args().number("move_speed");
    speeding_ = args().number("accel_time");
    slowing_ = args().number("decel_time");
}

void Mover::restore(const FieldReader& in) {
    fields(*this, in);
    spline_ = Spline{curve_};
}

std::optional<Vec3> Mover::turned_at(Time now) const {
    if (turn_.active) {
        return turn_.over(now) ? plain(glm::mod(to_glm(turn_.to), 360.0F)) : turn_.at(now);
    }
    if (spin_ != Vec3{}) {
        const float share =
            std::min(core::to_seconds(now - spin_began_) / std::max(speeding_, 1e-6F), 1.0F);
        return plain(glm::mod(
            to_glm(angles()) + to_glm(spin_) * share * core::to_seconds(Level::tick), 360.0F));
    }
    return sway_.is_on() ? std::optional{sway_.at(now)} : std::nullopt;
}

void Mover::think() {
    const Time now = level().time();
    const bool was_on_its_way = move_.active || turn_.active;
    std::optional<Vec3> turned = turned_at(now);
    Vec3 place = move_.active ? move_.at(now) : bob_.is_on() ? bob_.at(now) : origin();
    if (move_.active && !spline_.empty()) {
        turned = turns_with_spline_
                     ? plain(to_glm(spline_.angles_at(place.x)) + to_glm(spline_angles_))
                     : turned;
        place = spline_.at(place.x);
    }
    glide(place, turned);
    if (move_.active && move_.over(now)) {
        stop_moving();
    }
    if (turn_.active && turn_.over(now)) {
        stop_rotating();
    }
    set_thinking(is_moving() || is_rotating());
    if (was_on_its_way && !move_.active && !turn_.active) {
        on_arrival();
    }
}

void Mover::on_trigger(Entity* /*activator*/) {
    set_hidden(false);
    follow(*this);
}

bool Mover::busy() const {
    return turned_last_ ? turn_.active || (spin_ != Vec3{} && level().time() < spin_awaited_)
                        : move_.active;
}

void Mover::set_time(float seconds) {
    if (check(seconds, "time")) {
        seconds_ = seconds;
        speed_ = 0;
    }
}

void Mover::set_speed(float speed) {
    if (check(speed, "speed")) {
        seconds_ = 0;
        speed_ = speed;
    }
}

void Mover::begin(bool turns) {
    turned_last_ = turns;
    set_thinking(true);
    if (speeding_ > 0) {
        sound_key(*this, "snd_accel", move_channel + 1);
    }
    sound_key(*this, "snd_move", move_channel);
}

void Mover::move_to(Vec3 place) {
    stop_moving();
    turned_last_ = false;
    if (place == origin()) {
        return;
    }
    // At a set speed, speeding up and slowing down make the way take longer.
    if (const float ramps = speeding_ + slowing_; speed_ > 0) {
        seconds_ =
            std::max(glm::distance(to_glm(origin()), to_glm(place)) / speed_ + ramps / 2, ramps);
    }
    move_ = travel(origin(), place, level().time(), seconds_, speeding_, slowing_);
    begin(false);
}

void Mover::move(float angle, float distance) {
    static const std::array<glm::vec3, 6> ways{
        {{0, 0, 1}, {0, 0, -1}, {0, 1, 0}, {0, -1, 0}, {1, 0, 0}, {-1, 0, 0}}};
    glm::vec3 way = direction_of(angle);
    if (angle <= -1 && angle >= -12 && angle == std::floor(angle)) {
        const auto index = static_cast<std::size_t>(-angle) - 1;
        const float yaw = index % 6 < 2 ? 0 : angles().y;
        way = axes_of(index < 6 ? glm::vec3{0, yaw, 0} : to_glm(angles())) * ways[index % 6];
    }
    move_to(plain(to_glm(origin()) + way * distance));
}

void Mover::rotate_to(Vec3 end) {
    stop_rotating();
    turn_ =
        travel(angles(), end, level().time(), end == angles() ? 0 : seconds_, speeding_, slowing_);
    begin(true);
}

void Mover::spin(Vec3 rate) {
    if (slowing_ > 0) {
        return rotate_to(
            plain(to_glm(angles()) + to_glm(rate) * (seconds_ - (speeding_ + slowing_) / 2)));
    }
    stop_rotating();
    spin_ = rate;
    spin_began_ = level().time();
    spin_awaited_ = spin_began_ + core::from_seconds(seconds_);
    turned_last_ = true;
    set_thinking(true);
}

void Mover::bob(float speed, float phase, Vec3 depth) {
    stop_moving();
    bob_ = wave(origin(), plain(to_glm(depth) * 2.0F), speed * phase, speed / 2);
    set_thinking(true);
}

void Mover::sway(float speed, float phase, Vec3 depth) {
    stop_rotating();
    if (const double quarter = glm::length(to_glm(depth)) / speed; check(speed, "speed")) {
        sway_ = {angles(), depth, quarter * phase, 4 * quarter};
        set_thinking(true);
    }
}

void Mover::follow(const Entity& curve) {
    const Args::List keys = curve.args().with_prefix("curve_");
    if (keys.empty()) {
        return;
    }
    stop_moving();
    curve_ = keys[0]->key + ' ' + keys[0]->value;
    if (spline_ = Spline{curve_}; spline_.empty()) {
        return curve.warn("bad-move", "its curve has fewer than two points");
    }
    if (speeding_ + slowing_ > seconds_) {
        speeding_ = slowing_ = seconds_ / 2;
    }
    move_ = travel({}, {1, 0, 0}, level().time(), seconds_, speeding_, slowing_);
    spline_angles_ = angles();
    turned_last_ = false;
    set_thinking(true);
}

void Mover::drop_first_spline_angles() {
    spline_angles_ = spline_.empty() ? spline_angles_ : plain(-to_glm(spline_.angles_at(0)));
}

void Mover::stop_moving() {
    move_.active = false;
    bob_ = {};
    curve_.clear();
    spline_ = {};
    stop_sound(move_channel);
}

void Mover::stop_rotating() {
    if (std::exchange(turn_.active, false)) {
        stop_sound(move_channel);
    }
    spin_ = {};
    sway_ = {};
}

bool Mover::check(float amount, const std::string& what) const {
    if (!(amount > 0)) {
        warn("bad-move", "a mover's " + what + " must be above zero");
    }
    return amount > 0;
}

void add_movers(Classes& classes) {
    using Text = const std::string&;
    classes.add<Mover>("idMover")
        .on("time", &Mover::set_time)
        .on("speed", &Mover::set_speed)
        .on("getMoveTime", &Mover::seconds)
        .on("getMoveSpeed", &Mover::speed)
        .on("accelTime", &Mover::set_speeding)
        .on("decelTime", &Mover::set_slowing)
        .on("accelSound",
            [](Mover& mover, Text sound) { mover.set_key("snd_accel", sound, by_script); })
        .on("moveSound",
            [](Mover& mover, Text sound) { mover.set_key("snd_move", sound, by_script); })
        .on("move", &Mover::move)
        .on("moveToPos", [](Mover& mover, Vec3 place) { mover.move_to(local(mover, place)); })
        .on("moveTo",
            [](Mover& mover, Entity& place) { mover.move_to(local(mover, place.world_origin())); })
        .on("rotate", &Mover::spin)
        .on("rotateTo", &Mover::rotate_to)
        .on("rotateUpTo", rotate_one_way<1>)
        .on("rotateDownTo", rotate_one_way<-1>)
        .on("rotateOnce",
            [](Mover& mover, Vec3 turn) {
                mover.rotate_to(plain(to_glm(mover.angles()) + to_glm(turn)));
            })
        .on("bob", &Mover::bob)
        .on("sway", &Mover::sway)
        .on("startSpline", [](Mover& mover, Entity& curve) { mover.follow(curve); })
        .on("stopSpline", &Mover::stop_moving)
        .on("enableSplineAngles", [](Mover& mover) { mover.turn_with_spline(true); })
        .on("disableSplineAngles", [](Mover& mover) { mover.turn_with_spline(false); })
        .on("removeInitialSplineAngles", &Mover::drop_first_spline_angles)
        .on("stopMoving", &Mover::stop_moving)
        .on("stopRotating", &Mover::stop_rotating)
        .on("isMoving", &Mover::is_moving)
        .on("isRotating", &Mover::is_rotating);
}

} // namespace diorama::stock
