// glTF's materials as a Model's.
#include "core/gamma.hpp"
#include "model/import/gltf/parts.hpp"

namespace diorama::importing::gltf {
namespace {

using Use = std::optional<model::TextureUse>;

float share(double number) {
    return std::clamp(finite(number), 0.0F, 1.0F);
}

/// `placing` is its KHR_texture_transform.
Use use_of(Source& source, int index, int uv_set, const Value& placing) {
    const tinygltf::Texture* texture =
        index == -1 ? nullptr : source.find(source.json.textures, index, "texture");
    if (texture == nullptr) {
        return std::nullopt;
    }
    const int image =
        texture->source != -1
            ? texture->source
            : index_in(member(extension(texture->extensions, "MSFT_texture_dds"), "source"));
    if (image == -1 || source.find(source.model().textures, image, "image") == nullptr) {
        return std::nullopt;
    }
    const int other_set = index_in(member(placing, "texCoord"));
    model::TextureUse use{
        .texture = static_cast<std::size_t>(image),
        .uv_set = static_cast<std::size_t>(other_set >= 0 ? other_set : std::max(uv_set, 0)),
        .transform = {vector_or(member(placing, "offset"), glm::vec2{0}),
                      number_or(member(placing, "rotation"), 0),
                      vector_or(member(placing, "scale"), glm::vec2{1})}};
    if (const tinygltf::Sampler* sampler =
            texture->sampler == -1
                ? nullptr
                : source.find(source.json.samplers, texture->sampler, "sampler")) {
        use.repeat_u = sampler->wrapS != TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE;
        use.repeat_v = sampler->wrapT != TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE;
        use.mirror_u = sampler->wrapS == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT;
        use.mirror_v = sampler->wrapT == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT;
        use.nearest = sampler->magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST;
    }
    return use;
}

Use use_of(Source& source, const auto& info) {
    return use_of(source, info.index, info.texCoord,
                  extension(info.extensions, "KHR_texture_transform"));
}

glm::vec4 shown(glm::vec4 linear) {
    linear = glm::clamp(linear, 0.0F, 1.0F);
    return {core::to_display(linear), linear.a};
}

/// Its diffuse part is the colour. A bright, even highlight over no colour is a metal's.
void read_specular_glossiness(Source& source, const Value& from, model::Material& material) {
    const Value& info = member(from, "diffuseTexture");
    material.base =
        use_of(source, index_in(member(info, "index")), index_in(member(info, "texCoord")),
               member(member(info, "extensions"), "KHR_texture_transform"));
    const glm::vec4 diffuse = vector_or(member(from, "diffuseFactor"), glm::vec4{1});
    const glm::vec3 specular = vector_or(member(from, "specularFactor"), glm::vec3{1});
    const bool is_pictured = from.Has("specularGlossinessTexture");
    const bool is_metal =
        !is_pictured && glm::length(glm::vec3{diffuse}) < 0.05F && glm::length(specular) > 0.5F;
    material.color = shown(is_metal ? glm::vec4{specular, diffuse.a} : diffuse);
    material.metalness = is_metal ? 1 : 0;
    material.roughness =
        is_pictured ? 0.6F : 1 - share(number_or(member(from, "glossinessFactor"), 1));
    if (is_pictured) {
        source.leave_out("maps of specular colour and glossiness");
    }
}

model::Material material_of(Source& source, const tinygltf::Material& from) {
    const auto extended = [&](const char* name, const char* key, float fallback) {
        return number_or(member(extension(from.extensions, name), key), fallback);
    };
    const tinygltf::PbrMetallicRoughness& surface = from.pbrMetallicRoughness;
    model::Material material{.name = from.name,
                             .color = shown(vector_or(surface.baseColorFactor, glm::vec4{1})),
                             .base = use_of(source, surface.baseColorTexture),
                             .alpha = from.alphaMode == "BLEND"  ? model::Alpha::blend
                                      : from.alphaMode == "MASK" ? model::Alpha::mask
                                                                 : model::Alpha::opaque,
                             .alpha_cutoff = std::max(finite(from.alphaCutoff), 0.0F),
                             .two_sided = from.doubleSided,
                             .lit = !from.extensions.contains("KHR_materials_unlit"),
                             .extras = extras_of(from.extras)};
    if (!material.lit) {
        return material; // All else is for programs that lack that extension.
    }
    const float strength = extended("KHR_materials_emissive_strength", "emissiveStrength", 1);
    material.emission = glm::clamp(vector_or(from.emissiveFactor, glm::vec3{0}), 0.0F, 1e9F) *
                        std::clamp(strength, 0.0F, 1e9F);
    material.emission_map = use_of(source, from.emissiveTexture);
    material.normal_map = use_of(source, from.normalTexture);
    material.normal_scale = finite(from.normalTexture.scale);
    material.occlusion_map = use_of(source, from.occlusionTexture);
    material.occlusion_strength = share(from.occlusionTexture.strength);
    if (const Value& other = extension(from.extensions, "KHR_materials_pbrSpecularGlossiness");
        other.IsObject()) {
        read_specular_glossiness(source, other, material);
        return material;
    }
    material.metal_rough_map = use_of(source, surface.metallicRoughnessTexture);
    material.metalness = share(surface.metallicFactor);
    material.roughness = share(surface.roughnessFactor);
    if (extension(from.extensions, "KHR_materials_transmission").Has("transmissionTexture")) {
        source.leave_out("maps of transmission");
    } else if (material.metal_rough_map || material.metalness < 1) {
        material.transmission =
            share(extended("KHR_materials_transmission", "transmissionFactor", 0));
    }
    return material;
}

} // namespace

void read_materials(Source& source) {
    for (const tinygltf::Material& material : source.json.materials) {
        source.model().materials.push_back(material_of(source, material));
    }
}

} // namespace diorama::importing::gltf
