#include "games/warcraft/map/relief.hpp"

#include "games/warcraft/map/noise.hpp"

#include <algorithm>

namespace diorama::warcraft {
namespace {

using w3x::Corner;
using w3x::tile_corners;

/// Between what `of` gives for the tile's corners.
auto bilinear(glm::ivec2 tile, glm::vec2 within, const auto& of) {
    return glm::mix(glm::mix(of(tile), of(tile + tile_corners[1]), within.x),
                    glm::mix(of(tile + tile_corners[2]), of(tile + tile_corners[3]), within.x),
                    within.y);
}

/// A corner and its neighbours.
struct Block {
    Block(const w3x::Terrain& terrain, glm::ivec2 middle) {
        for (int i = 0; i < 9; ++i) {
            const glm::ivec2 place = middle + glm::ivec2{i % 3 - 1, i / 3 - 1};
            if (place != glm::clamp(place, glm::ivec2{0}, terrain.size - 1)) {
                continue;
            }
            const Corner& corner = terrain.at(place);
            levels = {std::min<int>(levels.x, corner.level), std::max<int>(levels.y, corner.level)};
            if (corner.is_ramp) {
                ++ramps;
                ramp_levels = {std::min<int>(ramp_levels.x, corner.level),
                               std::max<int>(ramp_levels.y, corner.level)};
            }
        }
    }

    int ramps = 0;
    glm::ivec2 levels{99, 0}; ///< The lowest and the highest.
    glm::ivec2 ramp_levels{99, 0};
};

} // namespace

Relief::Relief(const w3x::Terrain& terrain) : terrain_{terrain} {
    for (int y = 0; y < terrain.size.y; ++y) {
        for (int x = 0; x < terrain.size.x; ++x) {
            letters_.push_back(letter_for({x, y}));
        }
    }
}

char Relief::letter_for(glm::ivec2 corner) const {
    const Corner& own = terrain_.at(corner);
    const Block block{terrain_, corner};
    const int ramp_span = block.ramp_levels.y - block.ramp_levels.x;
    const bool is_upper = ramp_span > 0 && own.level == block.ramp_levels.y;
    if (!own.is_ramp || is_upper) {
        return own.is_ramp ? 'H' : is_upper ? 'B' : 'A';
    }
    if ((block.ramps == 9 && ramp_span == 0) || ramp_span > 1) {
        return 0;
    }
    const auto crosses = [&](glm::ivec2 axis) {
        const Corner& before = terrain_.at(corner - axis);
        const Corner& after = terrain_.at(corner + axis);
        return before.is_ramp && after.is_ramp && before.level != after.level ? 1 : 0;
    };
    const int crossings = crosses({1, 0}) + crosses({0, 1});
    if (crossings == 0) {
        return block.ramps == 9 ? 'S' : 'L';
    }
    return block.levels.y - block.levels.x > 1 ? '\0' : crossings == 1 ? 'R' : 'S';
}

float Relief::level(glm::ivec2 corner) const {
    return static_cast<float>(terrain_.at(corner).level) +
           (letter(corner) == 'R' || letter(corner) == 'S' ? 0.5F : 0);
}

bool Relief::is_ramp(glm::ivec2 tile) const {
    return std::ranges::any_of(tile_corners, [&](glm::ivec2 step) {
        return letter(tile + step) == 'R' || letter(tile + step) == 'S';
    });
}

bool Relief::is_stepped(glm::ivec2 tile) const {
    return std::ranges::any_of(tile_corners,
                               [&](glm::ivec2 step) { return level(tile + step) != level(tile); });
}

const Corner* Relief::cliff_corner(glm::ivec2 tile) const {
    for (int i = -4; i < 25; ++i) {
        const glm::ivec2 step = i < 0 ? tile_corners[i + 4] : glm::ivec2{i / 5, i % 5} - 2;
        if (const Corner& corner = terrain_.at(tile + step); corner.cliff != Corner::no_cliff) {
            return &corner;
        }
    }
    return nullptr;
}

float Relief::hill_height(glm::ivec2 tile, glm::vec2 within) const {
    return bilinear(tile, within, [this](glm::ivec2 corner) { return terrain_.at(corner).height; });
}

glm::vec2 Relief::hill_slope(glm::ivec2 tile, glm::vec2 within) const {
    return bilinear(tile, within, [this](glm::ivec2 corner) {
        const auto rise = [&](glm::ivec2 axis) {
            return terrain_.at(corner + axis).height - terrain_.at(corner - axis).height;
        };
        return glm::vec2{rise({1, 0}), rise({0, 1})} / (2 * w3x::tile_size);
    });
}

float Relief::step_height(glm::ivec2 tile, glm::vec2 within, bool is_dressed) const {
    const float straight =
        bilinear(tile, within, [this](glm::ivec2 corner) { return level(corner); });
    const float ramp = bilinear(tile, within, [this](glm::ivec2 corner) {
        return terrain_.at(corner).is_ramp ? 1.0F : 0.0F;
    });
    // Along an edge all of this follows from that edge's two corners, so tiles meet without gaps.
    const float part = glm::fract(straight);
    const float wander =
        is_dressed ? 0 : 0.6F * part * (1 - part) * noise((glm::vec2{tile} + within) * 2.3F);
    const float stepped = std::floor(straight) + glm::smoothstep(0.25F, 0.75F, part + wander);
    return w3x::level_height * (glm::mix(stepped, straight, ramp) - Corner::level_at_zero);
}

float Relief::standing_height(glm::vec2 place) const {
    const glm::vec2 tiles = (place - terrain_.origin) / w3x::tile_size;
    const glm::vec2 at{core::clamp_finite(tiles.x, 0.0F, static_cast<float>(terrain_.size.x - 1)),
                       core::clamp_finite(tiles.y, 0.0F, static_cast<float>(terrain_.size.y - 1))};
    return bilinear(glm::ivec2{at}, glm::fract(at), [this](glm::ivec2 corner) {
        return terrain_.at(corner).height +
               w3x::level_height * (level(corner) - Corner::level_at_zero);
    });
}

} // namespace diorama::warcraft
