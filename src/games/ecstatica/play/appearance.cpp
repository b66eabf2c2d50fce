#include "games/ecstatica/play/appearance.hpp"

#include "frame/textures.hpp"
#include "games/ecstatica/play/gather.hpp"

#include <fmt/core.h>

namespace diorama::ecstatica {
namespace {

constexpr int sphere_side = 128;
constexpr int ramp_length = 32;
constexpr float brightest = 127;

using Palette = std::array<glm::vec3, 256>;

/// Eight ramps from black through a colour to a pale tint of it, in the order of the game's.
Palette own_palette() {
    constexpr std::array<glm::vec3, 8> hues{{{0.5F, 0.5F, 0.5F},
                                             {0.80F, 0.53F, 0.36F},
                                             {0.25F, 0.62F, 0.24F},
                                             {0.62F, 0.62F, 0.64F},
                                             {0.22F, 0.38F, 0.82F},
                                             {0.78F, 0.68F, 0.18F},
                                             {0.80F, 0.17F, 0.14F},
                                             {0.56F, 0.26F, 0.72F}}};
    Palette palette;
    for (std::size_t i = 0; i < palette.size(); ++i) {
        const float level = static_cast<float>(i % ramp_length) / (ramp_length - 1);
        const glm::vec3 hue = hues[i / ramp_length];
        palette[i] = level < 0.75F ? hue * level / 0.75F
                                   : glm::mix(hue, glm::vec3{1}, 1.6F * (level - 0.75F));
    }
    return palette;
}

/// A file of the game that has at least this many bytes.
std::optional<vfs::File> read_table(std::string_view name, std::size_t size, asset::Loader& loader,
                                    std::vector<std::string>& used) {
    for (const std::string_view folder : {"", "GRAPHICS/", "FILES/", "CODE/"}) {
        std::string path = fmt::format("{}{}", folder, name);
        std::optional<vfs::File> file = read_optional(path, loader);
        if (file && file->bytes.size() >= size) {
            used.push_back(std::move(path));
            return file;
        }
        if (file) {
            loader.warn_unreadable(
                asset::Loader::Kind::companion,
                core::error({}, {file->name, file->bytes.size()},
                            fmt::format("it ends before its {} bytes; a stand-in is used", size)));
        }
    }
    return std::nullopt;
}

Palette read_palette(bool is_sequel, asset::Loader& loader, std::vector<std::string>& used) {
    constexpr std::size_t header_size = 32;
    constexpr std::size_t size = header_size + 3 * Palette{}.size();
    std::optional<vfs::File> file =
        read_table(is_sequel ? "PALLETTE.RAW" : "TITLE_S.RAW", size, loader, used);
    file = file ? std::move(file)
                : read_table(is_sequel ? "TITLE_S.RAW" : "PALLETTE.RAW", size, loader, used);
    Palette palette = own_palette();
    for (std::size_t i = 0; file && i < palette.size(); ++i) {
        const std::uint8_t* rgb = &file->bytes[header_size + 3 * i];
        palette[i] = glm::vec3{rgb[0], rgb[1], rgb[2]} / 255.0F;
    }
    return palette;
}

/// From 0 to 127, at a place on the sphere's picture.
float light_at(glm::vec2 place, const std::optional<vfs::File>& shade_map) {
    // Past the rim the picture goes on as at the rim, so that filtering finds no edge.
    place /= std::max(glm::length(place) / 0.98F, 1.0F);
    if (shade_map) {
        const glm::ivec2 cell{(place + 1.0F) * (sphere_side / 2.0F)};
        return static_cast<float>(
            shade_map->bytes[std::size_t{3} * (cell.x * sphere_side + cell.y)] & 0x7F);
    }
    const glm::vec3 normal{place, std::sqrt(1 - glm::dot(place, place))};
    const float facing = glm::dot(normal, glm::normalize(glm::vec3{-0.45F, -0.6F, 0.66F}));
    return brightest * core::clamp_finite(1.3F * facing - 0.3F, -0.55F, 1.0F);
}

glm::vec3 shaded(int colour, float light, const Palette& palette, bool is_sequel) {
    const int darkness = colour == 1 ? 2 : 1 - colour % 2;
    const float level =
        is_sequel ? std::max(light, 0.0F) - brightest * std::array{0.0F, 0.375F, 0.625F}[darkness]
                  : light / 2 + 63 - std::array{0.0F, 48.0F, 80.0F}[darkness];
    if (colour == 0 || level < 0) {
        return palette[0];
    }
    // Between two entries, where the game would band.
    const float entry = std::min(level / 4, ramp_length - 1.001F);
    const std::size_t index =
        ramp_length * std::max(colour / 2, 1) + static_cast<std::size_t>(entry);
    return glm::mix(palette[index], palette[index + 1], glm::fract(entry));
}

} // namespace

Appearance::Appearance(const Catalogue& catalogue, asset::Loader& loader,
                       std::vector<std::string>& used) {
    const std::size_t before = used.size();
    const Palette palette = read_palette(catalogue.is_sequel, loader, used);
    const std::optional<vfs::File> shade_map =
        read_table("SHADEMAP.DAT", std::size_t{3} * sphere_side * sphere_side, loader, used);
    // The sequel's darker rule suits only its own palette.
    const bool as_sequel = catalogue.is_sequel && used.size() > before;
    for (int colour = 0; colour < std::ssize(spheres_); ++colour) {
        const auto painter = [&](glm::vec2 place) {
            return glm::vec4{shaded(colour, light_at(place, shade_map), palette, as_sequel), 1};
        };
        spheres_[colour] = frame::make_texture(fmt::format("colour {}", colour),
                                               frame::paint(sphere_side, sphere_side, painter));
    }
    for (const auto& [id, record] : catalogue.textures) {
        std::size_t next = 0;
        const auto painter = [&, &texels = record.texels](glm::vec2) {
            return glm::vec4{palette[texels[next++]], 1};
        };
        if (!record.texels.empty() && record.texels.size() <= loader.limits().image_pixels) {
            textures_[id] = frame::make_texture(catalogue.name(Table::texture, id),
                                                frame::paint(record.width, record.height, painter));
        }
    }
}

const Texture* Appearance::texture(int id) const {
    const auto found = textures_.find(id);
    return found == textures_.end() ? nullptr : found->second.get();
}

} // namespace diorama::ecstatica
