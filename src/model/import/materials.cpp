#include "model/import/materials.hpp"

#include "core/gamma.hpp"
#include "core/text.hpp"
#include "image/image.hpp"

#include <assimp/scene.h>

#include <algorithm>
#include <cstring>

namespace diorama::importing {
namespace {

/// Assimp's own getters would have to be linked.
class Properties {
public:
    explicit Properties(const aiMaterial& material)
        : all_{material.mProperties, material.mNumProperties} {}

    std::string text(std::string_view key, aiTextureType use = aiTextureType_NONE) const {
        constexpr std::size_t length_bytes = 4;
        const aiMaterialProperty* found = find(key, use);
        return found && found->mType == aiPTI_String && found->mDataLength > length_bytes
                   ? std::string{found->mData + length_bytes, found->mDataLength - length_bytes - 1}
                   : "";
    }

    /// Those that are absent keep the value that is given.
    glm::vec4 numbers(std::string_view key, glm::vec4 values) const {
        if (const aiMaterialProperty* found = find(key, aiTextureType_NONE);
            found != nullptr && found->mType == aiPTI_Float) {
            std::memcpy(&values.x, found->mData,
                        std::min<std::size_t>(found->mDataLength, sizeof values));
        }
        for (int i = 0; i < 4; ++i) {
            values[i] = core::clamp_finite(values[i], 0.0F, 1e9F);
        }
        return values;
    }

    /// For flags and enumerations, which are stored in one byte or in four.
    int code(std::string_view key, aiTextureType use = aiTextureType_NONE) const {
        const aiMaterialProperty* found = find(key, use);
        return found && found->mDataLength > 0 ? static_cast<std::uint8_t>(found->mData[0]) : 0;
    }

private:
    const aiMaterialProperty* find(std::string_view key, aiTextureType use) const {
        const auto found = std::ranges::find_if(all_, [&](const aiMaterialProperty* one) {
            return one->mKey.C_Str() == key && one->mSemantic == use && one->mIndex == 0;
        });
        return found == all_.end() ? nullptr : *found;
    }

    std::span<aiMaterialProperty*> all_;
};

core::Bytes file_of(const aiTexture& texture) {
    if (texture.mHeight == 0) {
        const auto* first = reinterpret_cast<const std::uint8_t*>(texture.pcData);
        return {first, first + texture.mWidth};
    }
    Image image{static_cast<int>(texture.mWidth), static_cast<int>(texture.mHeight)};
    for (const aiTexel& texel :
         std::span{texture.pcData, std::size_t{texture.mWidth} * texture.mHeight}) {
        image.pixels.insert(image.pixels.end(), {texel.r, texel.g, texel.b, texel.a});
    }
    return image::encode_png(image);
}

/// Adds each picture to a model's list once.
class Pictures {
public:
    Pictures(const aiScene& scene, std::vector<model::Texture>& pictures) : pictures_{pictures} {
        for (unsigned i = 0; i < scene.mNumTextures; ++i) {
            embedded_["*" + std::to_string(i)] = scene.mTextures[i];
            embedded_[scene.mTextures[i]->mFilename.C_Str()] = scene.mTextures[i];
        }
    }

    std::optional<std::size_t> index_of(const std::string& path) {
        // The second is what Assimp makes up for an LWO surface whose image is not named.
        if (path.empty() || path == "$texture.png") {
            return std::nullopt;
        }
        const auto [place, is_new] = indices_.try_emplace(path, pictures_.size());
        if (is_new) {
            const auto texture = embedded_.find(path);
            pictures_.push_back(
                {path, texture == embedded_.end() ? core::Bytes{} : file_of(*texture->second)});
        }
        return place->second;
    }

private:
    std::vector<model::Texture>& pictures_;
    std::map<std::string, const aiTexture*> embedded_;
    std::map<std::string, std::size_t> indices_;
};

void read_gltf_colors(const Properties& properties, model::Material& material) {
    material.color = properties.numbers("$clr.diffuse", glm::vec4{1});
    material.color = {core::to_display(material.color), material.color.a};
    const std::string mode = properties.text("$mat.gltf.alphaMode");
    material.alpha = mode == "BLEND"  ? model::Alpha::blend
                     : mode == "MASK" ? model::Alpha::mask
                                      : model::Alpha::opaque;
    material.alpha_cutoff = properties.numbers("$mat.gltf.alphaCutoff", glm::vec4{0.5F}).x;
    material.lit = properties.code("$mat.shadingm") != aiShadingMode_Unlit;
}

/// In the older formats a picture replaces the colour, and an opacity of zero is a slip.
void read_classic_colors(const Properties& properties, model::Material& material) {
    if (!material.base) {
        material.color = properties.numbers("$clr.diffuse", glm::vec4{0.66F});
    }
    const float opacity = properties.numbers("$mat.opacity", glm::vec4{1}).x;
    material.color.a = opacity > 0 ? opacity : 1;
    if (material.color.a < 1) {
        material.alpha = model::Alpha::blend;
    } else if (!properties.text("$tex.file", aiTextureType_OPACITY).empty()) {
        material.alpha = model::Alpha::mask;
    }
    if (material.emission_map && material.emission == glm::vec3{0}) {
        material.emission = glm::vec3{1};
    }
}

} // namespace

void read_materials(const aiScene& scene, Kind kind, model::Model& model) {
    Pictures pictures{scene, model.textures};
    for (const aiMaterial* source : std::span{scene.mMaterials, scene.mNumMaterials}) {
        const Properties properties{*source};
        const auto repeats = [&](std::string_view key) {
            return properties.code(key, aiTextureType_DIFFUSE) != aiTextureMapMode_Clamp;
        };
        const auto picture = [&](aiTextureType use) -> std::optional<model::TextureUse> {
            if (const auto index = pictures.index_of(properties.text("$tex.file", use))) {
                return model::TextureUse{*index, repeats("$tex.mapmodeu"),
                                         repeats("$tex.mapmodev")};
            }
            return std::nullopt;
        };
        model::Material material{.name = core::to_utf8(properties.text("?mat.name")),
                                 .base = picture(aiTextureType_DIFFUSE),
                                 .emission = properties.numbers("$clr.emissive", glm::vec4{0}),
                                 .emission_map = picture(aiTextureType_EMISSIVE),
                                 .two_sided = properties.code("$mat.twosided") != 0};
        if (!material.base) {
            material.base = picture(aiTextureType_BASE_COLOR);
        }
        (is_gltf(kind) ? read_gltf_colors : read_classic_colors)(properties, material);
        material.color = glm::min(material.color, 1.0F);
        model.materials.push_back(std::move(material));
    }
}

bool has_other_maps(const aiScene& scene) {
    constexpr std::array read{aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR,
                              aiTextureType_EMISSIVE, aiTextureType_OPACITY};
    const auto is_other = [&](const aiMaterialProperty* one) {
        return one->mKey.C_Str() == std::string_view{"$tex.file"} &&
               std::ranges::count(read, static_cast<aiTextureType>(one->mSemantic)) == 0;
    };
    return std::ranges::any_of(
        std::span{scene.mMaterials, scene.mNumMaterials}, [&](const aiMaterial* material) {
            return std::ranges::any_of(std::span{material->mProperties, material->mNumProperties},
                                       is_other);
        });
}

} // namespace diorama::importing
