#include "diorama/stock/periodic.hpp"

#include "diorama/stock/travel.hpp"
#include "games/idtech/game/classes/stock.hpp"

namespace diorama::stock {

void Periodic::start() {
    rest_origin_ = origin();
    rest_angles_ = angles();
}

double Periodic::run() {
    return core::to_milliseconds(run_ += Level::tick) / 1000;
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
    glm::vec3 speed{0};
    speed[args().flag("x_axis")   ? 0
          : args().flag("y_axis") ? 1
                                  : 2] = 2 * args().number("height", 32);
    glide(wave(rest_origin(), plain(speed), args().number("phase"), args().number("speed", 4) / 2)
              .at(level().time()));
}

void Pendulum::spawn() {
    constexpr float shortest = 8;
    const float length = std::max(std::abs(box().value_or(Box{}).minimum.z), shortest);
    frequency_ = args().number("freq") > 0
                     ? args().number("freq")
                     : std::sqrt(std::abs(level().gravity()) / (3 * length)) / (2 * core::pi);
}

void Pendulum::think() {
    const Vec3 speed{0, 0, 2 * args().number("speed", 30)};
    glide(origin(),
          wave(rest_angles(), speed, args().number("phase"), 0.5 / frequency_).at(level().time()));
}

void add_periodic(Classes& classes) {
    classes.add<Periodic>("idMover_Periodic");
    classes.add<Rotater, Periodic>("idRotater");
    classes.add<Bobber, Periodic>("idBobber");
    classes.add<Pendulum, Periodic>("idPendulum");
}

} // namespace diorama::stock
