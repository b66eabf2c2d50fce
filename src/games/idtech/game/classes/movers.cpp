#include "diorama/stock/movers.hpp"

#include "games/idtech/game/classes/stock.hpp"

namespace diorama::stock {
namespace {

constexpr int move_channel = 3;

} // namespace

void Mover::spawn() {
    seconds_ = args().number("move_time", 1);
    speed_ = args().number("move_speed");
    speeding_ = args().number("accel_time");
    slowing_ = args().number("decel_time");
}

void Mover::think() {
    const Time now = level().time();
    std::optional<Vec3> turned;
    if (turn_.active || spin_ != Vec3{}) {
        turned =
            turn_.active
                ? turn_.at(now)
                : plain(glm::mod(to_glm(angles()) + to_glm(spin_) * core::to_seconds(Level::tick),
                                 360.0F));
    }
    glide(move_.active ? move_.at(now) : origin(), turned);
    if (move_.active && move_.over(now)) {
        stop_moving();
    }
    turn_.active = turn_.active && !turn_.over(now);
    set_thinking(is_moving() || is_rotating());
}

void Mover::set_time(float seconds) {
    if (check(seconds, "time")) {
        seconds_ = seconds;
        speed_ = 0;
    }
}

void Mover::move_to(Vec3 place) {
    // At a set speed, speeding up and slowing down make the way take longer.
    const float seconds = speed_ > 0 ? glm::distance(to_glm(origin()), to_glm(place)) / speed_ +
                                           (speeding_ + slowing_) / 2
                                     : seconds_;
    move_ = travel(origin(), place, level().time(), seconds, speeding_, slowing_);
    turned_last_ = false;
    set_thinking(true);
    sound_key(*this, "snd_move", move_channel);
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
    turn_ = travel(angles(), end, level().time(), seconds_, speeding_, slowing_);
    spin_ = {};
    turned_last_ = true;
    set_thinking(true);
}

void Mover::spin(Vec3 rate) {
    turn_.active = false;
    spin_ = rate;
    turned_last_ = true;
    set_thinking(true);
}

void Mover::stop_moving() {
    move_.active = false;
    stop_sound(move_channel);
}

bool Mover::check(float amount, const std::string& what) const {
    if (!(amount > 0)) {
        warn("bad-move", "a mover's " + what + " must be above zero");
    }
    return amount > 0;
}

void Periodic::start() {
    rest_origin_ = origin();
    rest_angles_ = angles();
}

double Periodic::run() {
    return core::to_milliseconds(run_ += Level::tick) / 1000;
}

float Periodic::wave(double cycles) const {
    return static_cast<float>(std::sin(2 * std::numbers::pi * (cycles + args().number("phase"))));
}

void Rotater::on_trigger(Entity* /*activator*/) {
    set_thinking(!thinking());
}

void Rotater::think() {
    glm::vec3 turned = to_glm(rest_angles());
    turned[args().flag("x_axis")   ? 2
           : args().flag("y_axis") ? 0
                                   : 1] +=
        static_cast<float>(std::fmod(run() * args().number("speed", 100), 360));
    glide(origin(), plain(turned));
}

void Bobber::think() {
    glm::vec3 place = to_glm(rest_origin());
    place[args().flag("x_axis")   ? 0
          : args().flag("y_axis") ? 1
                                  : 2] +=
        args().number("height", 32) * wave(run() / args().number("speed", 4));
    glide(plain(place));
}

void Pendulum::spawn() {
    constexpr float shortest = 8;
    const float length = std::max(std::abs(box().value_or(Box{}).minimum.z), shortest);
    frequency_ = args().number("freq") > 0
                     ? args().number("freq")
                     : std::sqrt(std::abs(level().gravity()) / (3 * length)) / (2 * core::pi);
}

void Pendulum::think() {
    const float swing = args().number("speed", 30) * wave(run() * frequency_);
    glide(origin(), plain(to_glm(rest_angles()) + glm::vec3{0, 0, swing}));
}

void add_movers(Classes& classes) {
    classes.add<Mover>("idMover")
        .on("time", &Mover::set_time)
        .on("speed", &Mover::set_speed)
        .on("accelTime", &Mover::set_speeding)
        .on("decelTime", &Mover::set_slowing)
        .on("move", &Mover::move)
        .on("moveToPos", &Mover::move_to)
        .on("moveTo", [](Mover& mover, Entity& place) { mover.move_to(place.origin()); })
        .on("rotate", &Mover::spin)
        .on("rotateTo", &Mover::rotate_to)
        .on("rotateOnce",
            [](Mover& mover, Vec3 turn) {
                mover.rotate_to(plain(to_glm(mover.angles()) + to_glm(turn)));
            })
        .on("stopMoving", &Mover::stop_moving)
        .on("stopRotating", [](Mover& mover) { mover.spin({}); })
        .on("isMoving", &Mover::is_moving)
        .on("isRotating", &Mover::is_rotating);
    classes.add<Periodic>("idMover_Periodic");
    classes.add<Rotater, Periodic>("idRotater");
    classes.add<Bobber, Periodic>("idBobber");
    classes.add<Pendulum, Periodic>("idPendulum");
}

} // namespace diorama::stock
