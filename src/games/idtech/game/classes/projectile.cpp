#include "diorama/stock/projectile.hpp"

#include "games/idtech/game/classes/stock.hpp"

#include <fmt/core.h>

namespace diorama::stock {
namespace {

constexpr int flight_channel = 3;
/// So that one that hits nothing does not fly for ever.
constexpr float usual_fuse_seconds = 30;

} // namespace

void Projectile::on_trigger(Entity* /*activator*/) {
    const std::vector<Entity*> aims = targets();
    const glm::vec3 way = aims.empty() ? glm::vec3{to_glm(world_transform())[0]}
                                       : to_glm(aims[0]->world_origin()) - to_glm(world_origin());
    launch(world_origin(), plain(way), {});
}

void Projectile::launch(Vec3 from, Vec3 direction, Vec3 push) {
    if (std::exchange(launched_, true)) {
        return;
    }
    const glm::vec3 aim = angles_along(to_glm(direction));
    unbind();
    set_origin(from);
    set_angles(plain(aim));
    set_hidden(false);
    velocity_ = plain(axes_of(aim) * to_glm(args().vector("velocity", {400, 0, 0})) + to_glm(push));
    flying_ = true;
    set_thinking(true);
    set_timer("fuse", args().number("fuse") > 0 ? seconds_in(*this, "fuse")
                                                : core::from_seconds(usual_fuse_seconds));
    sound_key(*this, "snd_fly", flight_channel);
}

void Projectile::think() {
    const float seconds = core::to_seconds(Level::tick);
    const glm::vec3 pull{0, 0, -args().number("gravity") * seconds};
    const glm::vec3 way = (to_glm(velocity_) + pull / 2.0F) * seconds;
    velocity_ = plain(to_glm(velocity_) + pull);
    if (const auto hit = level().stage().cast_ray(world_origin(), plain(way), glm::length(way))) {
        burst(hit->position, hit->normal);
    } else {
        glide(plain(to_glm(origin()) + way), plain(angles_along(to_glm(velocity_))));
    }
}

void Projectile::on_timer(std::string_view timer, Entity* /*activator*/) {
    if (timer == "fuse" && args().flag("detonate_on_fuse")) {
        burst(world_origin(), {0, 0, 1});
    } else {
        remove();
    }
}

void Projectile::burst(Vec3 place, Vec3 normal) {
    flying_ = false;
    set_thinking(false);
    cancel_timer("fuse");
    stop_sound(flight_channel);
    const glm::vec3 upright = angles_along(to_glm(normal)) + glm::vec3{90, 0, 0};
    set_origin(place);
    set_angles(plain(upright));
    set_model(std::string{args().text("model_detonate")});
    sound_key(*this, "snd_explode");
    set_timer("remove", core::from_seconds(args().number("remove_time", 1500) / 1000));

    std::string rotation;
    for (const float number : std::bit_cast<std::array<float, 9>>(axes_of(upright))) {
        rotation += fmt::format("{}{:.6f}", rotation.empty() ? "" : " ", number);
    }
    if (const std::string def{args().text("def_result", args().text("def_impact"))}; !def.empty()) {
        spawn_for(*this, def, to_glm(place), {{"rotation", rotation}});
    }
    trigger_targets(this);
}

void add_projectile(Classes& classes) {
    classes.add<Projectile>("idProjectile").on("launch", &Projectile::launch);
}

} // namespace diorama::stock
