// The classes that stand still: the world, static models, speakers, cameras and markers.
#include "games/idtech/game/classes/stock.hpp"
#include "games/idtech/script/machine.hpp"

namespace diorama::idtech {
namespace {

constexpr float eye_height = 68;
constexpr float near_clip = 3;

class Worldspawn : public Entity {
public:
    void spawn() {
        set_origin({});
        set_angles({});
        body().state->gravity = args().number("gravity", body().state->gravity);
        body().state->machine->start("main");
        call_scripts(*this, "call");
        set_timer("targets", {});
    }

    void on_timer(std::string_view /*timer*/, Entity* /*activator*/) override {
        trigger_targets(this);
    }
};

class StaticEntity : public Entity {
public:
    void on_trigger(Entity* /*activator*/) override {
        if (args().find("hide") != nullptr) {
            set_hidden(!hidden());
        }
    }
};

/// With a `wait` it plays again and again; a trigger switches that, or a loop, on and off.
class Speaker : public Entity {
public:
    void spawn() { set_repeating(repeats() && !args().flag("s_waitfortrigger")); }
    void save(FieldWriter& out) const { out("repeating", repeating_); }
    void restore(const FieldReader& in) { in("repeating", repeating_); }

    void on_trigger(Entity* /*activator*/) override {
        if (repeating_ || body().loops.contains(speaker_channel)) {
            switch_off();
        } else {
            switch_on();
        }
    }

    void on_timer(std::string_view /*timer*/, Entity* /*activator*/) override { switch_on(); }

    void switch_on() {
        sound_key(*this, "s_shader", speaker_channel);
        set_repeating(repeats());
    }

    void switch_off() {
        stop_sound(speaker_channel);
        set_repeating(false);
    }

private:
    bool repeats() const { return args().number("wait") > 0; }

    void set_repeating(bool repeating) {
        repeating_ = repeating;
        if (repeating) {
            set_timer("play", wait_of(*this, 0));
        } else {
            cancel_timer("play");
        }
    }

    bool repeating_ = false;
};

class CameraBase : public Entity {};

class CameraView : public CameraBase {
public:
    void on_trigger(Entity* /*activator*/) override {
        if (EntityId& current = body().state->camera; args().flag("trigger")) {
            current = current == id() ? EntityId::none : id();
        }
    }
};

class PlayerStart : public Entity {};
class PathCorner : public Entity {};
class Location : public Entity {};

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

Camera view_from(const Entity& entity) {
    constexpr float looks_ahead = 256;
    const bool is_camera = entity.body().is_a("idCamera");
    const glm::mat4 frame = entity.body().shown();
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
        camera.target = plain(glm::vec3{subject->body().shown()[3]});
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
    classes.add<Location>("idLocationEntity");
}

} // namespace diorama::idtech
