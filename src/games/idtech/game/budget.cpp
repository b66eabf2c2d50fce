#include "games/idtech/game/budget.hpp"

#include "games/idtech/game/level_state.hpp"
#include "games/idtech/script/machine.hpp"

#include <fmt/core.h>

namespace diorama::idtech {
namespace {

constexpr std::size_t bytes_for_each_allowed_entity = 12 << 10;

/// What each of these takes besides its text, with the tables that list it.
constexpr std::size_t entity_bytes = 2048;
constexpr std::size_t key_bytes = 288;
constexpr std::size_t loop_bytes = 512;
constexpr std::size_t name_bytes = 2048;

std::size_t bytes_of(const Arg* arg) {
    // A key that a def gives too keeps a copy of what it hides.
    return arg ? key_bytes + arg->key.size() + arg->value.size() + arg->origin.size() +
                     bytes_of(arg->hidden.get())
               : 0;
}

} // namespace

Budget::Budget(const Limits& limits, core::Warnings& warnings)
    : limit_{std::clamp(limits.entities, Limits{}.entities,
                        SIZE_MAX / 2 / bytes_for_each_allowed_entity) *
             bytes_for_each_allowed_entity},
      warnings_{warnings} {}

void Budget::start() {
    held_at_start_ = held_;
}

bool Budget::has_room() {
    if (!held_at_start_ || held_ <= *held_at_start_ + limit_) {
        return true;
    }
    if (refusals_++ == 0) {
        warnings_.add(core::as_warning(refusal()));
    }
    return false;
}

Diagnostic Budget::refusal() const {
    return core::error(
        "over-limit", {},
        fmt::format("what was added to the level in play is over the limit of {} MiB",
                    limit_ >> 20),
        fmt::format("if this is intended, pass --limit entities={} for twice as much",
                    limit_ / bytes_for_each_allowed_entity * 2));
}

void Budget::set_weight(EntityState& entity, std::size_t bytes) {
    held_ = held_ - std::exchange(entity.weight, bytes) + bytes;
}

void Budget::weigh(EntityState& entity) {
    std::size_t bytes = entity_bytes + entity.targets.size() * 2 * sizeof(EntityId) +
                        entity.visual.bytes() + entity.sounds.channel_count() * loop_bytes +
                        entity.level->machine->object_bytes(entity.id);
    for (const auto& arg : entity.args.all()) {
        bytes += bytes_of(arg.get());
    }
    set_weight(entity, bytes);
}

void Budget::add(EntityState& entity, std::size_t bytes) {
    set_weight(entity, entity.weight + bytes);
}

void Budget::release(EntityState& entity) {
    set_weight(entity, 0);
}

void Budget::set_key(EntityState& entity, std::string key, std::string value, std::string origin) {
    Arg arg{std::move(key), std::move(value), std::move(origin)};
    const Arg* old = entity.args.find(arg.key);
    // Scripts go on changing the keys that they have.
    const bool grows = old == nullptr || arg.value.size() > std::max(old->value.size(), key_bytes);
    if (!grows || has_room()) {
        set_weight(entity, std::max(entity.weight, bytes_of(old)) - bytes_of(old) + bytes_of(&arg));
        entity.args.set(std::move(arg.key), std::move(arg.value), std::move(arg.origin));
        entity.level->actors.note_change(entity.id);
    }
}

void Budget::note_loaded(const std::string& name, std::size_t bytes) {
    if (loaded_.insert(name).second) {
        held_ += name_bytes + 4 * name.size() + bytes;
    }
}

} // namespace diorama::idtech
