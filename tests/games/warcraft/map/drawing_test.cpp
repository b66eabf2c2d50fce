// Maps from files in memory, through the calls that the command makes.
#include "diorama/preview.hpp"
#include "preview/planning.hpp"
#include "support/playing.hpp"
#include "support/w3_maps.hpp"

namespace diorama::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr Rgba red{200, 0, 0, 255};
constexpr Rgba blue{0, 0, 200, 255};

struct Shown {
    explicit Shown(FileMap members) {
        members.emplace("white.png", png(1, {white}));
        std::map<std::string, core::Bytes> bytes;
        for (const auto& [path, text] : members) {
            bytes[path].assign(text.begin(), text.end());
        }
        files.mount_bytes("map", std::move(bytes));
        request.input = {.file = "war3map.w3e", .mounted = &files};
    }

    /// Unlit, with eight pixels to a tile of the usual terrain.
    Image plan() {
        request.picture = {.width = 64,
                           .height = 64,
                           .samples = 1,
                           .background = {0, 0, 0, 1},
                           .lighting = false,
                           .plan = true};
        return must(render_picture(request));
    }

    preview::Preview& played() {
        return open ? *open : open.emplace(must(preview::Preview::open(request)));
    }

    /// From the player's camera.
    const View& view() {
        return played().frame(must(played().director().camera("game", 1))).views[0];
    }

    std::vector<Item> items(std::string_view kind) {
        std::vector<Item> found;
        std::ranges::copy_if(view().items(Pass::solid), std::back_inserter(found),
                             [&](const Item& one) { return one.source.kind == kind; });
        return found;
    }

    Files files;
    Request request;
    std::optional<preview::Preview> open;
};

/// A square atlas whose cells are of one colour each.
std::string atlas(const std::map<int, Rgba>& cells, Rgba others) {
    std::vector<Rgba> texels(16, others);
    for (const auto& [cell, color] : cells) {
        texels[cell] = color;
    }
    return png(4, texels);
}

const FileMap ground_art{
    {"TerrainArt/LordaeronSummer/Lords_Dirt.png", atlas({{15, white}}, red)},
    {"TerrainArt/LordaeronSummer/Lords_Grass.png", atlas({{2, blue}}, {0, 0, 0, 0})}};

TEST(MapGround, AHigherGroundLiesOverTheLowestByTheCellOfItsCorners) {
    w3x::Terrain terrain = flat_terrain();
    terrain.corners[terrain.index_of({2, 6})].ground = 1;
    terrain.corners[terrain.index_of({6, 1})].variation = 3;
    const Image plan = Shown{map_files(ground_art, "", terrain)}.plan();
    EXPECT_TRUE(near(pixel(plan, 20, 12), blue)) << "the corner is this tile's south-western one";
    EXPECT_TRUE(near(pixel(plan, 12, 12), red));
    EXPECT_TRUE(near(pixel(plan, 52, 52), white)) << "an odd variation takes the last cell";
}

TEST(MapGround, BakedShadowsDarkenItAsInTheGame) {
    FileMap files{{"TerrainArt/LordaeronSummer/Lords_Dirt.png", atlas({}, white)},
                  {"war3map.shd", std::string(512, '\xFF') + std::string(512, 0)}};
    const Image plan = Shown{map_files(files)}.plan();
    EXPECT_TRUE(near(pixel(plan, 30, 50), Rgba{133, 133, 139, 255}));
    EXPECT_TRUE(near(pixel(plan, 30, 10), white));
}

TEST(MapGround, ThePlanIsThePlayableAreaBetweenBars) {
    FileMap files = ground_art;
    files["war3map.w3i"] = map_info({0, 4, 0, 0});
    const Image plan = Shown{map_files(files)}.plan();
    EXPECT_TRUE(near(pixel(plan, 14, 5), Rgba{0, 0, 0, 255}));
    EXPECT_TRUE(near(pixel(plan, 17, 5), red));
    EXPECT_TRUE(near(pixel(plan, 49, 5), Rgba{0, 0, 0, 255}));
}

TEST(MapGround, WithoutArtItHasItsTilesColoursAndWaterIsBlue) {
    w3x::Terrain terrain = flat_terrain();
    for (int i = 0; w3x::Corner & corner : terrain.corners) {
        corner = {.water = 300,
                  .ground = static_cast<std::uint8_t>(i % 9 > 4 ? 1 : 0),
                  .has_water = i / 9 < 2};
        ++i;
    }
    const Image plan = Shown{map_files({}, "", terrain)}.plan();
    EXPECT_GT(pixel(plan, 10, 10)[0], pixel(plan, 10, 10)[1] + 15);
    EXPECT_GT(pixel(plan, 55, 10)[1], pixel(plan, 55, 10)[0] + 30);
    EXPECT_GT(pixel(plan, 10, 60)[2], pixel(plan, 10, 60)[0] + 30);
}

w3x::Terrain with_raised_corner() {
    w3x::Terrain terrain = flat_terrain();
    terrain.corners[terrain.index_of({4, 4})].level = 3;
    return terrain;
}

TEST(MapCliffs, OurOwnAreSolidFromCornerToCorner) {
    Shown shown{map_files({}, "", with_raised_corner())};
    EXPECT_NEAR(shown.played().stage().floor_height({1, 1, 500}).value(), 128, 0.1);
    EXPECT_NEAR(shown.played().stage().floor_height({126, 3, 500}).value(), 0, 0.1);
}

TEST(MapCliffs, TheGamesModelIsChosenByItsCornersAndTurned) {
    Shown shown{map_files({{"Doodads/Terrain/Cliffs/CliffsAAAB0.mdl", model(quad(0, -30, 10))},
                           {"ReplaceableTextures/Cliff/Cliff0.png", png(1, {red})}},
                          "", with_raised_corner())};
    const std::vector<Item> items = shown.items("terrain");
    const auto cliff = std::ranges::find_if(items, [](const Item& one) {
        return one.material.base.texture->name.ends_with("Cliff0.png");
    });
    ASSERT_NE(cliff, items.end());
    ASSERT_EQ(triangle_count(shown.view(), *cliff), 2);
    EXPECT_EQ(triangle(shown.view(), *cliff, 0)[0].position.y, 30);
}

TEST(MapThings, ATypeTakesItsModelAndScaleFromTheMapOverTheGamesTables) {
    Shown shown{map_files(
        {{"Doodads/DoodadSkins.txt",
          "[LRrk]\nfile=stock\nnumVar=3\ndefScale=9\ndefScale:sd=2\ndefScale:hd=5\n"},
         {"war3map.w3d", new_type("LRrk", "D000", {{"dfil", "own.mdl"}}, true)},
         {"own2.mdl", model(quad(0, 10))},
         {"war3map.doo",
          doodads(
              {{.type = "D000", .variation = 7, .position = {100, 0, 0}, .angle = core::pi}})}})};
    EXPECT_NEAR(triangle(shown.view(), shown.items("layer").at(0), 0)[0].position.x, 80, 0.01);
    EXPECT_THAT(shown.played().stage().take_warnings(), IsEmpty());
}

TEST(MapThings, ADestructibleWearsItsTextureInPlaceOfTheReplaceableOne) {
    Shown shown{
        map_files({{"war3map.w3b", new_type("LTlt", "B000",
                                            {{"bfil", "tree"}, {"btxi", "31"}, {"btxf", "snowy"}})},
                   {"tree.mdl", mdl("Textures 1 { Bitmap { Image \"\", ReplaceableId 31, } }" +
                                    materials({layer("None", 0)}) + quad(0))},
                   {"snowy.png", png(1, {white})},
                   {"war3map.doo", doodads({{.type = "B000"}})}})};
    EXPECT_THAT(shown.items("layer").at(0).material.base.texture->name,
                testing::EndsWith("snowy.png"));
}

TEST(MapThings, TreesAreStoodInForInOneDrawAndBlockersAndMissingImportsAreNot) {
    Shown shown{map_files(
        {{"war3map.w3b", new_type("LTlt", "B000", {{"bfil", "war3mapImported\\gone.mdx"}})},
         {"war3map.doo", doodads({{.type = "LTlt"},
                                  {.type = "LTlt", .position = {99, 0, 0}},
                                  {.type = "YTpb"},
                                  {.type = "B000"},
                                  {.type = "LTlt", .position = {9999, 0, 0}}})}})};
    const std::vector<Item> items = shown.items("stand-in");
    ASSERT_EQ(items.size(), 2) << "the trunks, and the foliage";
    EXPECT_EQ(std::get<MeshRange>(items[1].geometry).copy_count, 2);
    EXPECT_THAT(codes(shown.played().stage().take_warnings()),
                ElementsAre("model-missing", "stand-ins"));
}

TEST(MapThings, AProtectedMapsUnitsComeFromItsScriptAndPlayByThemselves) {
    w3x::Terrain terrain = flat_terrain();
    std::ranges::fill(terrain.corners, w3x::Corner{.height = 40});
    Shown shown{
        map_files({{"war3map.w3u", new_type("hfoo", "h000", {{"umdl", "unit.mdl"}, {"umvh", "5"}})},
                   {"unit.mdl", model(quad(0))}},
                  "call CreateUnit(Player(1), 'h000', 0, 0, 0)", terrain)};
    EXPECT_NEAR(std::abs(triangle(shown.view(), shown.items("layer").at(0), 0)[0].position.z - 45),
                10, 0.01);
    EXPECT_EQ(shown.played().stage().census().instances, 2);
}

TEST(MapCameras, ThePlayersStandsAsInTheGameAndHasTheFogThatTheOverviewLacks) {
    Shown shown{map_files({{"war3map.w3i", map_info({}, "", 0x2000)}})};
    EXPECT_TRUE(near(shown.view().camera.eye, {128, -922.7F, 1367.9F}, 0.1F));
    EXPECT_NEAR(shown.view().camera.fov_degrees, 34.3, 0.05);
    EXPECT_EQ(shown.view().fog.value().end, 200);
    EXPECT_FALSE(shown.played().frame({.eye = {0, -5000, 5000}}).views[0].fog);
}

TEST(MapCameras, AClipFliesAndAPictureShowsAll) {
    Shown shown{map_files({}, "", flat_terrain(64))};
    const preview::Shot clip = must(plan_shot(shown.played(), preview::Purpose::clip));
    shown.played().skip_to(clip.start);
    const Camera first = camera_now(shown.played(), clip);
    shown.played().skip_to(clip.start + clip.duration);
    EXPECT_GT(camera_now(shown.played(), clip).target.y, first.target.y + 1000);
    EXPECT_GT(camera_now(shown.played(), must(plan_shot(shown.played(), preview::Purpose::picture)))
                  .eye.z,
              10'000);
}

TEST(TerrainPatch, LiesUnderALoneModelAndIsNotFramed) {
    Shown shown{{{"m.mdl", model(quad(0))}}};
    shown.request.input.file = "m.mdl";
    shown.request.play.ground.kind = "terrain";
    EXPECT_LT(must(plan_shot(shown.played(), preview::Purpose::picture)).camera.eye.x, 200);
    EXPECT_THAT(shown.items("terrain"), testing::Not(IsEmpty()));
    EXPECT_NEAR(shown.played().stage().floor_height({900, 0, 50}).value(), 0, 1);
}

} // namespace
} // namespace diorama::test
