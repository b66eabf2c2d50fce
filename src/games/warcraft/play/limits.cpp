#include "games/warcraft/play/limits.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"
#include "games/warcraft/format/walk.hpp"
#include "games/warcraft/play/model_emitter.hpp"
#include "games/warcraft/play/skeleton.hpp"

#include <fmt/core.h>

namespace diorama::warcraft {
namespace {

// Each of these is a product of two counts, so a small file could ask for any number.
constexpr std::size_t most_layers = 65'536;
constexpr std::size_t most_sequence_entries = std::size_t{1} << 23;

std::size_t layers_in(const mdx::Model& records) {
    std::size_t layers = 0;
    for (const mdx::Geoset& geoset : records.geosets) {
        if (indexes(geoset.material, records.materials)) {
            layers += records.materials[geoset.material].layers.size();
        }
    }
    return layers;
}

/// What is kept once for each sequence: a geoset's extent, a track's window, and a burst.
std::size_t entries_per_sequence(const mdx::Model& records) {
    std::size_t entries = records.geosets.size();
    const auto count = [&](const auto&...) { ++entries; };
    mdx::for_each_track(records, count);
    for (const mdx::ParticleEmitter& emitter : records.particle_emitters) {
        if (emitter.squirt != 0 && emitter.rate.track) {
            entries += emitter.rate.track->times_ms.size();
        }
    }
    return entries;
}

float peak_of(const mdx::Animated<float>& animated) {
    return animated.track && !animated.track->values.empty()
               ? std::ranges::max(animated.track->values)
               : animated.value;
}

} // namespace

Result<> check_limits(const LoadContext& context) {
    const mdx::Model& records = context.records;
    const std::string& file = context.file.name;
    const Limits& limits = context.loader.limits();
    if (const std::size_t count = all_nodes(records).size(); count > limits.nodes) {
        return core::over_limit(file, limits, &Limits::nodes, count);
    }
    if (records.sequences.size() > limits.sequences) {
        return core::over_limit(file, limits, &Limits::sequences, records.sequences.size());
    }
    if (const std::size_t layers = layers_in(records); layers > most_layers) {
        return core::error("over-limit", {file},
                           fmt::format("its geosets have {} layers in all, over the limit of {}",
                                       layers, most_layers));
    }
    if (const std::size_t entries = entries_per_sequence(records);
        entries * records.sequences.size() > most_sequence_entries) {
        return core::error(
            "over-limit", {file},
            fmt::format(
                "its {} geosets, tracks and bursts times its {} sequences are over the limit of {}",
                entries, records.sequences.size(), most_sequence_entries));
    }
    return {};
}

void warn_of_emitters(const LoadContext& context) {
    const std::size_t most = context.loader.limits().particles;
    const auto warn_if = [&](bool too_many, const mdx::Node& node) {
        if (too_many) {
            context.warn("particle-limit",
                         fmt::format("\"{}\" is held to {} particles at once",
                                     core::to_utf8(node.name.value), most),
                         "raise the limit with --limit particles=N");
        }
    };
    for (const mdx::ParticleEmitter& emitter : context.records.particle_emitters) {
        const float rate = peak_of(emitter.rate);
        if (emitter.squirt == 0) {
            warn_if(rate * context.loader.options().particle_rate >
                        highest_rate(most, life_of(emitter.life_s)),
                    emitter.node);
        } else if (emitter.rate.track) {
            warn_if(rate > static_cast<float>(most), emitter.node);
        } else if (rate >= 1) {
            context.warn("squirt-without-keys",
                         fmt::format("\"{}\" squirts at the keys of its rate, and that has none; "
                                     "it emits nothing",
                                     core::to_utf8(emitter.node.name.value)));
        }
    }
    for (const mdx::RibbonEmitter& ribbon : context.records.ribbon_emitters) {
        warn_if(static_cast<float>(ribbon.rate) > highest_rate(most, life_of(ribbon.life_s)),
                ribbon.node);
    }
    for (const mdx::ModelEmitter& emitter : context.records.model_emitters) {
        const float rate = peak_of(emitter.rate);
        if (emits_images(emitter)) {
            warn_if(rate > highest_rate(most, life_of(peak_of(emitter.life_s))), emitter.node);
        } else if (rate > most_models_a_second) {
            context.warn("particle-limit",
                         fmt::format("\"{}\" is held to {} models a second",
                                     core::to_utf8(emitter.node.name.value), most_models_a_second));
        }
    }
}

} // namespace diorama::warcraft
