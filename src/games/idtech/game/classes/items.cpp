#include "diorama/stock/items.hpp"

#include "games/idtech/game/classes/stock.hpp"

namespace diorama::stock {
namespace {

/// Lowers it until its model stands on what is below, unless it is held or has `nodrop`.
void drop_to_floor(Entity& entity) {
    constexpr float clearance = 1;
    const Stage& stage = entity.level().stage();
    const std::optional<Box> box = stage.bounds(entity.instance());
    if (!box || entity.master() != nullptr || entity.args().flag("nodrop")) {
        return;
    }
    const bool was_solid = entity.solid();
    entity.set_solid(false);
    // It rests on the highest of what is under its middle and its corners.
    std::optional<float> floor;
    const core::Bounds bounds = to_glm(*box);
    for (const glm::vec2 at :
         {glm::vec2{0.5F}, {0.1F, 0.1F}, {0.9F, 0.1F}, {0.1F, 0.9F}, {0.9F, 0.9F}}) {
        floor =
            std::max(floor, stage.floor_height(plain(
                                bounds.low + glm::vec3{glm::vec2{bounds.size()} * at, clearance})));
    }
    entity.set_solid(was_solid);
    if (floor && *floor < bounds.low.z) {
        entity.set_origin(plain(to_glm(entity.origin()) + glm::vec3{0, 0, *floor - bounds.low.z}));
    }
}

} // namespace

void Item::spawn() {
    set_solid(false);
    set_hidden(hidden() || args().flag("start_off"));
    set_thinking(args().flag("spin"));
}

void Item::start() {
    if (args().flag("dropToFloor")) {
        drop_to_floor(*this);
    }
    rest_ = origin();
}

void Item::think() {
    constexpr double turn_ms = 4096;
    const double now = core::to_milliseconds(level().time());
    const double rate = 0.005 + 0.00001 * static_cast<double>(id());
    const auto lift = static_cast<float>(4 + 4 * std::cos((now + 2000) * rate));
    glide({rest_.x, rest_.y, rest_.z + lift},
          Vec3{0, static_cast<float>(-360 * std::fmod(now, turn_ms) / turn_ms), 0});
}

void Moveable::start() {
    drop_to_floor(*this);
}

void MoveableItem::start() {
    drop_to_floor(*this);
    Item::start();
}

void Emitter::spawn() {
    if (args().flag("start_off")) {
        set_shader_parm(parm::stop_time, 0.001F);
    }
}

void Emitter::on_trigger(Entity* /*activator*/) {
    switch_to(shader_parm(parm::stop_time) != 0 || args().flag("cycleTrigger"));
}

void Emitter::switch_to(bool on) {
    set_shader_parm(parm::stop_time, on ? 0 : std::max(seconds_of(*this), 0.001F));
    if (on) {
        set_shader_parm(parm::time_offset, -seconds_of(*this));
    }
}

void Smoke::spawn() {
    if (const std::string name{args().text("smoke")}; !name.empty()) {
        set_model(core::lower_case(name).ends_with(".prt") ? name : name + ".prt");
    }
}

void add_items(Classes& classes) {
    classes.add<Item>("idItem");
    classes.add<MoveableItem, Item>("idMoveableItem");
    classes.add<Moveable>("idMoveable").on("isAtRest", [](Moveable&) { return true; });
    classes.add<Emitter, StaticEntity>("idFuncEmitter")
        .on("On", [](Emitter& self) { self.switch_to(true); })
        .on("Off", [](Emitter& self) { self.switch_to(false); });
    classes.add<Smoke, Emitter>("idFuncSmoke");
}

} // namespace diorama::stock
