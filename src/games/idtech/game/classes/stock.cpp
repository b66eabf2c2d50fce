#include "games/idtech/game/classes/stock.hpp"

#include "games/idtech/game/origin.hpp"
#include "games/idtech/script/machine.hpp"

namespace diorama {

Classes::Classes() {
    using namespace idtech;
    for (const auto add_family :
         {add_entity, add_fixtures, add_light, add_movers, add_doors, add_triggers, add_projectile,
          add_animated, add_actors, add_walker}) {
        add_family(*this);
    }
}

void idtech::call_scripts(Entity& entity, std::string_view prefix) {
    for (const auto& arg : entity.args().with_prefix(prefix)) {
        if (!arg->value.empty() && !entity.body().state->machine->start(arg->value, entity.id())) {
            entity.warn("script-function-unknown",
                        fmt::format("it calls \"{}\", which is in no script", arg->value));
        }
    }
}

Entity* idtech::spawn_for(Entity& entity, std::string_view def, glm::vec3 origin, Args args) {
    args.set("origin", fmt::format("{} {} {}", origin.x, origin.y, origin.z),
             "set by " + entity.name());
    const Result<EntityId> spawned = entity.level().spawn(def, std::move(args));
    if (!spawned) {
        entity.warn(spawned.error().code, spawned.error().message);
    }
    return spawned ? entity.level().find(*spawned) : nullptr;
}

core::Bounds idtech::box_of(const Entity& entity) {
    const EntityState& body = entity.body();
    const Args& args = body.args;
    if (body.state->map != nullptr && body.primitives < body.state->map->primitives.size()) {
        return idtech::bounds_of(body.state->map->map.entities[body.primitives]);
    }
    if (args.find("mins") != nullptr && args.find("maxs") != nullptr) {
        return {to_glm(args.vector("mins")), to_glm(args.vector("maxs"))};
    }
    const glm::vec3 size = to_glm(args.vector("size"));
    return args.find("size")
               ? core::Bounds{size * glm::vec3{-0.5F, -0.5F, 0}, size * glm::vec3{0.5F, 0.5F, 1}}
               : core::Bounds{};
}

glm::vec3 idtech::direction_of(float angle) {
    return angle == -1 || angle == -2 ? glm::vec3{0, 0, angle == -1 ? 1 : -1}
                                      : axes_of({0, angle, 0})[0];
}

} // namespace diorama
