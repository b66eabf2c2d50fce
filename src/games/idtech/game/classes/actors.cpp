// idActor, and the player, who only stands and looks.
#include "diorama/stock/actors.hpp"

#include "games/idtech/game/classes/stock.hpp"

#include <fmt/core.h>

namespace diorama::stock {

void ActorEntity::spawn() {
    set_solid(false);
    make_actor();
}

std::string Player::objective(float number, std::string_view part) const {
    const std::string key = fmt::format("obj{}_{}", whole(number), part);
    if (const Arg* own = args().find(key)) {
        return own->value;
    }
    for (const Entity* entity : level().entities()) {
        if (const Arg* first =
                entity->is_a("CTarget_AddObjectives") ? entity->args().find(key) : nullptr) {
            return first->value;
        }
    }
    return {};
}

void Player::set_objective(float number, std::string_view part, std::string value) {
    set_key(fmt::format("obj{}_{}", whole(number), part), std::move(value), by_script);
}

void Player::set_objective_state(float number, float state) {
    constexpr int complete = 1;
    constexpr int failed = 3;
    const std::string word = std::to_string(whole(state));
    if (objective(number, "state") == word) {
        return;
    }
    set_objective(number, "state", word);
    if (whole(state) == complete || whole(state) == failed) {
        const std::string end = whole(state) == complete ? "complete" : "failed";
        call_script(*this, objective(number, "script_" + end));
        if (Entity* target = level().find(objective(number, "target_" + end))) {
            target->trigger(this);
        }
    }
}

void add_actors(Classes& classes) {
    classes.add<ActorEntity, Gibbable>("idActor");
    classes.add<Player, ActorEntity>("idPlayer")
        .on("setObjectiveState", &Player::set_objective_state)
        .on("getObjectiveState",
            [](Player& self, float number) {
                return core::parse_number<float>(self.objective(number, "state")).value_or(0);
            })
        .on("setObjectiveVisible",
            [](Player& self, float number, bool is) {
                self.set_objective(number, "visible", is ? "1" : "0");
            })
        .on("getObjectiveVisible",
            [](Player& self, float number) { return self.objective(number, "visible") != "0"; })
        .on("setObjectiveText",
            [](Player& self, float number, const std::string& text) {
                self.set_objective(number, "desc", text);
            })
        .on("setObjectiveComp",
            [](Player& self, float number, float part, bool is) {
                self.set_objective(number, fmt::format("{}_state", whole(part)), is ? "1" : "0");
            })
        .on("getObjectiveComp",
            [](Player& self, float number, float part) {
                return self.objective(number, fmt::format("{}_state", whole(part))) == "1";
            })
        .on("getViewAngles", [](Player& self) { return self.angles(); })
        .on("setViewAngles", [](Player& self, Vec3 angles) { self.set_angles(angles); });
}

} // namespace diorama::stock
