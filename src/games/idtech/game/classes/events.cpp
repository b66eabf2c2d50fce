// What scripts can ask of any entity.
#include "games/idtech/game/classes/stock.hpp"

#include <fmt/core.h>

namespace diorama::stock {
namespace {

using Text = std::string_view;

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

Entity* one_of(const std::vector<Entity*>& entities, float place) {
    const auto index = static_cast<std::size_t>(whole(place));
    return index < entities.size() ? entities[index] : nullptr;
}

Entity* random_target(Entity& self, Text ignored) {
    std::vector<Entity*> targets = self.targets();
    if (targets.size() > 1) {
        std::erase_if(targets, [&](const Entity* one) { return one->name() == ignored; });
    }
    return one_of(targets, self.random() * static_cast<float>(targets.size()));
}

std::string next_key(Entity& self, Text prefix, Text last) {
    const Args::List keys = self.args().with_prefix(prefix);
    auto next = keys.begin();
    if (!last.empty()) {
        next = std::ranges::find_if(
            keys, [&](const auto& one) { return core::equal_ignoring_case(one->key, last); });
        next += next == keys.end() ? 0 : 1;
    }
    return next == keys.end() ? "" : (*next)->key;
}

void restore_position(Entity& self) {
    const glm::mat4 frame = idtech::frame_in(self.args());
    self.set_origin(plain(glm::vec3{frame[3]}));
    self.set_angles(plain(idtech::angles_of(frame)));
}

/// In its own space. An entity with no box of its own has that of its model, as it stands now.
core::Bounds bounds_of(const Entity& self) {
    if (const std::optional<Box> own = self.box()) {
        return to_glm(*own);
    }
    const std::optional<Box> shown = self.level().stage().bounds(self.instance());
    const glm::vec3 origin = to_glm(self.world_origin());
    return shown ? core::Bounds{to_glm(shown->minimum) - origin, to_glm(shown->maximum) - origin}
                 : core::Bounds{glm::vec3{0}, glm::vec3{0}};
}

/// What a player's use of it does, as far as that needs no player.
bool frob(Entity& self) {
    if (!self.args().flag("frobable")) {
        return false;
    }
    const std::string script{self.args().text("frob_action_script")};
    if (!self.level().start_function(script, &self) && self.is_a("CBinaryFrobMover")) {
        self.trigger(self.level().player());
    }
    return true;
}

float distance_to(Entity& self, Vec3 point) {
    return glm::distance(to_glm(self.world_origin()), to_glm(point));
}

float start_sound(Entity& self, Text sound, float channel) {
    return self.play_sound(sound, whole(channel))
               ? core::to_seconds(self.sound_left(whole(channel)))
               : 0;
}

void add_key_events(ClassEvents<Entity> events) {
    events
        .on("setKey", [](Entity& self, const std::string& key,
                         const std::string& value) { self.set_key(key, value, by_script); })
        .on("removeKey",
            [](Entity& self, const std::string& key) { self.set_key(key, "", by_script); })
        .on("getNextKey", next_key)
        .on("getBoolKey", [](Entity& self, Text key) { return self.args().flag(key); })
        .on("isFrobable", [](Entity& self) { return self.args().flag("frobable"); })
        .on("setFrobable",
            [](Entity& self, bool is) { self.set_key("frobable", is ? "1" : "0", by_script); })
        .on("getHealth", [](Entity& self) { return self.args().number("health"); })
        .on("setHealth",
            [](Entity& self, float health) {
                self.set_key("health", fmt::format("{}", health), by_script);
            })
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
        .on("unbind", &Entity::unbind)
        .on("getBindMaster", &Entity::master)
        .on("numBindChildren", [](Entity& self) { return static_cast<float>(self.bound().size()); })
        .on("getBindChild", [](Entity& self, float place) { return one_of(self.bound(), place); })
        .on("removeBinds",
            [](Entity& self) { std::ranges::for_each(self.bound(), &Entity::remove); })
        .on("restorePosition", restore_position)
        .on("teleportTo",
            [](Entity& self, Entity& place) {
                self.set_world_origin(place.world_origin());
                self.set_angles(place.angles());
            })
        .on("getMins", [](Entity& self) { return plain(bounds_of(self).low); })
        .on("getMaxs", [](Entity& self) { return plain(bounds_of(self).high); })
        .on("getSize", [](Entity& self) { return plain(bounds_of(self).size()); })
        .on("setSolid", &Entity::set_solid)
        .on("becomeSolid", [](Entity& self) { self.set_solid(true); })
        .on("becomeNonSolid", [](Entity& self) { self.set_solid(false); });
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
        .on("setColorVec",
            [](Entity& self, Vec3 color) {
                self.set_color({color.x, color.y, color.z, self.color().a});
            })
        .on("setShaderParms", [](Entity& self, float red, float green, float blue,
                                 float alpha) { self.set_color({red, green, blue, alpha}); })
        .on("setShaderParm",
            [](Entity& self, float parm, float value) { self.set_shader_parm(whole(parm), value); })
        .on("getShaderParm", [](Entity& self, float parm) { return self.shader_parm(whole(parm)); })
        .on("noShadows", [](Entity& self, bool none) { self.set_shadows(!none); })
        .on("extinguishLights", extinguish)
        .on("fadeSound",
            [](Entity& self, float channel, float decibels, float seconds) {
                self.fade_sound(whole(channel), decibels, core::from_seconds(seconds));
            })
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
        .on("getTarget", [](Entity& self, float place) { return one_of(self.targets(), place); })
        .on("randomTarget", random_target)
        .on("addTarget", [](Entity& self, Entity& target) { self.add_target(target); })
        .on("isType", &Entity::is_a)
        .on("isLight", [](Entity& self) { return self.is_a("idLight"); })
        .on("frob", frob)
        .on("hasFunction",
            [](Entity& self, Text name) { return !self.script_method(name).empty(); })
        .on("callFunction",
            [](Entity& self, Text name) { call_script(self, self.script_method(name)); })
        .on("callGlobalFunction", [](Entity& self, const std::string& name, Entity* argument) {
            self.level().start_function(name, argument);
        });
    add_key_events(events);
    add_place_events(events);
    add_look_events(events);
}

} // namespace diorama::stock
