// What scripts can ask of any entity.
#include "games/idtech/game/classes/stock.hpp"

#include <fmt/core.h>

namespace diorama::stock {
namespace {

using Text = std::string_view;

constexpr int color_parms = 4;

int whole(float number) {
    return static_cast<int>(core::clamp_finite(number, -1e6F, 1e6F));
}

void bind(Entity& self, Entity& master, Text socket, bool turns) {
    if (const Result<> bound = self.bind(master, socket, turns); !bound) {
        self.warn(bound.error().code, bound.error().message);
    }
}

void set_name(Entity& self, const std::string& name) {
    if (!self.rename(name)) {
        self.warn("name-taken", "it cannot be called \"" + name + "\"");
    }
}

void set_shader_parm(Entity& self, float parm, float value) {
    if (const int index = whole(parm); index >= 0 && index < color_parms) {
        glm::vec4 color = to_glm(self.color());
        color[index] = value;
        self.set_color(plain(color));
    } else {
        self.set_key("shaderParm" + std::to_string(index), fmt::format("{:f}", value),
                     "set by a script");
    }
}

float shader_parm(Entity& self, float parm) {
    const int index = whole(parm);
    return index >= 0 && index < color_parms
               ? to_glm(self.color())[index]
               : self.args().number("shaderParm" + std::to_string(index));
}

Entity* target_at(Entity& self, float place) {
    const std::vector<Entity*> targets = self.targets();
    const auto index = static_cast<std::size_t>(whole(place));
    return index < targets.size() ? targets[index] : nullptr;
}

float distance_to(Entity& self, Vec3 point) {
    return glm::distance(to_glm(self.world_origin()), to_glm(point));
}

/// The games answer with the sound's length, which only a mixer knows here.
float start_sound(Entity& self, Text sound, float channel) {
    self.play_sound(sound, whole(channel));
    return 0;
}

void add_key_events(ClassEvents<Entity> events) {
    events
        .on("setKey", [](Entity& self, const std::string& key,
                         const std::string& value) { self.set_key(key, value, "set by a script"); })
        .on("getKey", [](Entity& self, Text key) { return self.args().text(key); })
        .on("getFloatKey", [](Entity& self, Text key) { return self.args().number(key); })
        .on("getIntKey",
            [](Entity& self, Text key) { return static_cast<float>(self.args().integer(key)); })
        .on("getVectorKey", [](Entity& self, Text key) { return self.args().vector(key); })
        .on("getEntityKey",
            [](Entity& self, Text key) { return self.level().find(self.args().text(key)); });
}

void add_place_events(ClassEvents<Entity> events) {
    events.on("getOrigin", &Entity::origin)
        .on("setOrigin", &Entity::set_origin)
        .on("getWorldOrigin", &Entity::world_origin)
        .on("setWorldOrigin", &Entity::set_world_origin)
        .on("getAngles", &Entity::angles)
        .on("setAngles", &Entity::set_angles)
        .on("distanceToPoint", distance_to)
        .on("distanceTo",
            [](Entity& self, Entity& other) { return distance_to(self, other.world_origin()); })
        .on("bind", [](Entity& self, Entity& master) { bind(self, master, {}, true); })
        .on("bindPosition", [](Entity& self, Entity& master) { bind(self, master, {}, false); })
        .on("bindToJoint", bind)
        .on("unbind", &Entity::unbind);
}

void add_look_events(ClassEvents<Entity> events) {
    events.on("hide", [](Entity& self) { self.set_hidden(true); })
        .on("show", [](Entity& self) { self.set_hidden(false); })
        .on("isHidden", &Entity::hidden)
        .on("setModel", &Entity::set_model)
        .on("setSkin", &Entity::set_skin)
        .on("setColor", [](Entity& self, float red, float green,
                           float blue) { self.set_color({red, green, blue, self.color().a}); })
        .on("getColor", [](Entity& self) { return plain(glm::vec3{to_glm(self.color())}); })
        .on("setShaderParm", set_shader_parm)
        .on("getShaderParm", shader_parm)
        .on("startSoundShader", start_sound)
        .on("startSound",
            [](Entity& self, Text key, float channel, float /*net_sync*/) {
                return start_sound(self, self.args().text(key), channel);
            })
        .on("stopSound", [](Entity& self, float channel, float /*net_sync*/) {
            self.stop_sound(whole(channel));
        });
}

} // namespace

void add_entity(Classes& classes) {
    ClassEvents<Entity> events = classes.add<Entity>("idEntity");
    events.on("remove", &Entity::remove)
        .on("getName", &Entity::name)
        .on("setName", set_name)
        .on("activate", &Entity::trigger)
        .on("activateTargets", &Entity::trigger_targets)
        .on("numTargets", [](Entity& self) { return static_cast<float>(self.targets().size()); })
        .on("getTarget", target_at);
    add_key_events(events);
    add_place_events(events);
    add_look_events(events);
}

} // namespace diorama::stock
