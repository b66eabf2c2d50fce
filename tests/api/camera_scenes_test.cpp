#include "support/playing.hpp"
#include "support/scratch.hpp"

namespace diorama::test {
namespace {

constexpr SceneId left_scene{1};
constexpr SceneId right_scene{2};

/// An empty world, and two copies of a menu with these blocks. Its camera looks from +X.
Playing menus(const std::string& blocks) {
    const std::string menu =
        model(blocks + R"(Camera "View" { Position { 100, 0, 0 }, FieldOfView 1,
        FarClip 900, NearClip 8, Target { Position { 0, 0, 0 }, } })");
    return Playing{"", {.files = with_tables({{"menu.mdl", menu}, {"other.mdl", menu}})}};
}

const std::string meteor = event("SPNxBOOM", "100") + emitter("static EmissionRate 10,");

/// How many meshes and sprites each camera scene shows.
std::vector<std::pair<int, int>> contents(const Playing& playing) {
    std::vector<std::pair<int, int>> found;
    for (const View& view : frame_of(playing.stage).views) {
        if (view.scene != SceneId::world) {
            found.emplace_back(view.items(Pass::solid).size(), view.sprites.size());
        }
    }
    return found;
}

TEST(CameraScenes, DrawTheirChildrenThroughTheirOwnCameraAndViewport) {
    Playing playing = menus(event("SPNxBOOM", "100"));
    must(playing.stage.submit_scene(
        left_scene,
        {.model = "menu.mdl", .viewport = {0, 0, 32, 32}, .background = Color{0, 0, 1, 1}}));
    must(playing.stage.submit_scene(right_scene, {.model = "menu.mdl",
                                                  .sequence = "Death",
                                                  .viewport = {32, 32, 32, 32},
                                                  .background = Color{1, 0, 0, 1}}));
    const Image picture = playing.at(150ms).at(400ms).picture();
    EXPECT_TRUE(near(pixel(picture, 16, 16), white));
    EXPECT_TRUE(near(pixel(picture, 2, 2), blue));
    EXPECT_TRUE(near(pixel(picture, 48, 48), red));
    EXPECT_TRUE(near(pixel(picture, 34, 30), black)) << "the world shows none of it";
}

TEST(CameraScenes, TwoOfOneModelShareNothing) {
    Playing playing = menus(meteor);
    must(playing.stage.submit_scene(right_scene, {.model = "menu.mdl"}));
    must(playing.at(500ms).stage.submit_scene(left_scene, {.model = "menu.mdl"}));
    EXPECT_THAT(playing.at(750ms).fired(), testing::ElementsAre(600));
    EXPECT_EQ(playing.stage.events()[0].scene, left_scene);
    EXPECT_THAT(contents(playing), testing::ElementsAre(std::pair{1, 2}, std::pair{0, 7}));
    EXPECT_THAT(playing.at(1700ms).fired(), testing::ElementsAre(1100, 1600));
}

TEST(CameraScenes, SubmittingAgainKeepsTheClock) {
    Playing playing = menus(event("SNDxCRY", "0") + meteor);
    std::size_t cries = 0;
    for (Time time = 50ms; time < 400ms; time += 50ms) {
        must(playing.stage.submit_scene(left_scene, {.model = "MENU.mdl"}));
        cries += playing.at(time).stage.sounds().size();
    }
    EXPECT_EQ(cries, 1);
    EXPECT_THAT(contents(playing), testing::ElementsAre(std::pair{1, 3}));
}

TEST(CameraScenes, NewModelOrGenerationStartsFresh) {
    for (const SceneOptions& next :
         {SceneOptions{.model = "other.mdl"}, {.model = "menu.mdl", .generation = 1}}) {
        Playing playing = menus(meteor);
        must(playing.stage.submit_scene(left_scene, {.model = "menu.mdl"}));
        must(playing.at(350ms).stage.submit_scene(left_scene, next));
        EXPECT_THAT(contents(playing), testing::ElementsAre(std::pair{0, 0}));
        EXPECT_THAT(playing.at(500ms).fired(), testing::ElementsAre(450));
    }
}

TEST(CameraScenes, NewSequenceKeepsChildrenAndParticles) {
    Playing playing = menus(event("SNDxCRY", "2000") + meteor);
    must(playing.stage.submit_scene(left_scene, {.model = "menu.mdl"}));
    must(playing.at(310ms).stage.submit_scene(left_scene,
                                              {.model = "menu.mdl", .sequence = "Death"}));
    EXPECT_THAT(playing.at(320ms).fired(), testing::ElementsAre(310));
    EXPECT_FALSE(playing.stage.sounds()[0].positional);
    EXPECT_THAT(contents(playing), testing::ElementsAre(std::pair{1, 3}));
}

TEST(CameraScenes, ReusedSlotStartsWithAFreshClock) {
    Playing playing = menus(meteor);
    for (const SceneId id : {left_scene, right_scene, SceneId{3}}) {
        must(playing.stage.submit_scene(id, {.model = "menu.mdl"}));
    }
    EXPECT_TRUE(playing.at(350ms).stage.release_scene(right_scene));
    EXPECT_FALSE(playing.stage.release_scene(right_scene));
    must(playing.stage.submit_scene(right_scene, {.model = "menu.mdl"}));
    EXPECT_THAT(contents(playing),
                testing::ElementsAre(std::pair{1, 3}, std::pair{0, 0}, std::pair{1, 3}));
    EXPECT_THAT(playing.at(500ms).fired(), testing::ElementsAre(450));
}

TEST(CameraScenes, ReleaseByOwnerAndChangeOfMapFreeEverything) {
    Playing playing = menus(meteor);
    for (std::uint64_t id = 1; id <= 100; ++id) {
        must(playing.stage.submit_scene(SceneId{id}, {.model = "menu.mdl", .owner = id % 4}));
    }
    playing.at(350ms).stage.release_scenes(1);
    EXPECT_EQ(playing.stage.census().children, 75);
    EXPECT_EQ(playing.stage.census().particles, 3 * 75);
    must(playing.stage.change_map({}));
    const Census census = playing.stage.census();
    EXPECT_EQ(census.scenes + census.children + census.particles, 0);
}

TEST(Maps, CarriedModelIsReleasedAndReadAgainFromTheNewMap) {
    Playing playing{R"(Attachment "a" { Path "kid.mdl", })",
                    {.files = {{"kid.mdl", model(quad(0))}}}};
    EXPECT_EQ(playing.at(100ms).items(Pass::solid).size(), 1);

    const Scratch map;
    map.write("kid.mdl", model(quad(0) + quad(0)));
    must(playing.stage.change_map(map.path()));
    EXPECT_EQ(playing.stage.census().carried, 0);
    EXPECT_EQ(playing.at(100ms).items(Pass::solid).size(), 2);
}

TEST(CameraScenes, DecalEventsLeaveNoMarkAndWarnOnce) {
    Playing playing = menus(event("UBRxMARK", "100"));
    must(playing.stage.submit_scene(left_scene, {.model = "menu.mdl"}));
    EXPECT_EQ(playing.at(2500ms).fired().size(), 3);
    EXPECT_EQ(playing.stage.census().decals, 0);
    EXPECT_THAT(playing.warnings(), testing::ElementsAre("decal-in-camera-scene"));
}

TEST(CameraScenes, RefusedSubmissionLeavesTheSceneAsItWas) {
    Playing playing = menus(meteor);
    must(playing.stage.submit_scene(left_scene, {.model = "menu.mdl"}));
    EXPECT_EQ(failure(playing.at(350ms).stage.submit_scene(left_scene, {.model = "boom.mdl"})).code,
              "no-such-camera");
    EXPECT_EQ(failure(playing.stage.submit_scene(SceneId::world, {.model = "menu.mdl"})).code,
              "bad-scene-id");
    EXPECT_THAT(contents(playing), testing::ElementsAre(std::pair{1, 3}));
}

} // namespace
} // namespace diorama::test
