#include "games/warcraft/play/model.hpp"

#include "asset/names.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "games/warcraft/play/instance.hpp"
#include "games/warcraft/play/limits.hpp"
#include "games/warcraft/play/load_context.hpp"
#include "games/warcraft/play/part_kinds.hpp"
#include "games/warcraft/play/popcorn.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace diorama::warcraft {
namespace {

/// The first words of sequences, from the most typical of a model to the least.
constexpr std::array primary_words{"stand", "portrait", "birth", "walk",      "attack", "spell",
                                   "morph", "sleep",    "death", "dissipate", "decay"};

/// Plain "Stand" before "Stand Ready", and either before a sequence of no length.
auto showcase_rank(const Sequence& sequence, bool portraits_first) {
    const std::vector<std::string> words = asset::words_of(sequence.name);
    const bool leads = portraits_first && std::ranges::binary_search(words, "portrait");
    // A name with none of the words comes just before "death".
    std::size_t primary = 2 * (primary_words.size() - 3) - 1;
    for (std::size_t i = 0; i < primary_words.size(); ++i) {
        if (std::ranges::binary_search(words, primary_words[i])) {
            primary = 2 * i;
        }
    }
    return std::tuple{sequence.duration == Time{}, !leads, primary, words.size()};
}

ModelInfo describe(const Model& model, const LoadContext& context) {
    const mdx::Model& records = context.records;
    ModelInfo info{.file = context.file.name};
    // The game shows such a file in no other way than through its camera.
    const bool is_portrait =
        !records.cameras.empty() &&
        context.loader.files().conventions().is_accessory(context.file.location.path);
    for (const mdx::Sequence& record : records.sequences) {
        info.sequences.push_back(
            {core::to_utf8(record.name.value), interval_of(record).length(),
             (record.flags & mdx::Sequence::plays_once) == 0, record.move_speed,
             is_portrait ||
                 (!records.cameras.empty() &&
                  std::ranges::binary_search(asset::words_of(record.name.value), "portrait"))});
    }
    std::vector<decltype(showcase_rank({}, false))> ranks(info.sequences.size());
    std::ranges::transform(info.sequences, ranks.begin(), [&](const Sequence& sequence) {
        return showcase_rank(sequence, is_portrait);
    });
    info.showcase.resize(ranks.size());
    std::iota(info.showcase.begin(), info.showcase.end(), 0);
    std::ranges::stable_sort(info.showcase, {}, [&](std::size_t i) { return ranks[i]; });

    for (const mdx::Attachment& record : records.attachments) {
        info.sockets.push_back(core::to_utf8(core::trim(record.node.name.value)));
    }
    for (const mdx::Camera& record : records.cameras) {
        info.cameras.push_back(core::to_utf8(record.name.value));
    }
    const auto outlive = [&](const auto& emitters) {
        for (const auto& emitter : emitters) {
            info.effect_life = std::max(info.effect_life, emitter.life());
        }
    };
    outlive(model.particle_emitters);
    outlive(model.ribbon_emitters);
    outlive(model.model_emitters);
    return info;
}

std::vector<DrawEntry> order_draws(const Model& model, const mdx::Model& records) {
    using enum DrawEntry::Kind;
    std::vector<DrawEntry> entries;
    const auto add = [&](DrawEntry::Kind kind, std::size_t index, int layer_index,
                         mdx::FilterMode filter, int priority) {
        Source source = source_for(part_kinds[static_cast<std::size_t>(kind)].name, filter);
        source.index = static_cast<int>(index);
        source.layer = layer_index;
        source.priority = priority;
        entries.push_back({kind, filter, source});
    };
    for (std::size_t i = 0; i < model.geosets.all().size(); ++i) {
        const Geoset& geoset = model.geosets.all()[i];
        if (!geoset.never_drawn.empty()) {
            add(layer, i, -1, mdx::FilterMode::none, 0);
            continue;
        }
        for (int k = 0; k < std::ssize(geoset.material->layers); ++k) {
            add(layer, i, k, geoset.material->layers[k].filter, geoset.material->priority);
        }
    }
    for (std::size_t i = 0; i < model.own_particle_emitters; ++i) {
        add(particles, i, -1, model.particle_emitters[i].filter(),
            model.particle_emitters[i].priority());
    }
    for (std::size_t i = 0; i < model.ribbon_emitters.size(); ++i) {
        add(ribbon, i, -1, model.ribbon_emitters[i].filter(), model.ribbon_emitters[i].priority());
    }
    for (std::size_t i = 0; i < model.model_emitters.size(); ++i) {
        if (model.model_emitters[i].emits_images()) {
            add(images, i, -1, mdx::FilterMode::blend, 0);
        }
    }
    for (std::size_t i = 0; i < records.popcorn_emitters.size(); ++i) {
        add(popcorn, i, -1, mdx::FilterMode::blend, 0);
    }

    const auto blended = std::ranges::stable_partition(entries, is_solid, &DrawEntry::filter);
    std::ranges::stable_sort(blended, {}, [](const DrawEntry& entry) {
        return std::pair{entry.source.priority, entry.filter};
    });
    return entries;
}

asset::Footprint footprint_of(const Model& model) {
    using asset::Footprint;
    Time shortest_loop = Time::max();
    for (const Sequence& sequence : model.description.sequences) {
        if (sequence.loops && sequence.duration > Time{}) {
            shortest_loop = std::min(shortest_loop, sequence.duration);
        }
    }
    std::size_t bytes =
        model.skeleton.size() * Footprint::of_node + model.draw_order.size() * Footprint::of_item;
    for (const ParticleEmitter& emitter : model.particle_emitters) {
        bytes += emitter.most_alive(shortest_loop) * emitter.sprites_each() * Footprint::of_sprite;
    }
    for (const RibbonEmitter& emitter : model.ribbon_emitters) {
        bytes += emitter.most_alive() * Footprint::of_ribbon_edge;
    }
    for (const ModelEmitter& emitter : model.model_emitters) {
        bytes += emitter.most_alive() * Footprint::of_sprite;
    }
    return {bytes};
}

std::vector<Interval> intervals_of(const mdx::Model& records) {
    std::vector<Interval> intervals;
    std::ranges::transform(records.sequences, std::back_inserter(intervals), interval_of);
    return intervals;
}

template <class Part, class Record, class... Context>
std::vector<Part> build_each(const std::vector<Record>& records, const Context&... context) {
    std::vector<Part> parts;
    parts.reserve(records.size());
    for (const Record& record : records) {
        parts.emplace_back(record, context...);
    }
    return parts;
}

/// One that the game supplies, such as a tree's; or else the one on the most triangles.
std::optional<std::int32_t> main_texture_of(const Geosets& geosets, const Materials& materials) {
    std::map<std::int32_t, std::pair<bool, std::size_t>> claims;
    for (const Geoset& geoset : geosets.all()) {
        if (!geoset.never_drawn.empty()) {
            continue;
        }
        for (const Layer& layer : geoset.material->layers) {
            const std::int32_t id = layer.texture.at({});
            if (const ModelTexture* texture = materials.texture(id);
                texture != nullptr && texture->replaceable_id != team_color_id &&
                texture->replaceable_id != team_glow_id) {
                claims[id] = {texture->replaceable_id != 0, claims[id].second + geoset.index_count};
            }
        }
    }
    const auto best =
        std::ranges::max_element(claims, {}, [](const auto& one) { return one.second; });
    return best == claims.end() ? std::nullopt : std::optional{best->first};
}

} // namespace

Model::Model(const LoadContext& context)
    : location{context.file.location}, blend_time{from_ms(context.records.blend_time_ms)},
      intervals{intervals_of(context.records)}, skeleton{context}, materials{context},
      geosets{skeleton, materials, context}, reach{skeleton, geosets, intervals},
      main_texture{main_texture_of(geosets, materials)} {
    const mdx::Model& records = context.records;
    particle_emitters =
        build_each<ParticleEmitter>(records.particle_emitters, skeleton, materials, context);
    own_particle_emitters = particle_emitters.size();
    const bool stands_in = context.loader.options().stand_ins;
    for (std::size_t i = 0; stands_in && i < records.popcorn_emitters.size(); ++i) {
        particle_emitters.emplace_back(stand_in_for(records.popcorn_emitters[i], records),
                                       skeleton.index_of(records.popcorn_emitters[i].node),
                                       materials, context);
    }
    ribbon_emitters =
        build_each<RibbonEmitter>(records.ribbon_emitters, skeleton, materials, context);
    model_emitters = build_each<ModelEmitter>(records.model_emitters, skeleton, context);
    lights = build_each<ModelLight>(records.lights, skeleton, context);
    attachments = build_each<AttachmentPoint>(records.attachments, skeleton, context);
    cameras = build_each<ModelCamera>(records.cameras, context);
    events = build_each<EventPoint>(records.events, skeleton, context);
    draw_order = order_draws(*this, records);
    description = describe(*this, context);
    memory = footprint_of(*this);

    if (!records.popcorn_emitters.empty()) {
        context.warn("popcorn-not-drawn",
                     fmt::format("its {} PopcornFX emitters are {}",
                                 records.popcorn_emitters.size(),
                                 stands_in ? "drawn as stand-ins" : "not drawn"),
                     stands_in ? "" : "--stand-ins shows where they are");
    }
}

std::unique_ptr<asset::Instance> Model::instantiate(const asset::Setup& setup) const {
    return std::make_unique<ModelInstance>(*this, setup);
}

Result<std::shared_ptr<const asset::Asset>> build_model(const LoadContext& context) {
    DIORAMA_TRY(check_limits(context));
    warn_of_emitters(context);
    return std::make_shared<Model>(context);
}

} // namespace diorama::warcraft
