// A Model's textures and materials as glTF's.
#include "core/gamma.hpp"
#include "image/image.hpp"
#include "model/gltf/output.hpp"

namespace diorama::gltf {
namespace {

int wrap_of(bool repeat, bool mirror) {
    return !repeat  ? TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE
           : mirror ? TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT
                    : TINYGLTF_TEXTURE_WRAP_REPEAT;
}

Value pair_of(glm::vec2 pair) {
    return Value{Value::Array{Value{double{pair.x}}, Value{double{pair.y}}}};
}

class MaterialWriter {
public:
    explicit MaterialWriter(Output& output) : output_{output}, gltf_{output.file} {}

    void add(const model::Texture& texture) {
        tinygltf::Image& image = gltf_.images.emplace_back();
        image.name = texture.name;
        const std::string_view start = core::as_text(texture.bytes);
        if (!texture.image.pixels.empty()) {
            image.mimeType = "image/png";
            image.bufferView = output_.view_of(image::encode_png(texture.image), 0);
        } else if (start.starts_with("\x89PNG") || start.starts_with("\xFF\xD8")) {
            image.mimeType = start[1] == 'P' ? "image/png" : "image/jpeg";
            image.bufferView = output_.view_of(texture.bytes, 0);
        } else {
            image.uri = texture.name;
        }
    }

    int texture_of(const std::optional<model::TextureUse>& use) {
        if (!use) {
            return -1;
        }
        tinygltf::Sampler sampler;
        sampler.wrapS = wrap_of(use->repeat_u, use->mirror_u);
        sampler.wrapT = wrap_of(use->repeat_v, use->mirror_v);
        sampler.magFilter = use->nearest ? TINYGLTF_TEXTURE_FILTER_NEAREST : -1;
        const auto [place, is_new] = textures_.try_emplace(
            {use->texture, sampler.wrapS, sampler.wrapT, use->nearest}, gltf_.textures.size());
        if (is_new) {
            tinygltf::Texture& texture = gltf_.textures.emplace_back();
            texture.source = static_cast<int>(use->texture);
            texture.sampler = append(gltf_.samplers, sampler);
        }
        return place->second;
    }

    void set(auto& info, const std::optional<model::TextureUse>& use) {
        if (!use) {
            return;
        }
        info.index = texture_of(use);
        info.texCoord = static_cast<int>(use->uv_set);
        if (const model::UvTransform& by = use->transform; by != model::UvTransform{}) {
            output_.extend(info.extensions, "KHR_texture_transform",
                           {{"offset", pair_of(by.offset)},
                            {"rotation", Value{double{by.radians}}},
                            {"scale", pair_of(by.scale)}});
        }
    }

    void add(const model::Material& source) {
        constexpr std::array alpha_modes{"OPAQUE", "MASK", "BLEND"};
        tinygltf::Material material;
        material.name = source.name;
        material.alphaMode = alpha_modes[static_cast<std::size_t>(source.alpha)];
        material.alphaCutoff =
            source.alpha == model::Alpha::mask ? source.alpha_cutoff : material.alphaCutoff;
        material.doubleSided = source.two_sided;
        tinygltf::PbrMetallicRoughness& surface = material.pbrMetallicRoughness;
        surface.baseColorFactor =
            numbers_of(glm::vec4{core::to_linear(source.color), source.color.a});
        surface.metallicFactor = source.metalness;
        surface.roughnessFactor = source.roughness;
        material.occlusionTexture.strength = source.occlusion_strength;
        material.normalTexture.scale = source.normal_scale;
        set(surface.baseColorTexture, source.base);
        set(surface.metallicRoughnessTexture, source.metal_rough_map);
        set(material.occlusionTexture, source.occlusion_map);
        set(material.normalTexture, source.normal_map);
        set(material.emissiveTexture, source.emission_map);
        if (source.transmission > 0) {
            output_.extend(material.extensions, "KHR_materials_transmission",
                           {{"transmissionFactor", Value{double{source.transmission}}}});
        }
        const float strength =
            std::max({source.emission.r, source.emission.g, source.emission.b, 1.0F});
        material.emissiveFactor = numbers_of(source.emission / strength);
        if (strength > 1) {
            output_.extend(material.extensions, "KHR_materials_emissive_strength",
                           {{"emissiveStrength", Value{double{strength}}}});
        }
        if (!source.lit) {
            output_.extend(material.extensions, "KHR_materials_unlit", {});
        }
        if (source.lightmap) {
            // Twice its strength in display space. A program that lacks the extension shades by it.
            constexpr double intensity = 4.595;
            material.occlusionTexture.index = texture_of(source.lightmap);
            material.occlusionTexture.texCoord = 1;
            output_.extend(material.extensions, "MOZ_lightmap",
                           {{"index", Value{material.occlusionTexture.index}},
                            {"texCoord", Value{1}},
                            {"intensity", Value{intensity}}});
        }
        Value::Array further;
        for (const model::TextureUse& use : source.layers) {
            further.emplace_back(texture_of(use));
        }
        material.extras = value_of(
            source.extras, further.empty() ? Value::Object{}
                                           : Value::Object{{"further_textures", Value{further}}});
        gltf_.materials.push_back(std::move(material));
    }

private:
    Output& output_;
    tinygltf::Model& gltf_;
    std::map<std::tuple<std::size_t, int, int, bool>, int> textures_;
};

} // namespace

void add_materials(const model::Model& model, Output& output) {
    MaterialWriter writer{output};
    for (const model::Texture& texture : model.textures) {
        writer.add(texture);
    }
    for (const model::Material& material : model.materials) {
        writer.add(material);
    }
}

} // namespace diorama::gltf
