#include "diorama/stock/light.hpp"

#include "games/idtech/game/classes/stock.hpp"

#include <glm/matrix.hpp>

namespace diorama::stock {
namespace {

constexpr float usual_radius = 300;

std::pair<LightKind, glm::mat3> shape_in(const Args& keys, Vec3 radius) {
    if (keys.find("light_target") && keys.find("light_up") && keys.find("light_right")) {
        return {LightKind::projected,
                {to_glm(keys.vector("light_target")), -to_glm(keys.vector("light_right")),
                 to_glm(keys.vector("light_up"))}};
    }
    if (keys.flag("parallel")) {
        return {
            LightKind::parallel,
            axes_of(angles_along(core::unit_or(to_glm(keys.vector("light_center")), {0, 0, 1})))};
    }
    const bool ambient =
        core::lower_case(keys.text("texture")).find("ambient") != std::string::npos;
    return {ambient ? LightKind::ambient : LightKind::point,
            {radius.x, 0, 0, 0, radius.y, 0, 0, 0, radius.z}};
}

} // namespace

void LightEntity::spawn() {
    radius_ = args().vector("light_radius", plain(glm::vec3{args().number("light", usual_radius)}));
    if (args().find("light_origin") != nullptr || args().find("light_rotation") != nullptr) {
        // These two are in the world, so that a lamp's model can turn without its light.
        const glm::mat4 own = to_glm(world_transform());
        const Arg* rotation = args().find("light_rotation");
        offset_ = plain(glm::inverse(own) *
                        frame_of(rotation ? axes_in(rotation->value) : glm::mat3{own},
                                 to_glm(args().vector("light_origin", world_origin()))));
    }
    if (args().find("texture") != nullptr) {
        level().note_ignored("the textures of lights");
    }
    from_ = to_ = args().flag("start_off") ? 0 : 1;
    shine();
}

void LightEntity::restore(const FieldReader& in) {
    fields(*this, in);
    shine();
}

void LightEntity::think() {
    set_light_level(share());
    set_thinking(busy());
}

void LightEntity::on_trigger(Entity* /*activator*/) {
    fade(to_ > 0 ? 0 : 1, 0);
}

bool LightEntity::busy() const {
    return level().time() < began_ + length_;
}

void LightEntity::fade(float to, float seconds) {
    from_ = share();
    to_ = to;
    began_ = level().time();
    length_ = core::from_seconds(seconds);
    think();
}

void LightEntity::set_radius(Vec3 radius) {
    radius_ = radius;
    shine();
}

float LightEntity::share() const {
    return busy() ? glm::mix(from_, to_,
                             core::to_seconds(level().time() - began_) / core::to_seconds(length_))
                  : to_;
}

void LightEntity::shine() {
    const auto [kind, axes] = shape_in(args(), radius_);
    set_light_level(share());
    set_light(kind, plain(to_glm(offset_) * glm::mat4{axes}));
}

void add_light(Classes& classes) {
    classes.add<LightEntity>("idLight")
        .on("On", [](LightEntity& light) { light.fade(1, 0); })
        .on("Off", [](LightEntity& light) { light.fade(0, 0); })
        .on("fadeInLight", [](LightEntity& light, float seconds) { light.fade(1, seconds); })
        .on("fadeOutLight", [](LightEntity& light, float seconds) { light.fade(0, seconds); })
        .on("setRadius",
            [](LightEntity& light, float radius) { light.set_radius({radius, radius, radius}); })
        .on("setRadiusXYZ",
            [](LightEntity& light, float x, float y, float z) { light.set_radius({x, y, z}); });
}

} // namespace diorama::stock
