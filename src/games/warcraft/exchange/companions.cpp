#include "games/warcraft/exchange/companions.hpp"

#include "core/extensions.hpp"
#include "core/hash.hpp"
#include "core/listing.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "games/warcraft/format/versions.hpp"
#include "games/warcraft/format/visitor.hpp"
#include "games/warcraft/play/teams.hpp"
#include "image/image.hpp"
#include "image/source.hpp"
#include "image/texture_writer.hpp"
#include "vfs/path.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::warcraft {
namespace {

std::string extension_of(std::string_view path) {
    return core::lower_case(path.substr(core::without_extension(path).size()));
}

bool is_modern(std::string_view path) {
    return core::is_among(extension_of(path), ".dds .tif");
}

std::set<std::string> normal_maps_of(const mdx::Model& model) {
    std::set<std::string> paths;
    for (const mdx::Material& material : model.materials) {
        for (const mdx::Layer& layer : in_form_of(mdx::version::latest, material).layers) {
            for (const auto& [id, slot] : layer.textures) {
                if (slot == mdx::TextureSlot::normal && indexes(id.value, model.textures)) {
                    paths.insert(model.textures[id.value].path.value);
                }
            }
        }
    }
    return paths;
}

/// The path as it must be for the game, and for a file to be written there.
std::string fit_path(const mdx::Model& model, const std::string& path, bool is_written) {
    const bool is_classic = model.version == mdx::version::classic;
    const vfs::CleanPath clean = vfs::clean(path);
    if (is_written && (clean.escaped || clean.text.empty() || path.size() >= mdx::path_width)) {
        return fresh_path(model, core::stem_of(path));
    }
    const bool loads = is_modern(path)
                           ? !is_classic
                           : !is_written || core::is_among(extension_of(path), ".blp .tga");
    return loads ? path : core::with_ending(path, is_classic ? ".blp" : ".dds");
}

std::shared_ptr<const Texture> load_modern(const mdx::Texture& texture,
                                           const LoadContext& context) {
    if (texture.replaceable_id != 0 || !is_modern(texture.path.value)) {
        return nullptr;
    }
    // Reforged keeps a DDS where a model says TIFF.
    const auto loaded = context.loader.texture(core::with_ending(texture.path.value, ".dds"),
                                               &context.file.location);
    return loaded && extension_of(loaded->name) != ".blp" ? loaded : nullptr;
}

/// Laid over the team's colour, it gives what HD does, which multiplies by that where it is masked.
Image over_team_color(Image colors, const Image& orm) {
    const Image mask = image::resized(orm, colors.width, colors.height);
    for (std::size_t i = 0; i < colors.pixels.size(); i += 4) {
        const std::span pixel = std::span{colors.pixels}.subspan(i, 4);
        const int share = mask.pixels[i + 3];
        const int alpha = UINT8_MAX - share * std::ranges::max(pixel.first(3)) / UINT8_MAX;
        for (std::uint8_t& level : pixel.first(3)) {
            level = static_cast<std::uint8_t>(level * (UINT8_MAX - share) / std::max(alpha, 1));
        }
        pixel[3] = static_cast<std::uint8_t>(alpha);
    }
    return colors;
}

} // namespace

std::string fresh_path(const mdx::Model& model, std::string_view name) {
    constexpr std::size_t longest = 60;
    std::string stem{name};
    if (std::erase_if(stem, [](unsigned char letter) { return letter >= 0x80; }) > 0) {
        stem = fmt::format("{:06x}{}", core::stable_hash(name) % 0x1000000, stem);
    }
    stem.resize(std::min(stem.size(), longest));
    std::ranges::replace_if(
        stem, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '-'; }, '_');
    std::set<std::string> taken;
    for (const mdx::Texture& texture : model.textures) {
        taken.insert(core::lower_case(core::without_extension(texture.path.value)));
    }
    std::string fresh = stem;
    for (int number = 2; taken.contains(core::lower_case(fresh)); ++number) {
        fresh = fmt::format("{}_{}", stem, number);
    }
    return fresh + (model.version == mdx::version::classic ? ".blp" : ".dds");
}

void repath(mdx::Model& model, Pictures& pictures, const std::string& from, const std::string& to) {
    if (auto picture = pictures.extract(from)) {
        picture.key() = to;
        pictures.insert(std::move(picture));
    }
    for (mdx::Texture& texture : model.textures) {
        texture.path = texture.path.value == from ? mdx::Text{to} : texture.path;
    }
}

bool is_modern_texture(const mdx::Texture& texture) {
    return is_modern(texture.path.value);
}

void load_modern_textures(const mdx::Model& model, const LoadContext& context, Pictures& pictures) {
    for (const mdx::Texture& texture : model.textures) {
        if (const auto loaded = load_modern(texture, context)) {
            pictures[texture.path.value] = loaded->levels[0];
        }
    }
}

void keep_team_color(const mdx::Model& hd, mdx::Model& classic, const LoadContext& context,
                     Pictures& pictures, std::set<std::string>& losses) {
    std::map<std::pair<std::string, std::string>, std::int32_t> masked;
    for (std::size_t i = 0; i < std::min(hd.materials.size(), classic.materials.size()); ++i) {
        const mdx::Material material = in_form_of(mdx::version::latest, hd.materials[i]);
        if (material.layers.size() != 1 || material.layers[0].textures.size() <= 1) {
            continue;
        }
        losses.emplace("HD maps of normals, metal, occlusion and emission");
        const auto picture_in = [&](mdx::TextureSlot slot) {
            const auto& textures = material.layers[0].textures;
            const auto used = std::ranges::find(textures, slot, &mdx::LayerTexture::slot);
            return used != textures.end() && indexes(used->id.value, hd.textures)
                       ? load_modern(hd.textures[used->id.value], context)
                       : nullptr;
        };
        const auto colors = picture_in(mdx::TextureSlot::diffuse);
        const auto orm = picture_in(mdx::TextureSlot::orm);
        if (!colors || !orm || image::has_uniform_alpha(orm->levels[0], 0)) {
            continue;
        }
        std::vector<mdx::Layer>& layers = classic.materials[i].layers;
        if (layers.size() != 1 || (layers[0].filter != mdx::FilterMode::none &&
                                   (layers[0].filter != mdx::FilterMode::transparent ||
                                    !image::has_uniform_alpha(colors->levels[0], UINT8_MAX)))) {
            losses.emplace("the team colour of HD materials that are cut out or blended");
            continue;
        }
        const auto [id, is_new] =
            masked.try_emplace({colors->name, orm->name}, classic.textures.size());
        if (is_new) {
            const std::string path =
                fresh_path(classic, fmt::format("{}_team", core::stem_of(colors->name)));
            pictures[path] = over_team_color(colors->levels[0], orm->levels[0]);
            classic.textures.push_back(
                {0, {path}, mdx::Texture::repeat_u | mdx::Texture::repeat_v});
            classic.textures.push_back({team_color_id});
        }
        layers.push_back(layers[0]);
        layers[0].filter = mdx::FilterMode::none;
        layers[0].textures = {{{id->second + 1}}};
        layers[1].filter = mdx::FilterMode::blend;
        layers[1].textures = {{{id->second}}};
    }
}

Result<std::vector<asset::Companion>> companions_of(mdx::Model& model, Pictures pictures,
                                                    const ConvertOptions& options,
                                                    std::set<std::string>& losses) {
    for (const mdx::Texture& texture : model.textures) {
        const std::string path = texture.path.value;
        if (const std::string fit = fit_path(model, path, pictures.contains(path)); fit != path) {
            losses.insert(fmt::format(R"(the path "{}", which is now "{}")", core::to_utf8(path),
                                      core::to_utf8(fit)));
            repath(model, pictures, path, fit);
        }
    }
    const std::set<std::string> normal_maps = normal_maps_of(model);
    std::vector<asset::Companion> files;
    std::set<std::string> written;
    for (const mdx::Texture& texture : model.textures) {
        const std::string& path = texture.path.value;
        const std::string file =
            vfs::clean(is_modern(path) ? core::with_ending(path, ".dds") : path).text;
        auto picture = pictures.extract(path);
        if (!picture || !written.insert(vfs::fold(file)).second) {
            continue;
        }
        const Image& original = picture.mapped();
        const Image sized = image::to_power_of_two(
            image::resized(original, options.texture_size.width, options.texture_size.height));
        if (sized.width != original.width || sized.height != original.height) {
            losses.insert(fmt::format("the size of {}, from {} x {} to {} x {}",
                                      core::to_utf8(file), original.width, original.height,
                                      sized.width, sized.height));
        }
        Result<core::Bytes> bytes = image::encode_texture(
            sized, extension_of(file), {options.quality, normal_maps.contains(path)}, file);
        DIORAMA_TRY(bytes);
        if (const Result<Image> stored = image::decode(*bytes, file);
            stored && stored->pixels != sized.pixels) {
            losses.emplace("the exact pixels of the textures that are written, which are "
                           "compressed as --quality says");
        }
        files.push_back({file, *std::move(bytes), sized});
    }
    return files;
}

} // namespace diorama::warcraft
