// idActor, and the player, who only stands and looks.
#include "games/idtech/game/classes/figures.hpp"

namespace diorama::idtech {
namespace {

class Player : public ActorEntity {};

} // namespace

core::Bounds room_taken_by(const Entity& actor) {
    const core::Bounds own = box_of(actor);
    const core::Bounds box = own.empty() ? core::Bounds{{-16, -16, 0}, {16, 16, 68}} : own;
    const glm::vec3 feet = to_glm(actor.world_origin());
    return {feet + box.low, feet + box.high};
}

void ActorEntity::spawn() {
    set_solid(false);
    body().state->actors.add(*this);
}

void add_actors(Classes& classes) {
    classes.add<ActorEntity, Gibbable>("idActor");
    classes.add<Player, ActorEntity>("idPlayer");
}

} // namespace diorama::idtech
