#include "model/import/pictures.hpp"

#include "core/extensions.hpp"
#include "core/text.hpp"
#include "frame/texel.hpp"
#include "frame/textures.hpp"
#include "image/image.hpp"
#include "model/import/read.hpp"

#include <algorithm>

namespace diorama::importing {
namespace {

using Use = std::optional<model::TextureUse>;

Pictures decode(const model::Model& model, const vfs::Location& file, asset::Loader& loader) {
    std::vector<bool> is_used(model.textures.size());
    for (const model::Material& material : model.materials) {
        for_each_map(material, [&](const Use& use) {
            if (use) {
                is_used[use->texture] = true;
            }
        });
    }
    std::vector<std::string> paths;
    for (const model::Texture& picture : model.textures) {
        const bool is_sought = is_used[paths.size()] && picture.bytes.empty();
        paths.push_back(is_sought ? path_from(file, picture.name, loader) : "");
    }
    Pictures found = loader.textures(paths, &file);
    std::vector<std::optional<Diagnostic>> failures(found.size());
    std::vector<std::vector<Diagnostic>> warnings(found.size());
    loader.workers().for_each(found.size(), 1, [&](std::size_t i) {
        const model::Texture& picture = model.textures[i];
        if (!is_used[i] || picture.bytes.empty()) {
            return;
        }
        const std::string name = file.name() + ':' + picture.name;
        if (Result<Image> image = image::decode(
                picture.bytes, name,
                {.max_pixels = loader.limits().image_pixels, .warnings = &warnings[i]})) {
            found[i] = frame::make_texture(name, *std::move(image));
        } else {
            failures[i] = image.error();
        }
    });
    for (std::size_t i = 0; i < found.size(); ++i) {
        for (const Diagnostic& warning : warnings[i]) {
            loader.warnings().add(warning);
        }
        if (failures[i]) {
            loader.warn_unreadable(asset::Loader::Kind::texture, *failures[i]);
        }
    }
    return found;
}

glm::vec4 mean_of(const Texture& texture) {
    return frame::texel_at({&texture}, {0, 0}, texture.levels.size());
}

bool has_alpha(const Image& image) {
    for (std::size_t i = 3; i < image.pixels.size(); i += 4) {
        if (image.pixels[i] != 255) {
            return true;
        }
    }
    return false;
}

/// The mask's own alpha if it has any, and else its brightness. No base is white.
Image masked(const Texture* base, const Texture& mask) {
    const Image& size = (base ? *base : mask).levels[0];
    const bool by_alpha = has_alpha(mask.levels[0]);
    return frame::paint(size.width, size.height, [&](glm::vec2 place) {
        const glm::vec2 uv = (place + 1.0F) / 2.0F;
        const glm::vec4 cover = frame::texel_at({&mask}, uv);
        return glm::vec4{glm::vec3{frame::texel_at({base}, uv)}, by_alpha ? cover.a : cover.g};
    });
}

void merge_opacity_maps(model::Model& model, Pictures& pictures) {
    std::map<std::pair<const Texture*, const Texture*>, std::size_t> merged;
    for (model::Material& material : model.materials) {
        const Use opacity = std::exchange(material.opacity_map, std::nullopt);
        const Texture* mask = opacity ? pictures[opacity->texture].get() : nullptr;
        const Texture* base = material.base ? pictures[material.base->texture].get() : nullptr;
        if (mask == nullptr || mask == base || (material.base && base == nullptr)) {
            continue;
        }
        material.base = material.base.value_or(*opacity);
        const auto [place, is_new] = merged.try_emplace({base, mask}, pictures.size());
        if (is_new) {
            pictures.push_back(
                frame::make_texture((base ? base : mask)->name, masked(base, *mask)));
            model.textures.push_back({.name = model.textures[material.base->texture].name,
                                      .image = pictures.back()->levels[0]});
        }
        material.base->texture = place->second;
    }
}

bool is_png_or_jpeg(core::ByteView bytes) {
    const std::optional<image::Kind> kind = image::sniff(bytes);
    return kind == image::Kind::png || kind == image::Kind::jpeg;
}

model::Texture embedded(model::Texture texture, const Texture* picture, const vfs::Location& file,
                        asset::Loader& loader) {
    if (picture != nullptr && texture.bytes.empty() && texture.image.pixels.empty()) {
        std::optional<vfs::File> source =
            loader.read(asset::Loader::Kind::texture, path_from(file, texture.name, loader), &file);
        texture.bytes = source ? std::move(source->bytes) : core::Bytes{};
    }
    if (picture == nullptr || !is_png_or_jpeg(texture.bytes)) {
        texture.bytes.clear();
        texture.image = (picture ? picture : frame::stand_in(frame::StandIn::matte))->levels[0];
    }
    texture.name = core::stem_of(loader.files().code_page().to_utf8(texture.name));
    return texture;
}

} // namespace

Pictures load_pictures(model::Model& model, const vfs::Location& file, asset::Loader& loader) {
    Pictures pictures = decode(model, file, loader);
    merge_opacity_maps(model, pictures);
    for (model::Material& material : model.materials) {
        for (Use* map :
             {&material.normal_map, &material.metal_rough_map, &material.occlusion_map}) {
            if (*map && !pictures[(*map)->texture]) {
                // A metal's factor is one wherever a map says which parts are metal.
                material.metalness = map == &material.metal_rough_map ? 0 : material.metalness;
                map->reset();
            }
        }
        // The older formats have one word for both. Normals point out, which is blue.
        if (material.normal_map) {
            const glm::vec4 mean = mean_of(*pictures[material.normal_map->texture]);
            if (std::abs(mean.b - mean.r) + std::abs(mean.b - mean.g) < 0.05F) {
                asset::note_ignored(loader.warnings(), file.name(),
                                    "the height maps of ordinary meshes");
                material.normal_map.reset();
            }
        }
    }
    return pictures;
}

std::vector<Image> pictures_of(model::Model& model, const vfs::Location& file,
                               asset::Loader& loader) {
    for (model::Material& material : model.materials) {
        material.normal_map = material.metal_rough_map = material.occlusion_map = std::nullopt;
    }
    std::vector<Image> images;
    for (const std::shared_ptr<const Texture>& picture : load_pictures(model, file, loader)) {
        images.push_back(picture ? picture->levels[0] : Image{});
    }
    return images;
}

void embed_pictures(model::Model& model, const vfs::Location& file, asset::Loader& loader) {
    const Pictures pictures = load_pictures(model, file, loader);
    std::vector<model::Texture> all = std::exchange(model.textures, {});
    std::map<std::size_t, std::size_t> kept;
    for (model::Material& material : model.materials) {
        for_each_map(material, [&](Use& use) {
            if (!use) {
                return;
            }
            const auto [place, is_new] = kept.try_emplace(use->texture, kept.size());
            if (is_new) {
                model.textures.push_back(embedded(std::move(all[use->texture]),
                                                  pictures[use->texture].get(), file, loader));
            }
            use->texture = place->second;
        });
    }
}

} // namespace diorama::importing
