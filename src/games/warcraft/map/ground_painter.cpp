#include "games/warcraft/map/ground_painter.hpp"

#include "games/warcraft/map/noise.hpp"

#include <algorithm>

namespace diorama::warcraft {
namespace {

using w3x::cells_in_tile;
using w3x::tile_corners;

constexpr glm::vec3 shadow_color{0.048F, 0.048F, 0.095F};
constexpr float shadow_strength = 0.502F;

std::uint8_t* pixel_at(Image& image, glm::ivec2 at) {
    return &image.pixels[4 * (static_cast<std::size_t>(at.y) * image.width + at.x)];
}

const std::uint8_t* pixel_at(const Image& image, glm::ivec2 at) {
    return &image.pixels[4 * (static_cast<std::size_t>(at.y) * image.width + at.x)];
}

void blend(const std::uint8_t* over, int alpha, std::uint8_t* under) {
    for (int i = 0; i < 3; ++i) {
        under[i] = static_cast<std::uint8_t>((over[i] * alpha + under[i] * (255 - alpha)) / 255);
    }
}

/// The smallest that is at least this high.
const Image& level_for(const Texture& texture, int height) {
    const auto smaller =
        std::ranges::find_if(texture.levels, [&](const Image& one) { return one.height < height; });
    return smaller == texture.levels.begin() ? *smaller : *(smaller - 1);
}

int full_cell(int variation, bool is_wide) {
    if (variation == 16 || variation == 17) {
        return variation == 16 ? 15 : 0;
    }
    return !is_wide ? variation % 2 * 15 : variation < 16 ? 16 + variation : variation - 2;
}

/// Calls `visit(sample, texel)` for each of a grid's samples that the stamp covers. `first` and
/// `step` place the middles of the samples in the world. The texel is white, with the stamp's
/// alpha, for one with no texture.
void for_each_sample(const Stamp& stamp, glm::vec2 first, glm::vec2 step, glm::ivec2 size,
                     const auto& visit) {
    const glm::vec2 a = (stamp.low - first) / step;
    const glm::vec2 b = (stamp.high - first) / step;
    const auto index = [&](glm::vec2 at) {
        return glm::ivec2{glm::clamp(glm::ceil(at), glm::vec2{0}, glm::vec2{size})};
    };
    const TileArea covered{index(glm::min(a, b)), index(glm::max(a, b))};
    const Image* image =
        stamp.texture
            ? &level_for(*stamp.texture, static_cast<int>(std::min(std::abs(b.y - a.y), 1e4F)))
            : nullptr;
    covered.for_each([&](glm::ivec2 sample) {
        const glm::vec2 within = (glm::vec2{sample} - a) / (b - a);
        if (image == nullptr) {
            visit(sample,
                  to_bytes({1, 1, 1, 2.2F * (1 - glm::length(2.0F * within - 1.0F))}).data());
        } else {
            const glm::ivec2 side{image->width, image->height};
            visit(sample, pixel_at(*image, glm::clamp(glm::ivec2{glm::vec2{within.x, 1 - within.y} *
                                                                 glm::vec2{side}},
                                                      glm::ivec2{0}, side - 1)));
        }
    });
}

} // namespace

GroundPainter::GroundPainter(const Map& map, const Relief& relief, const Tileset& tileset)
    : map_{map}, tileset_{tileset} {
    const w3x::Terrain& terrain = map.terrain;
    const auto blight = static_cast<std::uint8_t>(tileset.grounds.size() - 1);
    for (const w3x::Corner& corner : terrain.corners) {
        grounds_.push_back(corner.has_blight ? blight : corner.ground < blight ? corner.ground : 0);
    }
    TileArea{{0, 0}, terrain.size - 1}.for_each([&](glm::ivec2 tile) {
        const std::optional<std::size_t> ground =
            relief.is_cliff(tile) ? tileset.cliff_of(relief.cliff_corner(tile)).ground
                                  : std::nullopt;
        for (std::size_t i = 0; ground && i < tile_corners.size(); ++i) {
            grounds_[terrain.index_of(tile + tile_corners[i])] = static_cast<std::uint8_t>(*ground);
        }
    });
}

float GroundPainter::brightness(glm::ivec2 corner) const {
    const glm::ivec2 within = glm::clamp(corner, map_.playable.low, map_.playable.high - 1);
    return map_.terrain.at(within).is_boundary ? 0.3F : 1;
}

/// The lowest ground among its corners fills it, and each other lies over that.
void GroundPainter::paint_tile(glm::ivec2 tile, glm::ivec2 first_pixel, int side,
                               Image& image) const {
    constexpr std::array corner_bits{2, 1, 8, 4};
    std::array<int, 4> own{};
    std::ranges::transform(tile_corners, own.begin(), [&](glm::ivec2 step) {
        return grounds_[map_.terrain.index_of(tile + step)];
    });
    std::array<int, 4> rising = own;
    std::ranges::sort(rising);
    for (std::size_t layer = 0; layer < rising.size(); ++layer) {
        if (layer > 0 && rising[layer] == rising[layer - 1]) {
            continue;
        }
        const Image& atlas = level_for(*tileset_.grounds[rising[layer]].atlas, 4 * side);
        int cell = layer == 0
                       ? full_cell(map_.terrain.at(tile).variation, atlas.width >= 2 * atlas.height)
                       : 0;
        for (std::size_t i = 0; layer > 0 && i < own.size(); ++i) {
            cell += own[i] == rising[layer] ? corner_bits[i] : 0;
        }
        const glm::ivec2 first = glm::ivec2{cell % 4 + cell / 16 * 4, cell % 16 / 4} * side;
        const bool fits = atlas.height == 4 * side && atlas.width >= atlas.height;
        TileArea{{0, 0}, {side, side}}.for_each([&](glm::ivec2 at) {
            const std::uint8_t* texel =
                pixel_at(atlas, fits ? first + at
                                     : glm::min((first + at) * atlas.height / (4 * side),
                                                glm::ivec2{atlas.width, atlas.height} - 1));
            blend(texel, layer == 0 ? 255 : texel[3], pixel_at(image, first_pixel + at));
        });
    }
}

void GroundPainter::shade(const TileArea& area, int side, std::span<const Stamp> stamps,
                          Image& image) const {
    // One sample for each cell, and a rim of them around the area.
    constexpr float cell_size = w3x::tile_size / cells_in_tile;
    const glm::ivec2 first = area.low * cells_in_tile - 1;
    const glm::ivec2 size = area.size() * cells_in_tile + 2;
    const glm::ivec2 all_cells = (map_.terrain.size - 1) * cells_in_tile;
    std::vector<glm::vec2> samples; // Shadow and brightness.
    TileArea{first, first + size}.for_each([&](glm::ivec2 outer) {
        const glm::ivec2 cell = glm::clamp(outer, glm::ivec2{0}, all_cells - 1);
        const glm::ivec2 tile = cell / cells_in_tile;
        const bool is_shaded =
            !map_.shadows.empty() && map_.shadows[cell.y * all_cells.x + cell.x] != 0;
        // Broad patches hide how our own ground repeats.
        const glm::vec2 place{cell};
        const float patch = tileset_.grounds[grounds_[map_.terrain.index_of(tile)]].is_generated
                                ? 0.07F * noise(place / 19.0F) + 0.05F * noise(place / 6.0F)
                                : 0;
        samples.emplace_back(is_shaded ? 1 : 0, brightness(tile) * (1 + patch));
    });
    for (const Stamp& stamp : stamps) {
        if (stamp.is_shadow) {
            for_each_sample(stamp, map_.terrain.origin + (glm::vec2{first} + 0.5F) * cell_size,
                            glm::vec2{cell_size}, size,
                            [&](glm::ivec2 at, const std::uint8_t* texel) {
                                float& shadow = samples[at.y * size.x + at.x].x;
                                shadow = std::max(shadow, static_cast<float>(texel[3]) / 255);
                            });
        }
    }
    const float cells_in_pixel = float{cells_in_tile} / static_cast<float>(side);
    TileArea{{0, 0}, {image.width, image.height}}.for_each([&](glm::ivec2 at) {
        const glm::vec2 place =
            (glm::vec2{at.x, image.height - 1 - at.y} + 0.5F) * cells_in_pixel + 0.5F;
        const glm::ivec2 low{place};
        const glm::vec2 share = place - glm::vec2{low};
        const glm::vec2* row = &samples[low.y * size.x + low.x];
        const glm::vec2 sample = glm::mix(glm::mix(row[0], row[1], share.x),
                                          glm::mix(row[size.x], row[size.x + 1], share.x), share.y);
        std::uint8_t* pixel = pixel_at(image, at);
        for (int i = 0; i < 3; ++i) {
            const float shaded = glm::mix(static_cast<float>(pixel[i]), 255 * shadow_color[i],
                                          shadow_strength * sample.x);
            pixel[i] = static_cast<std::uint8_t>(std::min(shaded * sample.y + 0.5F, 255.0F));
        }
    });
}

Image GroundPainter::paint(const TileArea& area, int side, std::span<const Stamp> stamps) const {
    const glm::ivec2 size = area.size() * side;
    Image image{size.x, size.y, core::Bytes(std::size_t{4} * size.x * size.y, 255)};
    area.for_each([&](glm::ivec2 tile) {
        paint_tile(tile, glm::ivec2{tile.x - area.low.x, area.high.y - 1 - tile.y} * side, side,
                   image);
    });
    const glm::vec2 step = glm::vec2{1, -1} * w3x::tile_size / static_cast<float>(side);
    for (const Stamp& stamp : stamps) {
        if (!stamp.is_shadow) {
            for_each_sample(stamp, map_.terrain.place_of({area.low.x, area.high.y}) + step / 2.0F,
                            step, size, [&](glm::ivec2 at, const std::uint8_t* texel) {
                                blend(texel, texel[3], pixel_at(image, at));
                            });
        }
    }
    shade(area, side, stamps, image);
    return image;
}

} // namespace diorama::warcraft
