#include "games/warcraft/exchange/import.hpp"

#include "asset/names.hpp"
#include "core/limits.hpp"
#include "core/listing.hpp"
#include "core/try.hpp"
#include "core/units.hpp"
#include "games/warcraft/check/check.hpp"
#include "games/warcraft/exchange/edits.hpp"
#include "games/warcraft/exchange/importing.hpp"
#include "games/warcraft/format/versions.hpp"
#include "games/warcraft/format/walk.hpp"
#include "games/warcraft/play/limits.hpp"
#include "model/hiding.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::warcraft {
namespace {

/// What the game calls the clips that have one of these words, from the most telling.
constexpr auto game_names = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"Death", "death die dying"},
     {"Decay", "decay dead"},
     {"Attack", "attack melee punch shoot"},
     {"Spell", "spell cast"},
     {"Birth", "birth spawn"},
     {"Walk", "walk walking"},
     {"Walk Fast", "run running sprint"},
     {"Stand", "stand idle"}});

bool has_sequence(const mdx::Model& model, std::string_view word) {
    return std::ranges::count(model.sequences, word, first_word) > 0;
}

void rename_for_the_game(mdx::Sequence& sequence, bool is_alone, std::set<std::string>& losses) {
    const std::string own = core::lower_case(sequence.name.value);
    const std::vector<std::string_view> words = core::split(own, " -_|.:0123456789");
    const std::span names{game_names};
    const auto known = std::ranges::find_if(names, [&](const auto& one) {
        return std::ranges::any_of(
            words, [&](std::string_view word) { return core::is_among(word, one.second); });
    });
    if (!core::is_among(first_word(sequence), sequence_words) &&
        (known != names.end() || is_alone)) {
        const std::string_view name = known != names.end() ? known->first : "Stand";
        losses.insert(fmt::format(R"(the name of the clip "{}", which is now "{}")",
                                  sequence.name.value, name));
        sequence.name = {std::string{name}};
    }
    if (core::is_among(first_word(sequence), "attack birth death decay dissipate morph")) {
        sequence.flags |= mdx::Sequence::plays_once;
    }
}

/// A track has its first value wherever it has no key, unless its default is the same.
void hold_in(const mdx::Sequence& added, mdx::Model& model) {
    const auto start = static_cast<std::int32_t>(added.start_ms);
    mdx::for_each_track(model, [&](const Subject&, std::string_view, auto& track) {
        const auto first = static_cast<std::int32_t>(model.sequences[0].start_ms);
        if (track->global_sequence == mdx::no_id && !mdx::has_tangents(track->interpolation) &&
            !track->times_ms.empty() && track->times_ms[0] == first) {
            track->times_ms.push_back(start);
            track->values.push_back(track->values[0]);
        }
    });
}

void add_death(mdx::Model& model) {
    mdx::Sequence& death = add_sequence(model, "Death");
    death.flags = mdx::Sequence::plays_once;
    const auto start = static_cast<std::int32_t>(death.start_ms);
    const auto hide = [&](mdx::MaybeTrack<float>& track) {
        track = track.value_or(mdx::Track<float>{});
        if (track->global_sequence == mdx::no_id && !mdx::has_tangents(track->interpolation)) {
            track->times_ms.push_back(start);
            track->values.push_back(0);
        }
    };
    std::vector<bool> is_animated(model.geosets.size());
    for (const mdx::GeosetAnimation& animation : model.geoset_animations) {
        is_animated[animation.geoset] = true;
    }
    for (std::int32_t id = 0; id < std::ssize(is_animated); ++id) {
        if (!is_animated[id]) {
            model.geoset_animations.push_back({.geoset = id});
        }
    }
    for (mdx::GeosetAnimation& animation : model.geoset_animations) {
        if (animation.alpha.track || animation.alpha.value == 1) {
            hide(animation.alpha.track);
        }
    }
    mdx::for_each_record(model, [&]<class R>(const Subject&, R& record) {
        if constexpr (requires { record.node, record.visibility; } &&
                      !mdx::Is<R, mdx::Attachment>) {
            hide(record.visibility);
        }
    });
}

/// For a model that was not made for this game.
void complete_sequences(mdx::Model& model, std::set<std::string>& losses) {
    for (mdx::Sequence& sequence : model.sequences) {
        rename_for_the_game(sequence, model.sequences.size() == 1, losses);
    }
    if (!has_sequence(model, "stand")) {
        add_sequence(model, "Stand");
        if (model.sequences.size() > 1) {
            hold_in(model.sequences.back(), model);
            model.sequences.back().extent = model.sequences[0].extent;
            losses.emplace("its sequences, which gain a Stand that holds the start of the first; "
                           "--rename-sequence makes another the Stand");
        }
    }
    if (!has_sequence(model, "death")) {
        add_death(model);
    }
}

void report_size(const mdx::Model& model, const LoadContext& context) {
    constexpr float smallest = 8;
    constexpr float largest = 3000;
    if (model.geosets.empty() && model.particle_emitters.empty() && model.ribbon_emitters.empty()) {
        return context.warn("nothing-visible",
                            "it has no mesh and no effect, so nor has the result");
    }
    const glm::vec3 size = model.extent.maximum - model.extent.minimum;
    if (const float longest = std::max({size.x, size.y, size.z});
        longest > 0 && (longest < smallest || longest > largest)) {
        context.warn(
            "odd-size",
            fmt::format("it is {:.4g} units across, where a footman is about 100 tall", longest),
            fmt::format("--scale {:.3g} would make it 100", 100 / longest));
    }
}

/// What `mend_records` did, which is all of faults in the properties.
void report_repairs(const Findings& repairs, std::set<std::string>& losses) {
    for (const auto& [code, subject, message] : repairs.all()) {
        if (!core::is_among(code, "no-origin key-twice pivot-count")) {
            losses.insert(fmt::format("{}: {} [{}]", to_string(subject), message, code));
        }
    }
}

/// The header's records, but for its sequences.
mdx::Model start_from(const Carried& carried, std::string_view stem,
                      const ConvertOptions& options) {
    constexpr std::uint32_t usual_blend_ms = 150;
    mdx::Model model = carried.header.value_or(
        mdx::Model{.name = {std::string{stem}}, .blend_time_ms = usual_blend_ms});
    // Records are made as a later version holds them, if they come from one, and changed at the
    // end.
    model.version = std::max(model.version, options.version.value_or(mdx::version::classic));
    return model;
}

} // namespace

Result<Imported> import_model(model::Model source, std::string_view stem,
                              const ConvertOptions& options, const vfs::File& file,
                              asset::Loader& loader) {
    fold_joint_copies(source);
    Result<Carried> carried = read_carried(source, file.name, loader.warnings());
    DIORAMA_TRY(carried);
    if (source.clips.size() > loader.limits().sequences) {
        return core::over_limit(file.name, loader.limits(), &Limits::sequences,
                                source.clips.size());
    }
    const bool is_foreign = !carried->header;

    // It is scaled at once, so that errors are measured in the result's units.
    ModelEdits edits = options.edits;
    const float factor = std::exchange(edits.scale, 1);
    const float scale = factor * source.metres_per_unit.value_or(core::metres_in_map_unit) /
                        core::metres_in_map_unit;
    const glm::mat4 to_game =
        turn_of(carried->by_node.empty() ? std::exchange(edits.turn_degrees, {}) : Vec3{}) *
        glm::mat4{source.to_stage * scale};
    carried->for_each([factor](mdx::Model& records) { scale_model(records, factor); });

    Imported made{.losses = source.losses};
    const Timeline timeline{
        source, is_foreign ? std::span<const mdx::Sequence>{} : carried->header->sequences, scale,
        made.losses};
    carried->for_each([&](mdx::Model& records) { timeline.retime(records, made.losses); });
    mdx::Model& out = made.records = start_from(*carried, stem, options);
    out.sequences = timeline.sequences();

    const LoadContext context{out, file, loader};
    Importing importing{source,     context,
                        options,    std::string{stem},
                        to_game,    *std::move(carried),
                        timeline,   ChannelIndex{source},
                        out,        made.pictures,
                        made.losses};
    const Rig rig = import_nodes(importing);
    DIORAMA_TRY(check_limits(context));
    MaterialImporter materials{importing};
    const std::vector<Probe> probes = import_geosets(importing, rig, materials);
    import_effects(importing, rig, materials);
    DIORAMA_TRY(check_limits(context));

    Findings unsaid;
    Findings repairs;
    renumber(out, unsaid);
    mend_records(out, repairs);
    report_repairs(repairs, made.losses);
    thin_tracks(out, options.key_error, unsaid);
    const float apart = measure(importing, probes);
    if (apart > out.extent.radius / 2000) {
        made.losses.insert(fmt::format(
            "its poses, in which vertices are off by up to {:.3g} units, or {:.1f}% of its size",
            apart, 50 * apart / std::max(out.extent.radius, 1e-6F)));
    }

    DIORAMA_TRY(edit_sequences(out, edits, file.name));
    if (is_foreign) {
        complete_sequences(out, made.losses);
        report_size(out, context);
    }
    key_named_events(importing, rig);
    place_model(out, edits, made.losses);
    clean_tracks(out, unsaid);
    DIORAMA_TRY(edit_texture_paths(out, made.pictures, edits, file));
    return made;
}

} // namespace diorama::warcraft
