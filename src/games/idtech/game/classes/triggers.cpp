#include "diorama/stock/triggers.hpp"

#include "collision/geometry.hpp"
#include "games/idtech/game/classes/stock.hpp"

namespace diorama::stock {

void Trigger::spawn() {
    const Box own = box().value_or(plain(core::Bounds{}));
    low_ = own.minimum;
    high_ = own.maximum;
    set_model({});
}

std::optional<Box> Trigger::volume() const {
    return low_.x <= high_.x ? std::optional<Box>{{low_, high_}} : std::nullopt;
}

void Trigger::fire(Entity* activator) {
    trigger_targets(args().flag("triggerWithSelf") ? this : activator);
    call_scripts(*this, "call");
    if (is_spent()) {
        set_timer("remove", Level::tick + Time{1}); // Its script gets it first.
    }
}

void Trigger::on_timer(std::string_view timer, Entity* activator) {
    return timer == "remove" ? remove() : fire(activator);
}

void Trigger::fire_after(Time delay, Entity* activator) {
    if (delay > Time{}) {
        set_timer("fire", delay, activator);
    } else {
        fire(activator);
    }
}

void MultiTrigger::spawn() {
    asleep_ = args().flag("triggerFirst");
    set_thinking(volume() && !args().flag("noTouch"));
}

void MultiTrigger::on_trigger(Entity* activator) {
    if (!std::exchange(asleep_, false)) {
        go_off(activator);
    }
}

void MultiTrigger::think() {
    if (asleep_ || !enabled() || !armed()) {
        return;
    }
    if (Entity* actor = toucher()) {
        signal_touch();
        go_off(actor);
    }
}

Entity* MultiTrigger::toucher() const {
    const core::Bounds inside =
        collision::transformed(to_glm(volume().value_or(Box{})), to_glm(world_transform()));
    const bool anyone = args().flag("anyTouch");
    Entity* player = level().player();
    if (anyone || args().flag("noClient")) {
        return level().find_actor(plain(inside), [&](const Entity& actor) {
            return !actor.hidden() && (anyone || &actor != player);
        });
    }
    const bool touches = player != nullptr && !player->hidden() && player->is_a("idActor") &&
                         collision::overlap(inside, to_glm(player->actor_box()));
    return touches ? player : nullptr;
}

bool MultiTrigger::armed() const {
    return !spent_ && level().time() >= rearms_;
}

void MultiTrigger::go_off(Entity* activator) {
    if (!armed()) {
        return;
    }
    const Time delay = core::from_seconds(args().number("delay") +
                                          args().number("random_delay") * (2 * random() - 1));
    spent_ = args().number("wait", 0.5F) < 0;
    rearms_ = level().time() + delay + std::max(wait_of(*this, 0.5F), Time{1});
    fire_after(delay, activator);
}

void TimerTrigger::on_timer(std::string_view /*timer*/, Entity* /*activator*/) {
    on_ = args().number("wait", 1) >= 0;
    if (on_) {
        set_timer("fire", wait_of(*this, 1));
    }
    fire(this);
}

void TimerTrigger::set_on(bool on) {
    on_ = on;
    if (on) {
        set_timer("fire", seconds_in(*this, "delay"));
    } else {
        cancel_timer("fire");
    }
}

void CountTrigger::on_trigger(Entity* activator) {
    const int goal = args().integer("count", 1);
    if (count_ >= goal) {
        return;
    }
    if (++count_ == goal) {
        count_ = args().flag("repeat") ? 0 : count_;
        fire_after(seconds_in(*this, "delay"), activator);
    }
}

void FadeTrigger::on_trigger(Entity* activator) {
    std::array<float, 4> color{0, 0, 0, 1};
    core::read_floats(args().text("fadeColor"), color);
    level().fade_to(std::bit_cast<Color>(color), seconds_in(*this, "fadeTime", 0.5F));
    fire_after(seconds_in(*this, "fadeTime", 0.5F), activator);
}

void add_triggers(Classes& classes) {
    classes.add<Trigger>("idTrigger")
        .on("enable", [](Trigger& trigger) { trigger.set_enabled(true); })
        .on("disable", [](Trigger& trigger) { trigger.set_enabled(false); });
    classes.add<MultiTrigger, Trigger>("idTrigger_Multi");
    classes.add<TimerTrigger, Trigger>("idTrigger_Timer")
        .on("enable", [](TimerTrigger& timer) { timer.set_on(true); })
        .on("disable", [](TimerTrigger& timer) { timer.set_on(false); });
    classes.add<CountTrigger, Trigger>("idTrigger_Count");
    classes.add<FadeTrigger, Trigger>("idTrigger_Fade");
}

} // namespace diorama::stock
