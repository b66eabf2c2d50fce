#include "games/warcraft/map/generated_ground.hpp"

#include "core/extensions.hpp"
#include "core/hash.hpp"
#include "core/text.hpp"
#include "frame/textures.hpp"
#include "games/warcraft/map/noise.hpp"

#include <algorithm>

namespace diorama::warcraft {
namespace {

constexpr int cell_size = 64;

enum class Grain { earth, smooth, grass, leaves, stones, bricks, tiles, rows };

Grain grain_of(std::string_view path) {
    constexpr auto words =
        std::to_array<std::pair<std::string_view, Grain>>({{"brick", Grain::bricks},
                                                           {"tile", Grain::tiles},
                                                           {"marble", Grain::tiles},
                                                           {"square", Grain::tiles},
                                                           {"crops", Grain::rows},
                                                           {"rock", Grain::stones},
                                                           {"stone", Grain::stones},
                                                           {"crack", Grain::stones},
                                                           {"cobble", Grain::stones},
                                                           {"pebble", Grain::leaves},
                                                           {"leaves", Grain::leaves},
                                                           {"vines", Grain::leaves},
                                                           {"blight", Grain::leaves},
                                                           {"grass", Grain::grass},
                                                           {"snow", Grain::smooth},
                                                           {"sand", Grain::smooth},
                                                           {"desert", Grain::smooth},
                                                           {"_ice", Grain::smooth}});
    const std::string name = core::lower_case(core::stem_of(path));
    const auto found = std::ranges::find_if(
        words, [&](const auto& one) { return name.find(one.first) != std::string::npos; });
    return found == words.end() ? Grain::earth : found->second;
}

/// It repeats from 0 to 1, with this many bumps each way.
float bumps(glm::vec2 at, int count, int seed) {
    return noise(at * static_cast<float>(count), count, seed);
}

/// Rounded stones of differing shades, lit from the south-west, with dark joints.
float stones(glm::vec2 at, int count, int seed) {
    const glm::vec2 place = at * static_cast<float>(count);
    float nearest = 9;
    float second = 9;
    float shade = 0;
    for (int i = 0; i < 9; ++i) {
        const glm::ivec2 cell = glm::ivec2{glm::floor(place)} + glm::ivec2{i % 3 - 1, i / 3 - 1};
        core::Random random = random_at(cell, count, seed);
        const glm::vec2 from =
            place - glm::vec2{cell} - 0.1F - 0.8F * glm::vec2{random.unit(), random.unit()};
        const float distance = glm::length(from);
        second = std::min(second, std::max(nearest, distance));
        shade = distance < nearest ? 0.4F * random.signed_unit() + 0.5F * (from.y - from.x) : shade;
        nearest = std::min(nearest, distance);
    }
    return glm::mix(-1.2F, shade + 0.2F, glm::smoothstep(0.0F, 0.18F, second - nearest));
}

/// Slabs in rows, of which every other is shifted.
float slabs(glm::vec2 at, glm::ivec2 count, float shift, int seed) {
    glm::vec2 place = at * glm::vec2{count};
    place.x += shift * glm::mod(std::floor(place.y), 2.0F);
    const glm::vec2 to_joint = (0.5F - glm::abs(glm::fract(place) - 0.5F)) / glm::vec2{count};
    const float shade =
        0.4F * random_at(glm::ivec2{glm::floor(place)} % count, 0, seed).signed_unit();
    return glm::mix(-1.4F, shade + 0.15F,
                    glm::smoothstep(0.0F, 0.025F, std::min(to_joint.x, to_joint.y)));
}

/// About -1 to 1.
float pattern(Grain grain, glm::vec2 at, int seed) {
    const float speckle = 0.6F * bumps(at, 32, seed) + 0.4F * bumps(at, 13, seed);
    switch (grain) {
    case Grain::smooth:
        return 0.12F * speckle;
    case Grain::grass:
        return 0.5F * speckle + 0.45F * noise(at * glm::vec2{48, 16}, 16, seed);
    case Grain::leaves:
        return 0.55F * stones(at, 9, seed) + 0.3F * speckle;
    case Grain::stones:
        return 0.8F * stones(at, 4, seed) + 0.3F * speckle;
    case Grain::bricks:
        return slabs(at, {2, 4}, 0.5F, seed) + 0.2F * speckle;
    case Grain::tiles:
        return 0.7F * slabs(at, {2, 2}, 0, seed) + 0.15F * speckle;
    case Grain::rows:
        return 0.8F * std::sin(8 * core::pi * at.y) + 0.5F * speckle;
    case Grain::earth:
        break;
    }
    return 0.45F * speckle + 0.8F * glm::smoothstep(0.75F, 0.9F, bumps(at, 21, seed));
}

/// How much of a cell is covered, whose number sums its corners: SE 1, SW 2, NE 4 and NW 8.
float cover(int cell, glm::vec2 at, float fringe) {
    const auto bit = [&](int which) { return static_cast<float>(cell >> which & 1); };
    const float share =
        glm::mix(glm::mix(bit(3), bit(2), at.x), glm::mix(bit(1), bit(0), at.x), at.y);
    return glm::smoothstep(0.3F, 0.62F, share + fringe * 4 * share * (1 - share));
}

std::shared_ptr<const Texture> grey_texture(const char* name,
                                            const std::function<float(glm::vec2)>& shade) {
    return frame::make_texture(
        name, frame::paint(128, 128, [&](glm::vec2 at) {
            return glm::vec4{glm::vec3{std::clamp(shade(at * 0.5F + 0.5F), 0.0F, 1.0F)}, 1};
        }));
}

} // namespace

std::shared_ptr<const Texture> generate_atlas(const std::string& path, glm::vec3 color) {
    const Grain grain = grain_of(path);
    const int seed = static_cast<int>(core::stable_hash(path) % 1000);
    const bool is_paved = grain == Grain::bricks || grain == Grain::tiles;
    // The colours are those of minimaps, which are darker than the ground looks in play.
    const glm::vec3 mean =
        glm::pow(glm::mix(color, glm::vec3{glm::length(color) * 0.58F}, 0.12F), glm::vec3{0.85F});
    Image atlas{8 * cell_size, 4 * cell_size};
    atlas.pixels.resize(std::size_t{4} * atlas.width * atlas.height);
    for (int i = 0; i < cell_size * cell_size; ++i) {
        const glm::ivec2 texel{i % cell_size, i / cell_size};
        const glm::vec2 at = (glm::vec2{texel} + 0.5F) / float{cell_size};
        const float shared = pattern(grain, at, seed);
        const float fringe =
            is_paved ? 0.08F * shared : 0.17F * bumps(at, 5, seed) + 0.12F * shared;
        // Cells differ only away from their edges, where they meet any other.
        const float inside = std::sin(core::pi * at.x) * std::sin(core::pi * at.y);
        for (int cell = 0; cell < 32; ++cell) {
            const float patch = inside * noise(at * 4.0F, 0, seed + cell);
            const glm::vec3 shade =
                mean * (1 + 0.2F * shared + (grain == Grain::smooth ? 0.025F : 0.09F) * patch) *
                glm::vec3{1 + (grain == Grain::grass ? 0.14F * patch : 0), 1, 1};
            const glm::ivec2 place =
                glm::ivec2{cell % 4 + cell / 16 * 4, cell % 16 / 4} * cell_size + texel;
            std::ranges::copy(
                to_bytes({shade, cell > 0 && cell < 15 ? cover(cell, at, fringe) : 1}),
                &atlas.pixels[std::size_t{4} * (place.y * atlas.width + place.x)]);
        }
    }
    return frame::make_texture(path, std::move(atlas));
}

const Texture* rock_texture() {
    static const auto made = grey_texture("rock", [](glm::vec2 at) {
        const glm::vec2 warped = at + 0.03F * glm::vec2{bumps(at, 6, 1), bumps(at, 6, 2)};
        return 0.78F + 0.22F * stones(warped, 5, 3) + 0.08F * noise(at * glm::vec2{6, 30}, 6) +
               0.05F * bumps(at, 48, 4);
    });
    return made.get();
}

const Texture* masonry_texture() {
    static const auto made = grey_texture("masonry", [](glm::vec2 at) {
        return 0.8F + 0.22F * slabs(at, {4, 8}, 0.5F, 1) + 0.05F * bumps(at, 40, 2);
    });
    return made.get();
}

const Texture* ripple_texture() {
    static const auto made = grey_texture("ripples", [](glm::vec2 at) {
        const float crest =
            1 - std::abs(0.7F * noise(at * glm::vec2{6, 12}, 6) + 0.3F * bumps(at, 17, 2));
        return 0.84F + 0.16F * std::pow(crest, 8.0F);
    });
    return made.get();
}

const Texture* mottled_texture() {
    static const auto made = grey_texture("mottle", [](glm::vec2 at) {
        return 0.86F + 0.15F * stones(at, 12, 1) + 0.06F * bumps(at, 32, 2);
    });
    return made.get();
}

} // namespace diorama::warcraft
