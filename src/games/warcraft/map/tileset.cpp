#include "games/warcraft/map/tileset.hpp"

#include "core/extensions.hpp"
#include "core/text.hpp"
#include "games/warcraft/map/generated_ground.hpp"
#include "games/warcraft/map/noise.hpp"
#include "games/warcraft/map/types.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::warcraft {
namespace {

constexpr std::size_t most_grounds = 64;

constexpr auto stock = std::to_array<StockTileset>({
    {'L', "LordaeronSummer/Lords_", "Lords", 0x183963, -89.6F, "di drt gr grs",
     "drt Dirt 90673a dro DirtRough 8c6438 drg DirtGrass 78692b rok Rock 867159 grs Grass 2b6c1a "
     "grd GrassDark 1a5812"},
    {'F', "LordaeronFall/Lordf_", "Lordf", 0x382961, -89.6F, "di drt gr grs",
     "drt Dirt 735835 dro DirtRough 6d5435 drg DirtGrass 6e5423 rok Rock 7e604c grs Grass 6b4917 "
     "grd GrassDark 5d4117"},
    {'W', "LordaeronWinter/Lordw_", "Lordw", 0x2E2E7A, -89.6F, "gr grs sn snw",
     "drt Dirt 4e513d dro DirtRough 4a4d3e sng SnowGrass 4d5549 rok Rock 5d554c grs Grass 2e4744 "
     "snw Snow aac2d5"},
    {'B', "Barrens/Barrens_", "Barrens", 0x382666, -89.6F, "de dsr gr grr",
     "drt Dirt 543623 drh DirtRough 4d331c drr Pebbles 562e1c drg DirtGrass 4d2f13 dsr Desert "
     "815430 dsd DesertDark 6e4426 flr Rock 603526 grr Grass 724412"},
    {'A', "Ashenvale/Ashen_", "Ashen", 0x1A2962, -76.8F, "di drt gr grs",
     "drt Dirt 45441a drd DirtRough 383d15 grs Grass 2e5517 rck Rock 676f44 grd GrassLumpy 30481a "
     "vin Vines 325524 drg DirtGrass 30470d lvd leaves 304026"},
    {'C', "Felwood/Felwood_", "Felwood", 0x0D1F5F, -89.6F, "di drt gr grs",
     "drt Dirt 263a33 drd DirtRough 203026 pos Poison 245f19 rck Rock 1e3623 vin Vines 2d5133 grs "
     "Grass 1a3d26 lvg Leaves 213e30"},
    {'N', "Northrend/North_", "North", 0x152975, -89.6F, "di drt sn snw",
     "drt dirt 264039 drd dirtdark 1d3830 rck rock 0e2b26 grs Grass 17514f ice ice 4e95ad snw Snow "
     "a9c2d5 snr SnowRock a4bacb"},
    {'Y', "Cityscape/City_", "Village", 0x1F2164, -89.6F, "di drt sq sqd",
     "drt Dirt 4f4c28 dtr DirtRough 454424 blm BlackMarble 2a241a btl BrickTiles 8b7f6b sqd "
     "SquareTiles 867454 rtl RoundTiles 676056 gsb Grass 1a4414 hdg GrassTrim 2f3a15 wmb "
     "WhiteMarble 9e9892"},
    {'X', "Dalaran/Dalaran_", "Village", 0x35247A, -89.6F, "di drt sq sqd",
     "drt Dirt 4a4531 dtr DirtRough 423d28 blm BlackMarble 331f24 btl BrickTiles 918281 sqd "
     "SquareTiles 604659 rtl RoundTiles 8b7e77 gsb Grass 244412 hdg GrassTrim 333a15 wmb "
     "WhiteMarble 9e9b9b"},
    {'V', "Village/Village_", "Village", 0x102661, -89.6F, "di drt gr grt",
     "drt Dirt 4e4c27 drr DirtRough 454424 crp Crops 425026 cbp CobblePath 4a4428 stp StonePath "
     "5a5136 grs GrassShort 45511d rck Rocks 626747 grt GrassThick 1a4415"},
    {'Q', "VillageFall/VillageFall_", "VillageFall", 0x2A2669, -89.6F, "di drt gr grt",
     "drt Dirt 4d492e drr DirtRough 424126 crp Crops 484821 cbp CobblePath 473b26 stp StonePath "
     "514c3a grs GrassShort 4d3a17 rck Rocks 685844 grt GrassThick 56390d"},
    {'D', "Dungeon/Cave_", "Cave", 0x642315, -96.0F, "di drt sq sqd",
     "drt Dirt 421c17 brk Brick 4a2018 rds RedStones 55140d lvc LavaCracks 5e1c10 lav Lava 851f0f "
     "dkr DarkRocks 471c19 grs GreyStones 40302e sqd SquareTiles 4c2b29"},
    {'G', "Dungeon2/G", "Dungeon", 0x173A6A, -76.8F, "di drt sq sqd",
     "drt Dirt 172729 brk Brick 1a2d2b rds RedStones 182242 lvc LavaCracks 254948 lav Lava 2c6a60 "
     "dkr DarkRocks 1a2224 grs GreyStones 1b1e1d sqd SquareTiles 2f4040"},
    {'Z', "Ruins/Ruins_", "Ruins", 0x10325E, -89.6F, "di drt lb bkl",
     "drt Dirt 6a6a38 dtr DirtRough 666430 drg DirtGrass 516b27 bks SmallBricks 4d572d san Sand "
     "767644 bkl LargeBricks 8a834d til RoundTiles 5e6936 grs Grass 1a5710 vin GrassDark 003600"},
    {'I', "Icecrown/Ice_", "Ice", 0x115473, -89.6F, "rb rbk sn snw",
     "drt Dirt 1c3335 dtr DirtRough 1c2e33 dki DarkIce 1e808f bkb BlackBricks 031419 rbk "
     "RuneBricks 1f3239 tbk TiledBricks 0b2e33 ice Ice 66bdd3 bsq BlackSquares 202927 snw Snow "
     "8cc7da"},
    {'O', "Outland/Outland_", "Outland", 0x000000, -192.0F, "di smb rd aby",
     "drt Dirt 651a08 dtr DirtLight 692e15 smb RoughDirt 491606 fst DirtCracked 651e0b lgb "
     "FlatStones 382603 rok Rock 2a0502 fsl FlatStonesLight 683015 aby Abyss 010101"},
    {'K', "BlackCitadel/Citadel_", "Citadel", 0x382961, -89.6F, "di drt dt dkt",
     "drt Dirt 3c140c fsl DirtLight 5a2412 dtr RoughDirt 4e1706 fst FlatStones 4a1c10 smb "
     "SmallBricks 521c10 lgb LargeBricks 481a10 sqt SquareTiles 300d08 dkt DarkTiles 240d0d"},
    {'J', "DalaranRuins/DRuins_", "DRuins", 0x2A6158, -89.6F, "di drt sq sqd",
     "drt Dirt 383329 dtr DirtRough 2e2b1c blm BlackMarble 261a1a btl BrickTiles 362d28 sqd "
     "SquareTiles 3e3436 rtl RoundTiles 2e2826 gsb Grass 242815 hdg GrassTrim 262c16 wmb "
     "WhiteMarble 4e4144"},
});

std::optional<GroundTile> tile_in(const StockTileset& tileset, std::string_view ending) {
    const std::vector<std::string_view> words = core::split(tileset.tiles, " ");
    for (std::size_t i = 0; i < words.size(); i += 3) {
        if (words[i] == ending || ending.empty()) {
            std::uint32_t rgb = 0;
            std::from_chars(words[i + 2].data(), words[i + 2].data() + words[i + 2].size(), rgb,
                            16);
            return GroundTile{fmt::format("TerrainArt/{}{}.blp", tileset.prefix, words[i + 1]),
                              color_of(rgb)};
        }
    }
    return std::nullopt;
}

/// For an id that is none, one that ends as it does, or else the first of the map's tileset.
GroundTile stock_tile(std::string id, char usual_tileset) {
    // Such an id as "cLc1" is that of the ground around a cliff.
    if (id[0] == 'c' && id[2] == 'c') {
        const bool is_second = (id[3] == '1') != (id[1] == 'K');
        id = id[1] + std::string{core::split(stock_tileset(id[1]).cliffs, " ")[is_second ? 3 : 1]};
    }
    const std::string_view ending = std::string_view{id}.substr(1);
    std::optional<GroundTile> tile = tile_in(stock_tileset(id[0]), ending);
    for (auto other = stock.begin(); !tile && other != stock.end(); ++other) {
        tile = tile_in(*other, ending);
    }
    return tile ? *tile : tile_in(stock_tileset(usual_tileset), "").value_or(GroundTile{});
}

CliffType cliff_type(const std::string& id, const w3x::Terrain& terrain,
                     const std::optional<Table>& table) {
    const std::vector<std::string_view> words = core::split(stock_tileset(id[1]).cliffs, " ");
    const bool is_second = id.ends_with(words[2]);
    std::string ground = id[1] + std::string{words[is_second ? 3 : 1]};
    CliffType type{.texture_path =
                       fmt::format("ReplaceableTextures/Cliff/Cliff{:d}.blp", is_second)};
    if (id.ends_with("sq") || id.ends_with("lb") || id.ends_with("rb") || id.ends_with("dt")) {
        type.model_folder = "CityCliffs";
        type.ramp_folder = "CityCliffTrans";
    }
    // Bare rock is greyer and paler than the earth of its tileset.
    const glm::vec3 earth =
        stock_tile(type.is_masonry() ? ground : id[1] + std::string{"drt"}, terrain.tileset).color;
    type.color = glm::mix(earth, glm::vec3{glm::length(earth) * 0.6F}, 0.45F) * 1.1F + 0.16F;
    if (const std::optional<Row> row = table ? table->find(id) : std::nullopt) {
        type.model_folder = row->text("cliffModelDir");
        type.ramp_folder = row->text("rampModelDir");
        type.texture_path = fmt::format("{}/{}.blp", row->text("texDir"), row->text("texFile"));
        ground = row->text("groundTile");
    }
    if (const auto index = static_cast<std::size_t>(std::ranges::find(terrain.grounds, ground) -
                                                    terrain.grounds.begin());
        index < std::min(terrain.grounds.size(), most_grounds)) {
        type.ground = index;
    }
    return type;
}

} // namespace

const StockTileset& stock_tileset(char letter) {
    const auto found = std::ranges::find(stock, letter, &StockTileset::letter);
    return found == stock.end() ? stock.front() : *found;
}

Tileset describe_tileset(const w3x::Terrain& terrain, asset::Loader& loader) {
    Tileset tileset;
    const std::optional<Table> tiles = find_table("TerrainArt/Terrain.slk", loader);
    for (std::size_t i = 0; i < std::clamp<std::size_t>(terrain.grounds.size(), 1, most_grounds);
         ++i) {
        const std::string id = i < terrain.grounds.size() ? terrain.grounds[i] : "none";
        GroundTile& tile = tileset.grounds.emplace_back(stock_tile(id, terrain.tileset));
        if (const std::optional<Row> row = tiles ? tiles->find(id) : std::nullopt) {
            tile.path = fmt::format("{}/{}.blp", row->text("dir"), row->text("file"));
        }
    }
    tileset.grounds.push_back(
        {fmt::format("TerrainArt/Blight/{}_Blight.blp", stock_tileset(terrain.tileset).blight),
         color_of(0x3A3340)});
    const std::optional<Table> cliffs = find_table("TerrainArt/CliffTypes.slk", loader);
    for (std::size_t i = 0;
         i < std::clamp<std::size_t>(terrain.cliffs.size(), 1, w3x::Corner::no_cliff); ++i) {
        tileset.cliffs.push_back(cliff_type(
            i < terrain.cliffs.size() ? terrain.cliffs[i] : fmt::format("C{}di", terrain.tileset),
            terrain, cliffs));
    }
    return tileset;
}

Tileset load_tileset(const w3x::Terrain& terrain, asset::Loader& loader) {
    Tileset tileset = describe_tileset(terrain, loader);
    for (GroundTile& tile : tileset.grounds) {
        const std::string hd = core::with_ending(tile.path, "_diffuse.dds");
        for (const std::string& path :
             loader.files().prefers_hd() ? std::array{hd, tile.path} : std::array{tile.path, hd}) {
            tile.atlas = tile.atlas ? tile.atlas : find_texture(path, loader);
        }
        tile.is_generated = !tile.atlas;
    }
    loader.workers().for_each(tileset.grounds.size(), 1, [&](std::size_t i) {
        GroundTile& tile = tileset.grounds[i];
        tile.atlas = tile.atlas ? tile.atlas : generate_atlas(tile.path, tile.color);
    });
    return tileset;
}

std::shared_ptr<const Texture> find_texture(const std::string& path, asset::Loader& loader) {
    return loader.find(DependencyKind::texture, path, nullptr) ? loader.texture(path, nullptr)
                                                               : nullptr;
}

} // namespace diorama::warcraft
