#include "diorama/stock/fixtures.hpp"

#include "games/idtech/game/classes/stock.hpp"

namespace diorama::stock {
namespace {

constexpr float eye_height = 68;
constexpr float near_clip = 3;

/// What a camera keeps in the middle of its picture, if anything.
const Entity* subject_of(const Entity& camera) {
    if (const Entity* named = camera.level().find(camera.args().text("cameraTarget"))) {
        return named == &camera ? nullptr : named;
    }
    for (const Entity* target : camera.targets()) {
        if (target->class_name() == "idTarget") {
            return target;
        }
    }
    return nullptr;
}

} // namespace

void Worldspawn::spawn() {
    set_origin({});
    set_angles({});
    level().set_gravity(args().number("gravity", level().gravity()));
    level().start_function("main");
    call_scripts(*this, "call");
    set_timer("targets", {});
}

void Worldspawn::on_timer(std::string_view /*timer*/, Entity* /*activator*/) {
    trigger_targets(this);
}

void StaticEntity::spawn() {
    // Its particles are flowing already, and are out of step with those of others.
    if (core::lower_case(args().text("model")).ends_with(".prt")) {
        set_shader_parm(parm::time_offset, std::floor(random() * 32767));
    }
}

void StaticEntity::on_trigger(Entity* /*activator*/) {
    const float active = shader_parm(parm::mode) == 0 ? 1 : 0;
    set_shader_parm(parm::time_offset, -seconds_of(*this));
    set_shader_parm(parm::diversity, active);
    set_shader_parm(parm::mode, active);
    if (args().find("hide") != nullptr) {
        set_hidden(!hidden());
    }
}

void Speaker::on_trigger(Entity* /*activator*/) {
    if (repeating_ || is_sound_looping(speaker_channel)) {
        switch_off();
    } else {
        switch_on();
    }
}

void Speaker::switch_on() {
    sound_key(*this, "s_shader", speaker_channel);
    set_repeating(repeats());
}

void Speaker::switch_off() {
    stop_sound(speaker_channel);
    set_repeating(false);
}

void Speaker::set_repeating(bool repeating) {
    repeating_ = repeating;
    if (repeating) {
        set_timer("play", wait_of(*this, 0));
    } else {
        cancel_timer("play");
    }
}

void CameraView::on_trigger(Entity* /*activator*/) {
    if (args().flag("trigger")) {
        level().set_active_camera(level().active_camera() == this ? nullptr : this);
    }
}

Camera view_from(const Entity& entity) {
    constexpr float looks_ahead = 256;
    const bool is_camera = entity.is_a("idCamera");
    const glm::mat4 frame = to_glm(entity.shown_transform());
    const glm::vec3 eye = glm::vec3{frame[3]} + glm::vec3{0, 0, is_camera ? 0 : eye_height};
    // The games give the angle across a picture of 4 by 3.
    const float across = core::clamp_finite(entity.args().number("fov", 90), 1.0F, 179.0F);
    Camera camera{.eye = plain(eye),
                  .target = plain(eye + glm::vec3{frame[0]} * looks_ahead),
                  .up = plain(glm::vec3{frame[2]}),
                  .fov_degrees =
                      2 * std::atan(0.75F * std::tan(across / 2 * core::radians_per_degree)) /
                      core::radians_per_degree,
                  .near_clip = near_clip};
    if (const Entity* subject = is_camera ? subject_of(entity) : nullptr) {
        camera.target = plain(glm::vec3{to_glm(subject->shown_transform())[3]});
        camera.up = {0, 0, 1};
    }
    return camera;
}

void add_fixtures(Classes& classes) {
    classes.add<Worldspawn>("idWorldspawn");
    classes.add<StaticEntity>("idStaticEntity");
    classes.add<Speaker>("idSound").on("On", &Speaker::switch_on).on("Off", &Speaker::switch_off);
    classes.add<CameraBase>("idCamera");
    classes.add<CameraView, CameraBase>("idCameraView");
    classes.add<PlayerStart>("idPlayerStart");
    classes.add<PathCorner>("idPathCorner");
    classes.add<SplinePath>("idSplinePath");
    classes.add<PortalSky>("idPortalSky");
    classes.add<LocationSeparator>("idLocationSeparatorEntity");
    classes.add<Location>("idLocationEntity");
}

} // namespace diorama::stock
