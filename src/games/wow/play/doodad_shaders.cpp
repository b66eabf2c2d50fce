#include "games/wow/play/doodad_shaders.hpp"

#include <algorithm>

namespace diorama::wow {
namespace {

using enum Combine;
using Alpha = CombineAlpha;

constexpr UvSource t1 = UvSource::first;
constexpr UvSource t2 = UvSource::second;
constexpr UvSource env = UvSource::sphere;

/// The last version whose batches find their UVs through a lookup.
constexpr std::uint32_t lookup_version = 264;

// The bits of a batch's shader number.
constexpr std::uint16_t names_effect = 0x8000;
constexpr std::uint16_t uses_second_uvs = 0x4000;
constexpr std::uint16_t first_is_reflected = 0x80;
constexpr std::uint16_t second_is_reflected = 0x8;

/// What a texture does to those before it, as the fixed pipeline had it.
enum Operation : std::uint16_t {
    opaque,
    mod,
    mod_decal,
    plus,
    mod_2x,
    fade,
    mod_2x_no_alpha,
    plus_no_alpha
};

constexpr auto effects = std::to_array<DoodadShader>({
    {2, masked_2x, Alpha::one, {t1, env}}, // 0
    {2, glow, Alpha::one, {t1, env}},
    {2, glow_unmasked, Alpha::one, {t1, env}},
    {3, masked_2x_glow, Alpha::one, {t1, env, t1}, false, true},
    {2, glow, Alpha::first, {t1, env}},
    {2, glow, Alpha::one, {t1, t1}}, // 5
    {2, glow, Alpha::first, {t1, t1}},
    {2, glow_unmasked, Alpha::first, {t1, env}},
    {2, masked_decal, Alpha::one, {t1, env}},
    {3, decal_on_2x, Alpha::one, {t1, env, t1}},
    {2, glow, Alpha::one, {t1, t1}, false, true}, // 10
    {2, add_unmasked, Alpha::first, {t1, env}},
    {2, masked, Alpha::one, {t1, env}},
    {2, glow, Alpha::first, {t1, env}, false, true},
    {2, glow, Alpha::first, {t1, t1}, false, true},
    {2, glow, Alpha::one, {t1, t2}, false, true}, // 15
    {2, decal_glow, Alpha::one, {t1, env}, false, true},
    {3, masked_2x_unlit, Alpha::one, {t1, env, t1}, false, true},
    {3, cross_fade, Alpha::first, {t1, t1, t1}, false, true},
    {1, modulate, Alpha::first, {t1}, true},
    {3, masked_metal, Alpha::one, {t1, env, t2}}, // 20
    {2, modulate, Alpha::product, {t1, t2}, true},
    {3, cross_fade, Alpha::first, {t1, t1, t1}, false, true},
    {2, decal, Alpha::one, {t1, t1}},
    {3, masked_2x_unlit, Alpha::one, {t1, env, t2}, false, true},
    {1, modulate, Alpha::first, {env}, true}, // 25
    {3, emblem_border, Alpha::first, {t1, t2, t1}},
    {2, emblem, Alpha::first, {t1, t2}},
    {3, emblem_border, Alpha::one, {t1, t2, t1}},
    {},
    {3, modulate, Alpha::product, {t1, t2, t2}}, // 30
    {3, modulate, Alpha::product, {t1, t2, t2}},
    {},
    {2, mix_2x, Alpha::product_2x, {t1, t2}, true},
    {1, modulate, Alpha::first, {t1}, true},
    {2, modulate, Alpha::product, {t1, t2}, true}, // 35
});

DoodadShader pair_shader(bool first_has_alpha, std::uint16_t second) {
    const Alpha own = first_has_alpha ? Alpha::first : Alpha::one;
    switch (second) {
    case opaque:
        return {2, modulate, own};
    case plus:
        return first_has_alpha ? DoodadShader{2, add, Alpha::sum} : DoodadShader{2, glow, own};
    case plus_no_alpha:
        return {2, first_has_alpha ? add : glow, own};
    case mod_2x:
        return {2, mix_2x, first_has_alpha ? Alpha::product_2x : Alpha::second_2x};
    case mod_2x_no_alpha:
        return {2, mix_2x, own};
    default:
        return {2, modulate, first_has_alpha ? Alpha::product : Alpha::second};
    }
}

/// Of a batch that has two textures or more.
DoodadShader combiner_shader(const m2::Batch& batch, const m2::Model& model) {
    const std::size_t number = batch.shader;
    if (number + 1 < model.combiners.size()) {
        return pair_shader(model.combiners[number] != opaque, model.combiners[number + 1]);
    }
    // The old client works the number out as it loads, and its files leave it zero.
    return number == 0 && model.version <= lookup_version
               ? pair_shader(true, mod)
               : pair_shader((number & 0x70) != 0, number & 0x7);
}

UvSource uv_source(const m2::Batch& batch, const m2::Model& model, std::size_t texture) {
    const bool has_bits = model.combiners.empty() && batch.shader != 0;
    if (const std::size_t entry = batch.uv_set + texture;
        entry < model.uv_set_lookup.size() && (model.version <= lookup_version || !has_bits)) {
        const std::int16_t set = model.uv_set_lookup[entry];
        return set < 0 ? env : set == 1 ? t2 : t1;
    }
    const auto has = [&](std::uint16_t bit) { return has_bits && (batch.shader & bit) != 0; };
    const bool is_last = texture + 1 >= batch.texture_count;
    return has(texture == 0 ? first_is_reflected : second_is_reflected) ? env
           : is_last && has(uses_second_uvs)                            ? t2
                                                                        : t1;
}

} // namespace

DoodadShader shader_of(const m2::Batch& batch, const m2::Model& model) {
    if ((batch.shader & names_effect) != 0) {
        // The old client counts them from one.
        const std::size_t effect =
            std::size_t{batch.shader} - names_effect - (model.version <= lookup_version ? 1 : 0);
        return effect < effects.size() ? effects[effect] : DoodadShader{};
    }
    DoodadShader shader = batch.texture_count > 1 ? combiner_shader(batch, model) : DoodadShader{};
    shader.uvs = {uv_source(batch, model, 0), uv_source(batch, model, 1), t1};
    return shader;
}

} // namespace diorama::wow
