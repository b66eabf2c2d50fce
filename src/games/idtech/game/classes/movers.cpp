// idMover, which scripts drive, and the movers that go round and round by themselves.
#include "games/idtech/game/classes/stock.hpp"
#include "games/idtech/game/classes/travel.hpp"

namespace diorama::idtech {
namespace {

constexpr int move_channel = 3;

class Mover : public Entity {
public:
    void spawn() {
        seconds_ = args().number("move_time", 1);
        speed_ = args().number("move_speed");
        speeding_ = args().number("accel_time");
        slowing_ = args().number("decel_time");
    }

    void save(FieldWriter& out) const { fields(*this, out); }
    void restore(const FieldReader& in) { fields(*this, in); }

    void think() override {
        const Time now = level().time();
        std::optional<Vec3> turned;
        if (turn_.active || spin_ != Vec3{}) {
            turned = turn_.active
                         ? turn_.at(now)
                         : plain(glm::mod(to_glm(angles()) +
                                              to_glm(spin_) * core::to_seconds(Level::tick),
                                          360.0F));
        }
        glide(move_.active ? move_.at(now) : origin(), turned);
        if (move_.active && move_.over(now)) {
            stop_moving();
        }
        turn_.active = turn_.active && !turn_.over(now);
        set_thinking(is_moving() || is_rotating());
    }

    bool busy() const override { return turned_last_ ? turn_.active : move_.active; }
    bool is_moving() const { return move_.active; }
    bool is_rotating() const { return turn_.active || spin_ != Vec3{}; }

    void set_time(float seconds) {
        if (check(seconds, "time")) {
            seconds_ = seconds;
            speed_ = 0;
        }
    }
    void set_speed(float speed) { speed_ = check(speed, "speed") ? speed : speed_; }
    void set_speeding(float seconds) { speeding_ = seconds; }
    void set_slowing(float seconds) { slowing_ = seconds; }

    void move_to(Vec3 place) {
        // At a set speed, speeding up and slowing down make the way take longer.
        const float seconds = speed_ > 0 ? glm::distance(to_glm(origin()), to_glm(place)) / speed_ +
                                               (speeding_ + slowing_) / 2
                                         : seconds_;
        move_ = travel(origin(), place, level().time(), seconds, speeding_, slowing_);
        turned_last_ = false;
        set_thinking(true);
        sound_key(*this, "snd_move", move_channel);
    }

    /// Besides a yaw: -1 to -6 are up, down, left, right, forward and back, and -7 to -12 the same
    /// along its own axes.
    void move(float angle, float distance) {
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

    void rotate_to(Vec3 end) {
        turn_ = travel(angles(), end, level().time(), seconds_, speeding_, slowing_);
        spin_ = {};
        turned_last_ = true;
        set_thinking(true);
    }

    /// In degrees a second, without end.
    void spin(Vec3 rate) {
        turn_.active = false;
        spin_ = rate;
        turned_last_ = true;
        set_thinking(true);
    }

    void stop_moving() {
        move_.active = false;
        stop_sound(move_channel);
    }

private:
    static void fields(auto& self, auto& field) {
        field("seconds", self.seconds_);
        field("speed", self.speed_);
        field("speeding", self.speeding_);
        field("slowing", self.slowing_);
        Travel::fields(self.move_, "move", field);
        Travel::fields(self.turn_, "turn", field);
        field("spin", self.spin_);
        field("turned_last", self.turned_last_);
    }

    bool check(float amount, const std::string& what) const {
        if (!(amount > 0)) {
            warn("bad-move", "a mover's " + what + " must be above zero");
        }
        return amount > 0;
    }

    float seconds_ = 1;
    float speed_ = 0;
    float speeding_ = 0;
    float slowing_ = 0;
    Travel move_;
    Travel turn_;
    Vec3 spin_;
    bool turned_last_ = false;
};

/// Its place is a function of how many ticks it has run for.
class Periodic : public Entity {
public:
    void spawn() { set_thinking(true); }

    /// Only now, since binding changes what its place is measured from.
    void start() override {
        rest_origin_ = origin();
        rest_angles_ = angles();
    }

    void save(FieldWriter& out) const { fields(*this, out); }
    void restore(const FieldReader& in) { fields(*this, in); }

protected:
    /// Counts a tick, and answers with the seconds that it has run.
    double run() { return core::to_milliseconds(run_ += Level::tick) / 1000; }

    /// From -1 to 1.
    float wave(double cycles) const {
        return static_cast<float>(
            std::sin(2 * std::numbers::pi * (cycles + args().number("phase"))));
    }

    glm::vec3 rest_origin() const { return to_glm(rest_origin_); }
    glm::vec3 rest_angles() const { return to_glm(rest_angles_); }

private:
    static void fields(auto& self, auto& field) {
        field("rest_origin", self.rest_origin_);
        field("rest_angles", self.rest_angles_);
        field("run", self.run_);
    }

    Vec3 rest_origin_;
    Vec3 rest_angles_;
    Time run_{};
};

class Rotater : public Periodic {
public:
    void spawn() { set_thinking(args().flag("start_on")); }

    void on_trigger(Entity* /*activator*/) override {
        set_thinking(!body().state->thinkers.contains(id()));
    }

    void think() override {
        glm::vec3 turned = rest_angles();
        turned[args().flag("x_axis")   ? 2
               : args().flag("y_axis") ? 0
                                       : 1] +=
            static_cast<float>(std::fmod(run() * args().number("speed", 100), 360));
        glide(origin(), plain(turned));
    }
};

class Bobber : public Periodic {
public:
    void think() override {
        glm::vec3 place = rest_origin();
        place[args().flag("x_axis")   ? 0
              : args().flag("y_axis") ? 1
                                      : 2] +=
            args().number("height", 32) * wave(run() / args().number("speed", 4));
        glide(plain(place));
    }
};

class Pendulum : public Periodic {
public:
    void spawn() {
        constexpr float shortest = 8;
        const core::Bounds box = box_of(*this);
        const float length = box.empty() ? shortest : std::max(std::abs(box.low.z), shortest);
        frequency_ =
            args().number("freq") > 0
                ? args().number("freq")
                : std::sqrt(std::abs(body().state->gravity) / (3 * length)) / (2 * core::pi);
    }

    void save(FieldWriter& out) const { out("frequency", frequency_); }
    void restore(const FieldReader& in) { in("frequency", frequency_); }

    void think() override {
        const float swing = args().number("speed", 30) * wave(run() * frequency_);
        glide(origin(), plain(rest_angles() + glm::vec3{0, 0, swing}));
    }

private:
    float frequency_ = 1;
};

} // namespace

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

} // namespace diorama::idtech
