#include "model/sample/material_cache.hpp"

#include "core/extensions.hpp"
#include "core/gamma.hpp"
#include "core/text.hpp"
#include "frame/texel.hpp"
#include "frame/textures.hpp"

#include <fmt/format.h>
#include <glm/exponential.hpp>

namespace diorama::sampling {
namespace {

using core::to_glm;

/// The nearest one to a place from -1 to 1.
glm::vec4 texel(const Texture* texture, glm::vec2 place) {
    return frame::texel_at({texture}, (place + 1.0F) / 2.0F);
}

glm::vec4 tint_of(const Material& material) {
    glm::vec4 tint = to_glm(material.color) * glm::vec4{1, 1, 1, material.opacity};
    for (int i = 0; i < 4; ++i) {
        tint[i] = core::clamp_finite(tint[i], 0.0F, 1.0F);
    }
    return tint;
}

bool adds(Blend blend) {
    return blend == Blend::additive || blend == Blend::add_whole || blend == Blend::screen ||
           blend == Blend::add_inverse || blend == Blend::modulate_add;
}

bool multiplies(Blend blend) {
    return blend == Blend::modulate || blend == Blend::modulate_2x;
}

float brightest(glm::vec3 color) {
    return std::max({color.r, color.g, color.b});
}

/// What is added becomes a glow that covers as far as it is bright; what multiplies, a shadow.
glm::vec4 as_coverage(glm::vec4 color, Blend blend) {
    const float most = brightest(color);
    if (adds(blend)) {
        return {glm::vec3{color} / std::max(most, 1e-3F),
                most * (blend == Blend::additive ? color.a : 1)};
    }
    return multiplies(blend)
               ? glm::vec4{0, 0, 0, std::max(1 - most * (blend == Blend::modulate ? 1 : 2), 0.0F)}
               : color;
}

glm::vec4 flattened(std::span<const Material> layers, glm::vec2 place) {
    glm::vec4 below = as_coverage(texel(layers[0].base.texture, place), layers[0].blend);
    if (const std::optional<PhysicalMaps>& maps = layers[0].physical; maps && maps->orm.texture) {
        below *= glm::mix(glm::vec4{1}, glm::vec4{glm::vec3{to_glm(maps->team)}, 1},
                          texel(maps->orm.texture, place).a);
    }
    for (const Material& layer : layers.subspan(1)) {
        const glm::vec4 above =
            texel(layer.base.texture, place) * glm::vec4{1, 1, 1, tint_of(layer).a};
        const float cover = layer.blend != Blend::opaque    ? above.a
                            : above.a >= layer.alpha_cutoff ? 1
                                                            : 0;
        const glm::vec3 rgb =
            adds(layer.blend) ? glm::vec3{below + above * above.a}
            : multiplies(layer.blend)
                ? glm::vec3{below * above} * (layer.blend == Blend::modulate ? 1.0F : 2.0F)
                : glm::vec3{glm::mix(below, above, cover)};
        below = {glm::min(rgb, 1.0F),
                 layer.blend == Blend::opaque ? std::max(below.a, cover) : below.a};
    }
    return below;
}

std::string name_of(const Texture& texture) {
    return core::to_utf8(core::stem_of(texture.name));
}

std::string key_of(const Sampler& sampler) {
    return fmt::format("{} {} {};", fmt::ptr(sampler.texture), sampler.repeat_u, sampler.repeat_v);
}

/// Of all that its flattened texture depends on.
std::string picture_key(std::span<const Material> layers) {
    std::string key;
    for (const Material& layer : layers) {
        const std::optional<PhysicalMaps>& maps = layer.physical;
        const bool plain = layers.size() == 1 && !adds(layer.blend) && !multiplies(layer.blend);
        key += fmt::format("{} {} {} {};", fmt::ptr(layer.base.texture),
                           plain ? 0 : static_cast<int>(layer.blend),
                           key.empty() ? 1 : tint_of(layer).a, maps ? key_of(maps->orm) : "");
    }
    return key;
}

void note_losses(const Material& material, std::set<std::string>& losses) {
    if (multiplies(material.blend)) {
        losses.emplace("blending that multiplies, which becomes blending by alpha");
    }
    if (material.uv_from == UvSource::sphere) {
        losses.emplace("sphere maps, which are fixed as they look from the front");
    }
    if (material.layers && material.layers->second.texture != nullptr) {
        losses.emplace("the formulas that combine several textures");
    }
}

} // namespace

bool can_flatten(const Material& below, const Material& above) {
    const auto is_plain = [](const Material& material) {
        return material.uv_from == UvSource::first && !material.physical && !material.layers &&
               material.uv.offset == Vec2{} && material.uv.u_axis == Vec2{1, 0} &&
               material.uv.v_axis == Vec2{0, 1};
    };
    return below.blend == Blend::opaque && is_plain(below) && is_plain(above);
}

template <class Make>
std::optional<model::TextureUse> MaterialCache::use(const Sampler& sampler, const std::string& key,
                                                    const Make& make) {
    if (sampler.texture == nullptr) {
        return std::nullopt;
    }
    const auto [place, is_new] = textures_.emplace(key, model_.textures.size());
    if (is_new) {
        model_.textures.push_back({.name = name_of(*sampler.texture), .image = make()});
    }
    return model::TextureUse{place->second,    sampler.repeat_u, sampler.repeat_v,
                             sampler.mirror_u, sampler.mirror_v, sampler.nearest};
}

std::optional<model::TextureUse> MaterialCache::use(const Sampler& sampler) {
    return use(sampler, fmt::format("{}", fmt::ptr(sampler.texture)),
               [&] { return sampler.texture->levels[0]; });
}

void MaterialCache::add_further(const Material& material, model::Material& exported) {
    if (material.physical) {
        exported.occlusion_map = exported.metal_rough_map = use(material.physical->orm);
        exported.metalness = exported.metal_rough_map ? 1 : 0;
    }
    exported.emission_map = material.emissive_gain > 0 ? use(material.emissive_map) : std::nullopt;
    exported.emission = glm::vec3{exported.emission_map ? 1.0F : 0.0F};
    if (const MapFactors* factors = material.factors) {
        exported.emission *= core::to_linear(to_glm(factors->emissive));
        exported.normal_scale = factors->normal;
        exported.occlusion_map = use(factors->occlusion_map);
        exported.occlusion_strength = factors->occlusion;
        exported.roughness = factors->roughness;
        exported.metalness *= factors->metalness;
    }
    if (const Texture* normals = material.normal_map.texture) {
        exported.normal_map =
            use(material.normal_map, "normal " + key_of(material.normal_map), [normals] {
                return frame::paint(normals->levels[0].width, normals->levels[0].height,
                                    [normals](glm::vec2 place) {
                                        const glm::vec2 tilt =
                                            glm::vec2{texel(normals, place)} * 2.0F - 1.0F;
                                        const float up =
                                            std::sqrt(std::max(1 - glm::dot(tilt, tilt), 0.0F));
                                        return glm::vec4{glm::vec3{tilt, up} / 2.0F + 0.5F, 1};
                                    });
            });
    }
    if (const std::optional<Layers>& layers = material.layers) {
        for (const Sampler& sampler : {layers->second, layers->third}) {
            if (const std::optional<model::TextureUse> layer = use(sampler)) {
                exported.layers.push_back(*layer);
            }
        }
    }
    exported.lightmap = use({material.lightmap});
}

std::size_t MaterialCache::index_for(std::span<const Material> layers) {
    const Material& lowest = layers.front();
    const auto area = [](const Material& layer) {
        return layer.base.texture ? layer.base.texture->levels[0].pixels.size() : 0;
    };
    // Where sizes tie, the upper layer's is the one that has a name of its own.
    const Material* largest = &lowest;
    for (const Material& layer : layers) {
        largest = area(layer) >= area(*largest) ? &layer : largest;
    }
    model::Material exported{.color = tint_of(lowest),
                             .alpha = lowest.blend != Blend::opaque ? model::Alpha::blend
                                      : lowest.alpha_cutoff > 0     ? model::Alpha::mask
                                                                    : model::Alpha::opaque,
                             .alpha_cutoff = lowest.alpha_cutoff,
                             .two_sided = lowest.two_sided,
                             .lit = layers.back().lit && !adds(lowest.blend)};
    exported.base = use(largest->base, picture_key(layers), [&] {
        const Image& size = largest->base.texture->levels[0];
        return frame::paint(size.width, size.height,
                            [&](glm::vec2 place) { return flattened(layers, place); });
    });
    exported.adds = adds(lowest.blend);
    add_further(lowest, exported);
    note_losses(lowest, model_.losses);

    std::string key = fmt::format(
        "{} {} {} {} {} {} {} {} {} {}", picture_key(layers), key_of(largest->base),
        exported.color.r, exported.color.g, exported.color.b, exported.color.a,
        static_cast<int>(exported.alpha), exported.alpha_cutoff, exported.two_sided, exported.lit);
    for (const std::optional<model::TextureUse>& map :
         {exported.normal_map, exported.emission_map, exported.lightmap}) {
        key += map ? fmt::format(" {}", map->texture) : " -";
    }
    key += fmt::format(" {}", fmt::ptr(lowest.factors));
    for (const model::TextureUse& layer : exported.layers) {
        key += fmt::format(" {}", layer.texture);
    }
    const auto [place, is_new] = known_materials_.emplace(key, model_.materials.size());
    if (is_new) {
        exported.name = fmt::format(
            "{} {}", exported.base ? model_.textures[exported.base->texture].name : "Material",
            place->second);
        model_.materials.push_back(std::move(exported));
    }
    return place->second;
}

} // namespace diorama::sampling
