#include "model/import/looks.hpp"

#include "core/gamma.hpp"
#include "core/text.hpp"
#include "core/units.hpp"
#include "frame/textures.hpp"
#include "image/image.hpp"
#include "model/import/read.hpp"

#include <algorithm>

namespace diorama::importing {
namespace {

using Textures = std::map<std::size_t, std::shared_ptr<const Texture>>;

/// Fills in the texture of each picture that is a key.
void decode(const model::Model& model, const vfs::Location& file, asset::Loader& loader,
            Textures& textures) {
    std::vector<const model::Texture*> pictures;
    std::vector<std::string> paths;
    for (const auto& [index, texture] : textures) {
        const model::Texture& picture = *pictures.emplace_back(&model.textures[index]);
        paths.push_back(picture.bytes.empty() ? path_from(file, picture.name, loader) : "");
    }
    std::vector<std::shared_ptr<const Texture>> found = loader.textures(paths, &file);
    std::vector<std::optional<Diagnostic>> failures(pictures.size());
    std::vector<std::vector<Diagnostic>> warnings(pictures.size());
    loader.workers().for_each(pictures.size(), 1, [&](std::size_t i) {
        if (pictures[i]->bytes.empty()) {
            return;
        }
        const std::string name = file.name() + ':' + pictures[i]->name;
        if (Result<Image> image = image::decode(
                pictures[i]->bytes, name,
                {.max_pixels = loader.limits().image_pixels, .warnings = &warnings[i]})) {
            found[i] = frame::make_texture(name, *std::move(image));
        } else {
            failures[i] = image.error();
        }
    });
    std::size_t i = 0;
    for (auto& [index, texture] : textures) {
        for (const Diagnostic& warning : warnings[i]) {
            loader.warnings().add(warning);
        }
        if (failures[i]) {
            loader.warn_unreadable(asset::Loader::Kind::texture, *failures[i]);
        }
        texture = found[i++];
    }
}

asset::MaterialPass pass_of(const model::Material& material,
                            const std::optional<model::TextureUse>& picture, Blend blend,
                            const Textures& textures) {
    asset::MaterialPass pass{.pass = blend == Blend::opaque ? Pass::solid : Pass::blended,
                             .texture = picture ? textures.at(picture->texture) : nullptr};
    pass.material = {
        .base = {picture && !pass.texture ? frame::stand_in(blend, false) : pass.texture.get(),
                 !picture || picture->repeat_u, !picture || picture->repeat_v},
        .blend = blend,
        .depth_write = blend == Blend::opaque,
        .two_sided = material.two_sided};
    return pass;
}

asset::SurfaceMaterial look_of(const model::Material& material, const Textures& textures) {
    const Blend blend = material.alpha == model::Alpha::blend ? Blend::alpha : Blend::opaque;
    asset::SurfaceMaterial look{{pass_of(material, material.base, blend, textures)}};
    Material& base = look.passes.front().material;
    base.color = core::plain(material.color);
    base.alpha_cutoff = material.alpha == model::Alpha::mask ? material.alpha_cutoff : 0;
    base.lit = material.lit;
    if (material.lit && !material.base) {
        // In the default light, what is brighter than this loses its shading.
        constexpr float brightest = 0.82F;
        const float peak = std::max({base.color.r, base.color.g, base.color.b, brightest});
        base.color = core::plain(material.color * glm::vec4{glm::vec3{brightest / peak}, 1});
    }

    const glm::vec3 emission = material.emission;
    if (const float peak = std::max({emission.r, emission.g, emission.b}); peak > 0) {
        asset::MaterialPass glow =
            pass_of(material, material.emission_map, Blend::add_whole, textures);
        glow.material.color =
            core::plain(glm::vec4{core::to_display(emission / std::max(peak, 1.0F)), 1});
        glow.material.lit = false;
        look.passes.push_back(std::move(glow));
    }
    return look;
}

} // namespace

std::shared_ptr<const asset::Asset> asset_of(model::Model model, const vfs::Location& file,
                                             asset::Loader& loader,
                                             const MaterialOverride& override_of) {
    asset::StaticShape shape{.looks = std::vector<asset::SurfaceMaterial>(model.materials.size())};
    std::set<std::size_t> used;
    for (model::Mesh& object : model.meshes) {
        for (model::Surface& surface : object.surfaces) {
            used.insert(surface.material);
            shape.surfaces.push_back(std::move(surface));
        }
    }
    std::vector<std::size_t> own;
    Textures textures;
    for (const std::size_t index : used) {
        const model::Material& material = model.materials[index];
        if (std::optional<asset::SurfaceMaterial> other =
                override_of ? override_of(material) : std::nullopt) {
            shape.looks[index] = *std::move(other);
            continue;
        }
        own.push_back(index);
        for (const auto& picture : {material.base, material.emission_map}) {
            if (picture) {
                textures.try_emplace(picture->texture);
            }
        }
    }
    decode(model, file, loader, textures);
    for (const std::size_t index : own) {
        shape.looks[index] = look_of(model.materials[index], textures);
    }
    return asset::static_asset({.file = core::to_utf8(file.name()),
                                .to_stage = core::plain(glm::mat4{model.to_stage}),
                                .map_units = model.metres_per_unit
                                                 ? *model.metres_per_unit * core::map_units_in_metre
                                                 : 1},
                               std::move(shape));
}

std::vector<Image> pictures_of(const model::Model& model, const vfs::Location& file,
                               asset::Loader& loader) {
    Textures textures;
    for (std::size_t i = 0; i < model.textures.size(); ++i) {
        textures.try_emplace(i);
    }
    decode(model, file, loader, textures);
    std::vector<Image> pictures;
    for (const auto& [index, texture] : textures) {
        pictures.push_back(texture ? texture->levels[0] : Image{});
    }
    return pictures;
}

} // namespace diorama::importing
