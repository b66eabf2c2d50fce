#include "demo/vale.hpp"

#include "games/warcraft/map/format/placements.hpp"
#include "games/warcraft/map/map.hpp"
#include "games/warcraft/map/noise.hpp"
#include "games/warcraft/map/relief.hpp"

namespace diorama::demo {
namespace {

namespace w3x = warcraft::w3x;
using warcraft::noise;
using warcraft::TileArea;

constexpr int period = 40;
constexpr glm::vec2 lake{27, 14};
constexpr glm::vec2 low_camp{11, 10};
constexpr glm::vec2 high_camp{22, 31};
constexpr int cliff_row = 25; ///< The first of the high ground, at its ramp.
constexpr int ramp_column = 15;

constexpr std::string_view script = R"(function main takes nothing returns nothing
    local player p = Player(0)
    call CreateUnit(p, 'htow', -1152, -1280, 270)
    call CreateUnit(p, 'hhou', -1568, -1152, 270)
    call CreateUnit(p, 'Hpal', -770, -1090, 40)
    call CreateUnit(p, 'hfoo', -810, -1330, 20)
    call CreateUnit(p, 'hfoo', -690, -1260, 30)
    set p = Player(1)
    call CreateUnit(p, 'ogre', 256, 1408, 270)
    call CreateUnit(p, 'otrb', 640, 1280, 270)
    call CreateUnit(p, 'ogru', -210, 1120, 230)
    call CreateUnit(p, 'ogru', -90, 1010, 250)
    call CreateUnit(Player(PLAYER_NEUTRAL_PASSIVE), 'ngol', -1280, -1792, 0)
    call CreateUnit(Player(PLAYER_NEUTRAL_PASSIVE), 'ngol', 960, 1728, 200)
endfunction
)";

enum Ground : std::uint8_t { dirt, tiles, grass, dark_grass };

float from_lake(glm::vec2 place) {
    return glm::length((place - lake) * glm::vec2{0.8F, 1}) + 1.6F * noise(place / 4.0F);
}

float from_road(glm::vec2 place) {
    const float middle = ramp_column + 0.016F * (place.y - cliff_row) * (place.y - cliff_row) *
                                           (place.y > cliff_row ? 9.0F : -1.0F);
    return std::min(
        {place.y > low_camp.y && place.y < high_camp.y ? std::abs(place.x - middle) : 9.0F,
         glm::distance(place, low_camp) - 3, glm::distance(place, high_camp) - 2.5F});
}

w3x::Corner corner_at(glm::ivec2 corner) {
    const glm::vec2 place{corner};
    const int from_ramp = std::abs(corner.x - ramp_column);
    const float rim = cliff_row - 0.5F + (from_ramp > 3 ? 3.5F * noise({place.x / 5, 0.5F}) : 0);
    return {.height = 34 * noise(place / 6.0F) * glm::smoothstep(0.0F, 4.0F, from_road(place)) -
                      210 * glm::smoothstep(8.0F, 2.0F, from_lake(place)),
            .water = 45,
            .ground = glm::distance(place, high_camp) < 2.5F               ? tiles
                      : from_road(place) < 1.1F || from_lake(place) < 7.2F ? dirt
                      : noise(place / 3.0F, 0, 1) > 0.35F                  ? dark_grass
                                                                           : grass,
            .variation = static_cast<std::uint8_t>(warcraft::random_at(corner, 0, 0).next() % 16),
            .level = static_cast<std::uint8_t>(place.y > rim ? 3 : 2),
            .cliff = 0,
            .is_ramp = from_ramp <= 1 && corner.y >= cliff_row - 2 && corner.y <= cliff_row,
            .has_water = from_lake(place) < 8};
}

std::vector<w3x::Placement> doodads_on(const w3x::Terrain& terrain) {
    const warcraft::Relief relief{terrain};
    std::vector<w3x::Placement> doodads;
    TileArea{{0, 0}, terrain.size - 1}.for_each([&](glm::ivec2 tile) {
        core::Random random = warcraft::random_at(tile % period, 0, 2);
        const glm::vec2 within =
            0.5F + 0.25F * glm::vec2{random.signed_unit(), random.signed_unit()};
        const glm::vec2 place = glm::vec2{tile % period} + within;
        const float wood =
            noise(place / 5.0F, 0, 3) + glm::distance(place, glm::vec2{period} / 2.0F) / 14 - 1.05F;
        const char* const type = wood > 0                ? (place.x > 24 && place.y > 22 ? "FTtw"
                                                            : place.x > 22               ? "YTct"
                                                                                         : "LTlt")
                                 : random.unit() < 0.04F ? "LRrk"
                                 : random.unit() < 0.08F ? "ZPsh"
                                                         : "";
        if (*type != 0 && !relief.is_stepped(tile) && from_road(place) > 2.4F &&
            from_lake(place) > 7.4F) {
            const glm::vec2 at = terrain.place_of(glm::vec2{tile} + within);
            doodads.push_back({.type = type,
                               .position = {at, relief.standing_height(at)},
                               .scale = glm::vec3{0.8F + 0.35F * random.unit()}});
        }
    });
    return doodads;
}

} // namespace

std::map<std::string, core::Bytes> make_vale(int side) {
    w3x::Terrain terrain{.grounds = {"Ldrt", "Ybtl", "Lgrs", "Lgrd"},
                         .cliffs = {"CLgr"},
                         .size = glm::ivec2{side + 1},
                         .origin = glm::vec2{-period * w3x::tile_size / 2}};
    TileArea{{0, 0}, terrain.size}.for_each([&](glm::ivec2 corner) {
        terrain.corners.push_back(corner_at(corner - glm::max(corner - 1, 0) / period * period));
    });
    return {{"war3map.w3e", w3x::write_terrain(terrain)},
            {"war3map.doo", w3x::write_doodads(doodads_on(terrain))},
            {"war3map.j", {script.begin(), script.end()}}};
}

} // namespace diorama::demo
