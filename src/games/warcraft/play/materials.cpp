#include "games/warcraft/play/materials.hpp"

#include "frame/meshes.hpp"
#include "frame/textures.hpp"
#include "games/warcraft/format/mdl_words.hpp"
#include "games/warcraft/play/load_context.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::warcraft {
namespace {

constexpr float alpha_key_cutoff = 0.75F;
constexpr float blended_cutoff = 4.0F / 255;

using Slots = std::array<const mdx::Animated<std::int32_t>*, Layer::slot_count>;

/// By their slot fields, or by their order when two claim one slot.
Slots slots_of(const mdx::Layer& layer) {
    Slots by_field{};
    Slots by_order{};
    bool repeated = false;
    for (std::size_t i = 0; i < std::min(layer.textures.size(), Layer::slot_count); ++i) {
        const auto slot = static_cast<std::size_t>(layer.textures[i].slot);
        by_order[i] = &layer.textures[i].id;
        repeated = repeated || slot >= Layer::slot_count || by_field[slot] != nullptr;
        if (!repeated) {
            by_field[slot] = by_order[i];
        }
    }
    return repeated ? by_order : by_field;
}

Curve<std::int32_t> texture_curve(const mdx::Animated<std::int32_t>* id,
                                  const LoadContext& context) {
    if (id == nullptr) {
        return Curve<std::int32_t>{mdx::no_id};
    }
    if (id->value != mdx::no_id && !indexes(id->value, context.records.textures)) {
        context.warn("bad-texture-id",
                     fmt::format("a layer names texture {}, which does not exist; "
                                 "a stand-in is drawn",
                                 id->value));
    }
    return {*id, id->value, context};
}

mdx::FilterMode known_filter(mdx::FilterMode filter, const LoadContext& context) {
    if (filter <= mdx::FilterMode::modulate_2x) {
        return filter;
    }
    context.warn("unknown-filter-mode",
                 fmt::format("a layer has filter mode {}; it is drawn as Blend",
                             static_cast<std::uint32_t>(filter)));
    return mdx::FilterMode::blend;
}

Material constant_state(const mdx::Layer& record, mdx::FilterMode filter,
                        std::uint32_t material_flags) {
    const auto has = [&](std::uint32_t flags) { return (record.flags & flags) != 0; };
    Material state = material_for(filter);
    state.base.repeat_u = has(mdx::Layer::repeat_u);
    state.base.repeat_v = has(mdx::Layer::repeat_v);
    state.uv_from = has(mdx::Layer::sphere_map) ? UvSource::sphere
                    : record.uv_set == 1        ? UvSource::second
                                                : UvSource::first;
    state.depth_test = !has(mdx::Layer::no_depth_test);
    state.depth_write = state.depth_write && !has(mdx::Layer::no_depth_write);
    state.two_sided =
        has(mdx::Layer::two_sided) || (material_flags & mdx::Material::two_sided) != 0;
    state.lit = !has(mdx::Layer::unshaded | mdx::Layer::unlit);
    state.fogged = state.fogged && !has(mdx::Layer::unfogged);
    return state;
}

Layer build_layer(const mdx::Layer& record, const Slots& slots, bool hd,
                  std::uint32_t material_flags, const LoadContext& context) {
    Layer layer;
    layer.filter = known_filter(record.filter, context);
    layer.constant = constant_state(record, layer.filter, material_flags);
    layer.alpha = {record.alpha, 1, context};
    layer.texture = texture_curve(slots[0], context);
    if (indexes(record.texture_animation, context.records.texture_animations)) {
        layer.texture_animation = record.texture_animation;
    } else if (record.texture_animation != mdx::no_id) {
        context.warn("bad-texture-animation-id",
                     fmt::format("a layer names texture animation {}, which does not exist",
                                 record.texture_animation));
    }
    // With nothing but a diffuse map, an HD layer is drawn as a classic one.
    if (hd &&
        std::any_of(slots.begin() + 1, slots.end(), [](auto* slot) { return slot != nullptr; })) {
        auto physical = std::make_unique<Layer::Physical>();
        for (std::size_t slot = 1; slot < Layer::slot_count; ++slot) {
            physical->textures[slot] = texture_curve(slots[slot], context);
        }
        physical->emissive_gain = {record.emissive_gain, 1, context};
        physical->fresnel_color = {record.fresnel_color, glm::vec3{1}, context};
        physical->fresnel_opacity = {record.fresnel_opacity, 0, context};
        physical->fresnel_team_color = {record.fresnel_team_color, 0, context};
        layer.physical = std::move(physical);
    }
    return layer;
}

LayeredMaterial build_material(const mdx::Material& record, const LoadContext& context) {
    LayeredMaterial material{record.priority_plane, {}};
    const bool named_hd = record.shader.value == mdx::Material::hd_shader;
    if (named_hd && !record.layers.empty() && record.layers[0].textures.size() <= 1) {
        Slots slots{};
        for (std::size_t i = 0; i < std::min(record.layers.size(), Layer::slot_count); ++i) {
            slots[i] = slots_of(record.layers[i])[0];
        }
        material.layers.push_back(
            build_layer(record.layers[0], slots, true, record.flags, context));
        return material;
    }
    for (const mdx::Layer& layer : record.layers) {
        const bool hd =
            named_hd || layer.shader == mdx::Shader::hd || layer.shader == mdx::Shader::crystal;
        material.layers.push_back(build_layer(layer, slots_of(layer), hd, record.flags, context));
    }
    return material;
}

} // namespace

mdx::FilterMode layer_filter(mdx::ParticleFilter filter) {
    switch (filter) {
    case mdx::ParticleFilter::additive:
        return mdx::FilterMode::additive;
    case mdx::ParticleFilter::modulate:
        return mdx::FilterMode::modulate;
    case mdx::ParticleFilter::modulate_2x:
        return mdx::FilterMode::modulate_2x;
    case mdx::ParticleFilter::alpha_key:
        return mdx::FilterMode::transparent;
    case mdx::ParticleFilter::blend:
        break;
    }
    return mdx::FilterMode::blend;
}

Material material_for(mdx::FilterMode filter) {
    constexpr std::array blends{Blend::opaque,     Blend::opaque,   Blend::alpha,
                                Blend::additive,   Blend::additive, Blend::modulate,
                                Blend::modulate_2x};
    Material material{.blend = blends.at(static_cast<std::size_t>(filter))};
    material.depth_write = is_solid(filter);
    material.fogged = filter < mdx::FilterMode::additive;
    if (filter != mdx::FilterMode::none) {
        material.alpha_cutoff = is_solid(filter) ? alpha_key_cutoff : blended_cutoff;
    }
    return material;
}

std::string_view filter_name(mdx::FilterMode filter) {
    const auto index = static_cast<std::size_t>(filter);
    return index < mdx::words::filters.size() ? mdx::words::filters[index] : "Unknown";
}

Source source_for(std::string_view kind, mdx::FilterMode filter) {
    return {.kind = kind, .filter = static_cast<int>(filter), .filter_name = filter_name(filter)};
}

Sampler ModelTexture::sampler(const Team& team) const {
    const Texture* texture = replaceable_id == team_color_id  ? team.color.get()
                             : replaceable_id == team_glow_id ? team.glow.get()
                                                              : file.get();
    return {texture, repeat_u, repeat_v};
}

std::vector<ModelTexture> load_textures(std::span<const mdx::Texture> records,
                                        const LoadContext& context) {
    std::vector<std::string> paths(records.size());
    std::ranges::transform(records, paths.begin(), texture_path);
    const auto files = context.loader.textures(paths, &context.file.location);

    std::vector<ModelTexture> textures;
    for (std::size_t i = 0; i < records.size(); ++i) {
        const mdx::Texture& record = records[i];
        if (paths[i].empty() && record.replaceable_id > team_glow_id) {
            context.warn(
                "unknown-replaceable-id",
                fmt::format("only the game can supply replaceable texture {}; a stand-in is drawn",
                            record.replaceable_id));
        }
        textures.push_back({files[i], record.replaceable_id,
                            (record.flags & mdx::Texture::repeat_u) != 0,
                            (record.flags & mdx::Texture::repeat_v) != 0});
    }
    return textures;
}

Materials::Materials(const LoadContext& context)
    : textures_{load_textures(context.records.textures, context)} {
    for (const mdx::Material& record : context.records.materials) {
        materials_.push_back(build_material(record, context));
    }
    for (const mdx::TransformTracks& record : context.records.texture_animations) {
        texture_animations_.emplace_back(record, context);
    }
}

const LayeredMaterial* Materials::material(std::int32_t id) const {
    return indexes(id, materials_) ? &materials_[id] : nullptr;
}

const ModelTexture* Materials::texture(std::int32_t id) const {
    return indexes(id, textures_) ? &textures_[id] : nullptr;
}

Sampler Materials::sampler(const Curve<std::int32_t>& id, const Moment& moment,
                           const Team& team) const {
    const ModelTexture* found = texture(id.at(moment));
    return found ? found->sampler(team) : Sampler{};
}

void Materials::add_physical(const Layer::Physical& maps, const Moment& moment, const Team& team,
                             Material& material) const {
    const auto map = [&](mdx::TextureSlot slot) {
        return sampler(maps.textures[static_cast<std::size_t>(slot)], moment, team);
    };
    const glm::vec3 fresnel =
        glm::mix(maps.fresnel_color.at(moment), team.swatch, maps.fresnel_team_color.at(moment));
    material.normal_map = map(mdx::TextureSlot::normal);
    material.emissive_map = map(mdx::TextureSlot::emissive);
    material.emissive_gain = maps.emissive_gain.at(moment);
    material.physical = {.orm = map(mdx::TextureSlot::orm),
                         .environment = map(mdx::TextureSlot::reflection),
                         .team = core::plain(glm::vec4{team.swatch, 1}),
                         .fresnel =
                             core::plain(glm::vec4{fresnel, maps.fresnel_opacity.at(moment)})};
}

Material Materials::at(const Layer& layer, const Moment& moment, const Team& team,
                       bool particle) const {
    Material material = layer.constant;
    const Sampler base = sampler(layer.texture, moment, team);
    material.base.texture = base.texture ? base.texture : frame::stand_in(material.blend, particle);
    material.base.repeat_u |= base.repeat_u;
    material.base.repeat_v |= base.repeat_v;
    // Real models go above one to strengthen a faint texture.
    material.color.a = std::max(layer.alpha.at(moment), 0.0F);
    if (layer.texture_animation) {
        const Placing placing = texture_animations_[*layer.texture_animation].at(moment);
        material.uv = frame::uv_transform(placing.translation, placing.rotation, placing.scale);
    }
    if (layer.physical) {
        add_physical(*layer.physical, moment, team, material);
    }
    return material;
}

} // namespace diorama::warcraft
