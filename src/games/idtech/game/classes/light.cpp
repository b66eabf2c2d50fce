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
    const bool ambient =
        core::lower_case(keys.text("texture")).find("ambient") != std::string::npos;
    return {keys.flag("parallel") ? LightKind::parallel
            : ambient             ? LightKind::ambient
                                  : LightKind::point,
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
    if (args().find("shaderParm4") == nullptr) {
        set_shader_parm(parm::time_offset, -seconds_of(*this));
    }
    from_ = to_ = args().flag("start_off") ? 0 : 1;
    shine();
}

void LightEntity::start() {
    if (args().flag("extinguished") ||
        (master() != nullptr && master()->args().flag("extinguished"))) {
        extinguish(*this);
    } else if (instance() == InstanceId::none && !args().text("model_lit").empty()) {
        set_model(args().text("model_lit"));
    }
}

void LightEntity::restore(const FieldReader& in) {
    fields(*this, in);
    shine();
}

void LightEntity::think() {
    set_light_level(share());
    if (tint_.active) {
        const Vec3 tint = tint_.at(level().time());
        set_color({tint.x, tint.y, tint.z, color().a});
        tint_.active = !tint_.over(level().time());
    }
    set_thinking(busy() || tint_.active);
}

void LightEntity::on_trigger(Entity* /*activator*/) {
    switch_to(to_ == 0);
}

void LightEntity::switch_to(bool on) {
    fade(on ? 1 : 0, 0);
    if (on) {
        set_shader_parm(parm::time_offset, -seconds_of(*this));
    }
    // A flame of The Dark Mod.
    if (!args().text("model_lit").empty()) {
        set_model(args().text(on ? "model_lit" : "model_extinguished"));
    }
}

void LightEntity::fade_color(Vec3 to, float seconds) {
    tint_ = travel(plain(glm::vec3{to_glm(color())}), to, level().time(), seconds, 0, 0);
    think();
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
    const auto within = [&, shape = axes](const char* key, Vec3 usual) {
        const glm::vec3 place = glm::inverse(shape) * to_glm(args().vector(key));
        return args().find(key) != nullptr && core::is_finite(place) && place != glm::vec3{0}
                   ? plain(place)
                   : usual;
    };
    set_light(kind, plain(to_glm(offset_) * glm::mat4{axes}),
              {std::string{args().text("texture")},
               within("light_center", {0, 0, kind == LightKind::parallel ? 1.0F : 0.0F}),
               within("light_start", {}), within("light_end", {1, 0, 0}),
               !args().flag("noshadows")});
}

void extinguish(Entity& entity) {
    if (auto* light = dynamic_cast<LightEntity*>(&entity)) {
        light->switch_to(false);
    }
    if (!entity.args().text("skin_unlit").empty()) {
        entity.set_skin(entity.args().text("skin_unlit"));
    }
    std::ranges::for_each(entity.bound(), [](Entity* child) { extinguish(*child); });
}

void add_light(Classes& classes) {
    classes.add<LightEntity>("idLight")
        .on("On", [](LightEntity& light) { light.switch_to(true); })
        .on("Off", [](LightEntity& light) { light.switch_to(false); })
        .on("fadeToLight", &LightEntity::fade_color)
        .on("getLightLevel", &LightEntity::share)
        .on("getLightOrigin", [](LightEntity& light) { return light.world_origin(); })
        .on("getRadius", &LightEntity::radius)
        .on("getShader", [](LightEntity& light) { return light.args().text("texture"); })
        .on("setShader",
            [](LightEntity& light, const std::string& material) {
                light.set_key("texture", material, by_script);
                light.shine();
            })
        .on("getLightParm",
            [](LightEntity& light, float parm) { return light.shader_parm(whole(parm)); })
        .on("setLightParm", [](LightEntity& light, float parm,
                               float value) { light.set_shader_parm(whole(parm), value); })
        .on("setLightParms", [](LightEntity& light, float red, float green, float blue,
                                float alpha) { light.set_color({red, green, blue, alpha}); })
        .on("fadeInLight", [](LightEntity& light, float seconds) { light.fade(1, seconds); })
        .on("fadeOutLight", [](LightEntity& light, float seconds) { light.fade(0, seconds); })
        .on("setRadius",
            [](LightEntity& light, float radius) { light.set_radius({radius, radius, radius}); })
        .on("setRadiusXYZ",
            [](LightEntity& light, float x, float y, float z) { light.set_radius({x, y, z}); });
}

} // namespace diorama::stock
