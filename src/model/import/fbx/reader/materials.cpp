// The materials and pictures of an FBX file.
#include "model/import/fbx/reader/convert.hpp"

#include <algorithm>
#include <map>

namespace diorama::importing::fbx {
namespace {

/// Adds each picture to a model's list once.
class Pictures {
public:
    Pictures(const aiScene& scene, std::vector<model::Texture>& pictures) : pictures_{pictures} {
        for (unsigned i = 0; i < scene.mNumTextures; ++i) {
            embedded_["*" + std::to_string(i)] = scene.mTextures[i];
            embedded_[scene.mTextures[i]->mFilename.C_Str()] = scene.mTextures[i];
        }
    }

    /// For the first of the uses that the material has.
    std::optional<model::TextureUse> use_of(const aiMaterial& material,
                                            std::initializer_list<aiTextureType> uses) {
        for (const aiTextureType use : uses) {
            aiString path;
            std::array<aiTextureMapMode, 3> modes{};
            if (material.GetTexture(use, 0, &path, nullptr, nullptr, nullptr, nullptr,
                                    modes.data()) == aiReturn_SUCCESS &&
                path.length > 0) {
                return model::TextureUse{index_of(path.C_Str()), modes[0] != aiTextureMapMode_Clamp,
                                         modes[1] != aiTextureMapMode_Clamp};
            }
        }
        return std::nullopt;
    }

private:
    std::size_t index_of(const std::string& path) {
        const auto [place, is_new] = indices_.try_emplace(path, pictures_.size());
        if (is_new) {
            model::Texture& picture = pictures_.emplace_back(model::Texture{path});
            // With no height, its width is the size of an image file. FBX embeds nothing else.
            if (const auto found = embedded_.find(path);
                found != embedded_.end() && found->second->mHeight == 0) {
                const auto* first = reinterpret_cast<const std::uint8_t*>(found->second->pcData);
                picture.bytes.assign(first, first + found->second->mWidth);
            }
        }
        return place->second;
    }

    std::vector<model::Texture>& pictures_;
    std::map<std::string, const aiTexture*> embedded_;
    std::map<std::string, std::size_t> indices_;
};

bool has_other_maps(const aiMaterial* material) {
    constexpr std::array read{aiTextureType_DIFFUSE,  aiTextureType_BASE_COLOR,
                              aiTextureType_EMISSIVE, aiTextureType_OPACITY,
                              aiTextureType_NORMALS,  aiTextureType_NORMAL_CAMERA};
    return std::ranges::any_of(
        std::span{material->mProperties, material->mNumProperties}, [&](const auto* one) {
            return one->mKey.C_Str() == std::string_view{"$tex.file"} &&
                   std::ranges::count(read, static_cast<aiTextureType>(one->mSemantic)) == 0;
        });
}

} // namespace

void read_materials(const aiScene& scene, Answer& answer) {
    const std::span all{scene.mMaterials, scene.mNumMaterials};
    Pictures pictures{scene, answer.model.textures};
    for (const aiMaterial* source : all) {
        aiColor4D color{0.66F};
        aiColor4D emission{0};
        float opacity = 1;
        int two_sided = 0;
        source->Get(AI_MATKEY_COLOR_DIFFUSE, color);
        source->Get(AI_MATKEY_COLOR_EMISSIVE, emission);
        source->Get(AI_MATKEY_OPACITY, opacity);
        source->Get(AI_MATKEY_TWOSIDED, two_sided);
        answer.model.materials.push_back(
            {.name = source->GetName().C_Str(),
             .color = {color.r, color.g, color.b, opacity},
             .base = pictures.use_of(*source, {aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR}),
             .emission = {emission.r, emission.g, emission.b},
             .emission_map = pictures.use_of(*source, {aiTextureType_EMISSIVE}),
             .two_sided = two_sided != 0,
             .normal_map =
                 pictures.use_of(*source, {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA}),
             .opacity_map = pictures.use_of(*source, {aiTextureType_OPACITY})});
    }
    if (std::ranges::any_of(all, has_other_maps)) {
        answer.unread.emplace_back("maps other than colour, opacity, emission and normals");
    }
}

} // namespace diorama::importing::fbx
