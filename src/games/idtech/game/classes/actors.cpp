// idActor, and the player, who only stands and looks.
#include "diorama/stock/actors.hpp"

#include "games/idtech/game/classes/stock.hpp"

namespace diorama::stock {

void ActorEntity::spawn() {
    set_solid(false);
    make_actor();
}

void add_actors(Classes& classes) {
    classes.add<ActorEntity, Gibbable>("idActor");
    classes.add<Player, ActorEntity>("idPlayer");
}

} // namespace diorama::stock
