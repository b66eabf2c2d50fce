#include "games/idtech/game/classes/stock.hpp"

#include <fmt/core.h>

namespace diorama {

Classes::Classes() {
    using namespace stock;
    for (const auto add_family : {add_entity, add_fixtures, add_light, add_movers, add_periodic,
                                  add_doors, add_frob_movers, add_items, add_triggers, add_targets,
                                  add_projectile, add_animated, add_actors, add_walker}) {
        add_family(*this);
    }
}

void stock::call_script(Entity& entity, const std::string& function,
                        std::span<const ScriptValue> more) {
    Level& level = entity.level();
    if (!function.empty() && !level.start_function(function, &entity, more) &&
        level.has_all_scripts()) {
        entity.warn("script-function-unknown",
                    fmt::format("it calls \"{}\", which is in no script", function));
    }
}

void stock::call_scripts(Entity& entity, std::string_view prefix) {
    for (const auto& arg : entity.args().with_prefix(prefix)) {
        call_script(entity, arg->value);
    }
}

Entity* stock::spawn_for(Entity& entity, std::string_view def, glm::vec3 origin, Args args) {
    args.set("origin", fmt::format("{} {} {}", origin.x, origin.y, origin.z),
             "set by " + entity.name());
    const Result<EntityId> spawned = entity.level().spawn(def, std::move(args));
    if (!spawned) {
        entity.warn(spawned.error().code, spawned.error().message);
    }
    return spawned ? entity.level().find(*spawned) : nullptr;
}

glm::vec3 stock::direction_of(float angle) {
    return angle == -1 || angle == -2 ? glm::vec3{0, 0, angle == -1 ? 1 : -1}
                                      : axes_of({0, angle, 0})[0];
}

} // namespace diorama
