#include "games/warcraft/play/event_point.hpp"

#include "asset/collider.hpp"
#include "core/text.hpp"
#include "games/warcraft/play/load_context.hpp"
#include "games/warcraft/play/stand_ins.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::warcraft {
namespace {

/// One crossing of one key. Each family's function answers whether the row was found.
class Firing {
public:
    Firing(const EventName& name, const effects::DecalSpot& spot, core::Random random,
           const vfs::Location& from, asset::EventContext& context)
        : name_{name}, spot_{spot}, random_{random}, from_{from}, context_{context},
          tables_{context.loader(), from}, stand_ins_{context.loader().options().stand_ins} {}

    bool run() {
        if (name_.family == "SND") {
            return sound();
        }
        if (name_.family == "SPN") {
            return spawn();
        }
        if (const std::optional<DecalTable> table = name_.decal_table()) {
            return decal(*table);
        }
        warn(name_.family, "unknown-event-family",
             fmt::format("\"{}\" is no family of events; they are SND, SPN, SPL, FPT and UBR",
                         name_.family));
        return false;
    }

    const std::string& sound_label() const { return sound_label_; }

private:
    void warn(std::string_view key, std::string code, std::string message) {
        context_.loader().warnings().add_once(
            key, core::warning(std::move(code), {from_.name()}, std::move(message)));
    }

    glm::vec3 position() const { return glm::vec3{spot_.node[3]}; }

    /// Answers whether there was a file to play.
    bool play(const SoundRow& row) {
        if (row.files.empty()) {
            return false;
        }
        SoundCue cue = row.cue;
        cue.sound = context_.loader().sound(row.files[random_.next() % row.files.size()], &from_);
        cue.pitch += random_.signed_unit() * row.pitch_variance;
        cue.position = core::plain(position());
        for (float* distance : {&cue.min_distance, &cue.max_distance, &cue.cutoff_distance}) {
            *distance *= spot_.unit;
        }
        if (cue.sound) {
            context_.play(cue);
        }
        return cue.sound != nullptr;
    }

    void start(std::shared_ptr<const asset::Asset> asset) {
        if (asset) {
            context_.spawn({.asset = std::move(asset), .transform = spot_.node, .random = random_});
        }
    }

    bool sound() {
        const std::shared_ptr<const SoundRow> row = tables_.event_sound(name_.row);
        const bool played = row && play(*row);
        if (!played && stand_ins_) {
            context_.play({.sound = stand_in_sound(), .position = core::plain(position())});
            start(stand_in_ripple(context_.loader()));
        }
        return row != nullptr;
    }

    bool spawn() {
        const std::shared_ptr<const std::string> path = tables_.spawn_model(name_.row);
        std::shared_ptr<const asset::Asset> asset =
            path ? nested_model(*path, from_, context_) : nullptr;
        if (!asset && stand_ins_ && context_.may_nest()) {
            asset = stand_in_burst(context_.loader());
        }
        start(std::move(asset));
        return path != nullptr;
    }

    bool decal(DecalTable table) {
        std::shared_ptr<const DecalRow> row = tables_.decal(table, name_.row);
        const bool resolved = row != nullptr;
        const asset::Collider* surfaces = context_.collider();
        if (surfaces == nullptr) {
            warn(name_.family + name_.row, "decal-in-camera-scene",
                 fmt::format("{} \"{}\" fired in a camera scene, which has no ground to mark",
                             name_.family, name_.row));
        } else if (row) {
            lay(*row, *surfaces);
        } else if (stand_ins_) {
            context_.add_effect(
                effects::lay_decal(stand_in_decal(name_.family), spot_, *surfaces, std::nullopt));
        }
        return resolved;
    }

    /// Where the floor is under water, the row that this one names for water floats in its place.
    void lay(const DecalRow& dry, const asset::Collider& surfaces) {
        std::optional<float> water = surfaces.water_height(position());
        const bool submerged =
            water && effects::floor_under(surfaces, spot_).value_or(*water - 1) < *water;
        const std::shared_ptr<const DecalRow> wet = submerged ? tables_.on_water(dry) : nullptr;
        const DecalRow& row = wet ? *wet : dry;
        context_.add_effect(
            effects::lay_decal(tables_.look_of(row), spot_, surfaces, wet ? water : std::nullopt));

        sound_label_ = core::to_utf8(row.sound);
        if (!row.sound.empty() && context_.loader().options().decal_sounds) {
            if (const std::shared_ptr<const SoundRow> sound = tables_.labelled_sound(row.sound)) {
                play(*sound);
            }
        }
    }

    const EventName& name_;
    const effects::DecalSpot& spot_;
    core::Random random_;
    const vfs::Location& from_;
    asset::EventContext& context_;
    EventTables tables_;
    bool stand_ins_;
    std::string sound_label_;
};

} // namespace

EventName::EventName(std::string_view name)
    : family{core::to_utf8(core::upper_case(name.substr(0, 3)))},
      row{core::to_utf8(core::trim(name.substr(std::min<std::size_t>(4, name.size()))))} {}

std::optional<DecalTable> EventName::decal_table() const {
    if (family == "SPL" || family == "FPT") {
        return DecalTable::splats;
    }
    return family == "UBR" ? std::optional{DecalTable::uber_splats} : std::nullopt;
}

EventPoint::EventPoint(const mdx::EventObject& record, const Skeleton& skeleton,
                       const LoadContext& context)
    : node_{skeleton.index_of(record.node)}, node_name_{core::to_utf8(record.node.name.value)},
      name_{record.node.name.value}, keys_(record.times_ms.size()),
      global_{global_duration(record.global_sequence, context)} {
    std::ranges::transform(record.times_ms, keys_.begin(), from_ms);
    std::ranges::sort(keys_);
    keys_.erase(std::unique(keys_.begin(), keys_.end()), keys_.end());
}

void EventPoint::dispatch(const effects::DecalSpot& spot, core::Random random,
                          const vfs::Location& from, asset::EventContext& context) const {
    Firing firing{name_, spot, random, from, context};
    const bool resolved = firing.run();
    context.report({.family = name_.family,
                    .id = name_.row,
                    .node = node_name_,
                    .position = core::plain(glm::vec3{spot.node[3]}),
                    .resolved = resolved,
                    .sound = firing.sound_label()});
}

std::shared_ptr<const asset::Asset> nested_model(std::string_view path, const vfs::Location& from,
                                                 asset::EventContext& context) {
    asset::Loader& loader = context.loader();
    if (context.may_nest()) {
        return path.empty() ? nullptr : loader.child(path, &from);
    }
    loader.warnings().add_once(
        core::lower_case(path),
        core::warning("nesting-limit", {from.name()},
                      fmt::format("\"{}\" is not started, since children nest only {} deep",
                                  core::to_utf8(path), loader.limits().nesting),
                      "raise the limit with --limit nesting=N"));
    return nullptr;
}

} // namespace diorama::warcraft
