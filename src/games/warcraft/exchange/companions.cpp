#include "games/warcraft/exchange/companions.hpp"

#include "core/extensions.hpp"
#include "core/listing.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "games/warcraft/format/versions.hpp"
#include "games/warcraft/format/visitor.hpp"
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

} // namespace

std::string fresh_path(const mdx::Model& model, std::string_view name) {
    constexpr std::size_t longest = 60;
    std::string stem{name.substr(0, longest)};
    std::ranges::replace_if(
        stem,
        [](unsigned char letter) {
            return letter >= 0x80 || (std::isalnum(letter) == 0 && letter != '-');
        },
        '_');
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
        if (const std::string& path = texture.path.value;
            texture.replaceable_id == 0 && is_modern(path)) {
            // Reforged keeps a DDS where a model says TIFF.
            if (const auto loaded =
                    context.loader.texture(core::with_ending(path, ".dds"), &context.file.location);
                loaded && extension_of(loaded->name) != ".blp") {
                pictures[path] = loaded->levels[0];
            }
        }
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
        files.push_back({file, *std::move(bytes), sized});
    }
    return files;
}

} // namespace diorama::warcraft
