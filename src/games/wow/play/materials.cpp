#include "games/wow/play/materials.hpp"

#include "asset/omissions.hpp"
#include "frame/lace.hpp"
#include "frame/textures.hpp"

#include <algorithm>

namespace diorama::wow {
namespace {

struct BlendMode {
    Blend blend;
    std::string_view name;
};

constexpr auto blend_modes = std::to_array<BlendMode>({
    {Blend::opaque, "Opaque"},
    {Blend::opaque, "AlphaKey"},
    {Blend::alpha, "Alpha"},
    {Blend::additive, "Add"},
    {Blend::modulate, "Modulate"},
    {Blend::modulate_2x, "Modulate2x"},
    {Blend::modulate_add, "ModulateAdd"},
    {Blend::add_inverse, "InverseAlphaAdd"},
    {Blend::only_inverse, "InverseAlphaOpaque"},
    {Blend::only_alpha, "AlphaOpaque"},
    {Blend::add_whole, "AddNoAlpha"},
    {Blend::alpha, "ConstantAlpha"},
    {Blend::screen, "Screen"},
    {Blend::premultiplied, "Premultiplied"},
});
constexpr std::uint32_t alpha_key = 1;
constexpr std::uint32_t alpha_blend = 2;
constexpr float alpha_key_cutoff = 128.0F / 255;

const BlendMode& blend_mode(std::uint32_t blend) {
    return blend_modes[blend < blend_modes.size() ? blend : alpha_blend];
}

/// What a blend comes to where alpha is one. The two inverse blends have no such equal.
Blend with_full_alpha(Blend blend) {
    if (blend == Blend::alpha || blend == Blend::only_alpha || blend == Blend::premultiplied) {
        return Blend::opaque;
    }
    return blend == Blend::additive ? Blend::add_whole : blend;
}

struct Shader {
    std::size_t textures = 1;
    std::optional<Combine> combine;
    UvSource second_from = UvSource::second;
    UvSource third_from = UvSource::first;
};

constexpr std::array<std::uint32_t, 4> shaders_without_alpha{3, 4, 5, 13};
/// Their first texture's alpha is a mask for the others.
constexpr std::array<std::uint32_t, 6> shaders_with_masks{7, 11, 12, 17, 22, four_layer_shader};
constexpr std::uint32_t lit_as_window = 0x20;

Shader shader_of(const wmo::Material& record) {
    using enum Combine;
    constexpr UvSource second = UvSource::second;
    constexpr UvSource third = UvSource::third;
    constexpr UvSource sphere = UvSource::sphere;
    constexpr auto shaders = std::to_array<Shader>({
        {},                                   // 0 diffuse
        {1, gloss},                           // 1 specular
        {1, gloss},                           // 2 metal
        {2, reflect, sphere},                 // 3 environment
        {},                                   // 4 opaque
        {2, metal, sphere},                   // 5 environment metal
        {2, overlay},                         // 6 two layers
        {3, mix_metal, second, sphere},       // 7 two layers, environment metal
        {2, mix, UvSource::above},            // 8 two layers, terrain
        {2, glow},                            // 9 emissive
        {},                                   // 10 water window
        {3, masked_metal, sphere, second},    // 11 masked environment metal
        {3, metal_glow, sphere, second},      // 12 environment metal, emissive
        {2, mix},                             // 13 two layers, opaque
        {},                                   // 14 submarine window
        {2, mix_glow},                        // 15 two layers, emissive
        {},                                   // 16 terrain
        {3, masked_add, sphere, second},      // 17 additive masked environment metal
        {3, overlay_2x, second, third},       // 18 two layers, doubled
        {2, mix_2x},                          // 19 the same, with no alpha
        {3, overlay_alpha_2x, second, third}, // 20 two layers, alpha
        {},                                   // 21 distant
        {6, ice, second, third},              // 22 parallax
        {9, four_layers, second, third},      // 23 four layers
    });
    return record.shader < shaders.size() ? shaders[record.shader] : Shader{};
}

} // namespace

Material material_for(std::uint32_t blend) {
    Material material{.blend = blend_mode(blend).blend};
    material.alpha_cutoff = blend == alpha_key ? alpha_key_cutoff : 0;
    material.depth_write = is_solid(blend);
    return material;
}

Material material_for(const m2::Material& record) {
    constexpr float model_cutoff = 224.0F / 255;
    const auto has = [&](std::uint16_t flag) { return (record.flags & flag) != 0; };
    Material material = material_for(building_blend(record.blend));
    material.alpha_cutoff = material.alpha_cutoff > 0 ? model_cutoff : 0;
    material.lit = !has(m2::Material::unlit);
    material.fogged = !has(m2::Material::unfogged);
    material.two_sided = has(m2::Material::two_sided);
    material.depth_test = !has(m2::Material::no_depth_test);
    material.depth_write = material.depth_write && !has(m2::Material::no_depth_write);
    return material;
}

Source source_for(std::string_view kind, std::uint32_t blend) {
    return {.kind = kind,
            .filter = static_cast<int>(&blend_mode(blend) - blend_modes.data()),
            .filter_name = blend_mode(blend).name};
}

std::uint32_t building_blend(std::uint16_t model_blend) {
    constexpr std::array<std::uint32_t, 8> blends{0, 1, 2, 10, 3, 4, 5, 13};
    return model_blend < blends.size() ? blends[model_blend] : alpha_blend;
}

std::vector<std::uint32_t> used_textures(const wmo::Material& record) {
    std::vector<std::uint32_t> fields{record.first_texture, record.second_texture,
                                      record.third_texture};
    fields.insert(fields.end(), record.more_textures.begin(), record.more_textures.end());
    if (record.shader == four_layer_shader) {
        std::ranges::rotate(fields, fields.begin() + 1); // Its first is only reflected.
    }
    fields.resize(shader_of(record).textures);
    return fields;
}

std::size_t uv_sets_for(const wmo::Material& record) {
    const Shader shader = shader_of(record);
    const auto reads = [&](UvSource source) {
        return (shader.textures > 1 && shader.second_from == source) ||
               (shader.textures > 2 && shader.third_from == source);
    };
    return record.shader == four_layer_shader ? 4
           : reads(UvSource::third)           ? 3
           : reads(UvSource::second)          ? 2
                                              : 1;
}

Material wall_material(const wmo::Material& record,
                       std::span<const std::shared_ptr<const Texture>> textures,
                       std::shared_ptr<const LayerStack>& stack) {
    const auto has = [&](std::uint32_t flag) { return (record.flags & flag) != 0; };
    const auto sampler = [&](std::size_t i) {
        return Sampler{i < textures.size() ? textures[i].get() : nullptr,
                       !has(wmo::Material::clamp_u), !has(wmo::Material::clamp_v)};
    };
    Material material = material_for(record.blend);
    material.base = sampler(0);
    material.lit = !has(wmo::Material::unlit);
    material.fogged = !has(wmo::Material::unfogged);
    material.two_sided = has(wmo::Material::two_sided);
    const bool lacks_alpha = std::ranges::count(shaders_without_alpha, record.shader) > 0;
    if (lacks_alpha) {
        material.blend = with_full_alpha(material.blend);
        material.alpha_cutoff = 0;
    }

    // With a texture missing, a formula over several would make nonsense of the rest. But a
    // material with room for four layers often has fewer.
    const Shader shader = shader_of(record);
    const auto needed = record.shader == four_layer_shader ? textures.first(1) : textures;
    if (shader.combine &&
        std::ranges::all_of(needed, [](const auto& one) { return one != nullptr; })) {
        Layers& layers = material.layers.emplace(
            Layers{*shader.combine, shader.second_from, shader.third_from, sampler(1), sampler(2)});
        if (lacks_alpha || std::ranges::count(shaders_with_masks, record.shader) > 0) {
            layers.alpha = CombineAlpha::one;
        }
        if (shader.textures > 3) {
            stack = std::make_shared<LayerStack>(
                LayerStack{sampler(3), sampler(4), sampler(5), sampler(6), sampler(7), sampler(8)});
            layers.stack = stack.get();
            layers.weights.x = stack->back().texture ? 1 : 0;
        }
    }
    if (material.base.texture == nullptr) {
        material.base.texture = frame::stand_in(material.blend, false);
        if (frame::cuts_out(material) && material.two_sided) {
            frame::stand_in_with_lace(material);
        }
        // Real textures are dark, and the baked light that suits them would burn the grey out.
        material.color = is_solid(record.blend) ? Color{0.6F, 0.6F, 0.6F, 1} : Color{};
    }
    return material;
}

void note_ignored_features(const wmo::Material& record, std::string_view file,
                           core::Warnings& warnings) {
    if (record.shader > four_layer_shader) {
        asset::note_ignored(warnings, file,
                            "all but the first layer of shader " + std::to_string(record.shader));
    }
    if ((record.flags & lit_as_window) != 0) {
        asset::note_ignored(warnings, file, "the lighting of windows");
    }
}

} // namespace diorama::wow
