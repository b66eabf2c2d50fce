// What the stock classes share. They see only the public Entity and Level, as a host's class does.
#pragma once

#include "diorama/level.hpp"
#include "games/idtech/game/angles.hpp"

#include <utility>

namespace diorama::stock {

using core::plain;
using core::to_glm;
using idtech::angles_along;
using idtech::axes_in;
using idtech::axes_of;
using idtech::frame_of;

void add_entity(Classes& classes);
void add_fixtures(Classes& classes);
void add_light(Classes& classes);
void add_movers(Classes& classes);
void add_periodic(Classes& classes);
void add_frob_movers(Classes& classes);
void add_items(Classes& classes);
void add_targets(Classes& classes);
void add_doors(Classes& classes);
void add_triggers(Classes& classes);
void add_projectile(Classes& classes);
void add_animated(Classes& classes);
void add_actors(Classes& classes);
void add_walker(Classes& classes);

/// Through a camera, or the eyes of any other entity.
Camera view_from(const Entity& entity);

/// A key in seconds.
inline Time seconds_in(const Entity& entity, std::string_view key, float fallback = 0) {
    return core::from_seconds(entity.args().number(key, fallback));
}

/// `wait`, give or take `random`.
inline Time wait_of(Entity& entity, float usual_wait) {
    const Args& args = entity.args();
    return core::from_seconds(args.number("wait", usual_wait) +
                              args.number("random") * (2 * entity.random() - 1));
}

/// Plays the sound that a key names, if any.
inline void sound_key(Entity& entity, std::string_view key, int channel = 0) {
    entity.play_sound(entity.args().text(key), channel);
}

/// The origin of a key that an event sets.
constexpr const char* by_script = "set by a script";

/// A script's number as an index or a channel.
inline int whole(float number) {
    return static_cast<int>(core::clamp_finite(number, -1e6F, 1e6F));
}

/// The numbers of `Entity::shader_parm` that the games give a meaning.
namespace parm {
constexpr int time_offset = 4;
constexpr int diversity = 5;
constexpr int mode = 7;
constexpr int stop_time = 8;
} // namespace parm

inline float seconds_of(const Entity& entity) {
    return core::to_seconds(entity.level().time());
}

/// Queues a script function, and warns when there is none such.
void call_script(Entity& entity, const std::string& function,
                 std::span<const ScriptValue> more = {});
/// Queues the script functions that the keys with this prefix name.
void call_scripts(Entity& entity, std::string_view prefix);

/// Puts out its light and flame, and those of all that is bound to it.
void extinguish(Entity& entity);
/// Spawns a def for an entity, at a place. A failure warns, and gives null.
Entity* spawn_for(Entity& entity, std::string_view def, glm::vec3 origin, Args args = {});

/// A yaw, or -1 for up and -2 for down.
glm::vec3 direction_of(float angle);

} // namespace diorama::stock
