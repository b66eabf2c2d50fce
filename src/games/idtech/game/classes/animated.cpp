// Entities that play sequences.
#include "diorama/stock/actors.hpp"

#include "games/idtech/game/classes/stock.hpp"

#include <fmt/core.h>

namespace diorama::stock {

void Animated::spawn() {
    set_solid(args().flag("solid"));
    if (!args().text("start_anim").empty()) {
        perform(args().text("start_anim"), true);
    }
    if (args().number("wait", -1) >= 0) {
        set_timer("next", seconds_in(*this, "wait"));
    }
}

void Animated::on_trigger(Entity* activator) {
    const int count = args().integer("num_anims");
    if (count > 0 && played_ >= count) {
        finish(activator);
        return;
    }
    played_ = std::clamp(played_, 0, INT32_MAX - 1) + 1;
    const std::string_view sequence =
        args().text(count > 0 ? fmt::format("anim{}", played_) : "anim");
    const int cycles = count > 0 ? 1 : args().integer("cycle", 1);
    const bool endless = cycles < 0 || (played_ == count && args().flag("loop_last_anim"));
    set_hidden(false);
    const Time pass = perform(sequence, endless || cycles > 1).value_or(Time{});
    cancel_timer("next");
    cancel_timer("done");
    if (!endless) {
        set_timer("done", core::from_seconds(core::to_milliseconds(pass) / 1000 * cycles),
                  activator);
    }
}

void Animated::on_timer(std::string_view timer, Entity* activator) {
    if (timer != "next" && played_ >= args().integer("num_anims")) {
        finish(activator);
    } else if (timer == "next" || args().flag("auto_advance")) {
        on_trigger(activator);
    }
}

void Animated::finish(Entity* activator) {
    const bool cycled = is_looping() && args().integer("num_anims") == 0;
    if (cycled) {
        idle();
    }
    played_ = 0;
    trigger_targets(activator);
    if (args().flag("remove")) {
        remove();
    }
}

bool AnimatedEntity::busy() const {
    return level().time() < ends_;
}

void AnimatedEntity::spawn() {
    idle();
}

std::optional<Time> AnimatedEntity::perform(std::string_view sequence, bool loop) {
    const std::optional<Time> pass = play(sequence, loop);
    if (pass) {
        ends_ = level().time() + (loop ? Time{} : *pass);
    } else if (instance() != InstanceId::none && !sequence.empty()) {
        warn("no-such-sequence", fmt::format("its model has no sequence \"{}\"", sequence));
    }
    return pass;
}

void AnimatedEntity::keep_playing(std::initializer_list<std::string_view> sequences, double speed) {
    for (const std::string_view sequence : sequences) {
        if (has_sequence(sequence)) {
            if (!is_looping(sequence, speed)) {
                play(sequence, true, speed);
            }
            ends_ = {};
            return;
        }
    }
}

void ArticulatedFigure::start() {
    constexpr float headroom = 18;
    const Vec3 place = world_origin();
    if (const auto floor =
            drops_ && master() == nullptr
                ? level().stage().floor_height({place.x, place.y, place.z + headroom})
                : std::nullopt) {
        set_origin({place.x, place.y, *floor});
    }
}

void Gibbable::gib(std::string_view /*damage*/) {
    if (!std::exchange(gibs_, false)) {
        return;
    }
    sound_key(*this, "snd_gibbed");
    for (const auto& drop : args().with_prefix("def_dropGibItem")) {
        spawn_for(*this, drop->value, to_glm(world_origin()));
    }
    remove();
}

void add_animated(Classes& classes) {
    using Self = AnimatedEntity;
    using Text = std::string_view;
    // A model plays one sequence at a time, so channels and blend times are passed over.
    classes.add<Self>("idAnimatedEntity")
        .on("playAnim",
            [](Self& self, float, Text name) { return self.perform(name, false).has_value(); })
        .on("playCycle", [](Self& self, float, Text name) { self.perform(name, true); })
        .on("animDone", [](Self& self, float, float) { return !self.Self::busy(); })
        .on("hasAnim", [](Self& self, float, Text name) { return self.has_sequence(name); })
        .on("animLength", [](Self& self, float, Text name) {
            return core::to_seconds(self.sequence_length(name));
        });
    classes.add<Attachment, Self>("idAFAttachment");
    classes.add<ArticulatedFigure, Self>("idAFEntity_Base");
    classes.add<Gibbable, ArticulatedFigure>("idAFEntity_Gibbable").on("gib", &Gibbable::gib);
    classes.add<Animated, Gibbable>("idAnimated");
}

} // namespace diorama::stock
