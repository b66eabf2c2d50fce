#include "warcraft/play/limits.hpp"

#include "core/limits.hpp"
#include "warcraft/format/walk.hpp"
#include "warcraft/play/skeleton.hpp"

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

} // namespace

Result<> check_limits(const Building& building) {
    const mdx::Model& records = building.records;
    const std::string& file = building.file.name;
    const Limits& limits = building.loader.limits();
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

} // namespace diorama::warcraft
