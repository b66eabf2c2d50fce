#include "support/playing.hpp"

#include <limits>

namespace diorama::test {
namespace {

/// An instance at `place` whose "Death" begins with the event, and a row ROW with these cells.
Playing stamping(const std::string& name, const std::string& cells, const Mat4& place = {},
                 const StageOptions& options = {}) {
    const std::string rows = table({"ROW Dir=Art file=mark Scale=10 " + cells,
                                    "ATLAS Dir=Art file=atlas Scale=10 Rows=2 Columns=2 Lifespan=1 "
                                    "UVLifespanStart=1 UVLifespanEnd=1",
                                    "RIPPLE Dir=Art file=mark Scale=25 Lifespan=1"});
    // The node's own scale must count for nothing.
    return Playing{event(name, "2000", "Scaling 1 { DontInterp, 2000: { 2, 2, 2 }, }"),
                   {.files = with_tables({{"Splats/SplatData.slk", rows},
                                          {"Splats/UberSplatData.slk", rows},
                                          {"Art/atlas.png", asymmetric_atlas()}}),
                    .options = options,
                    .instance = {.transform = place, .play = {.sequence = "Death"}}}};
}

Color color_of(Playing& playing) {
    const Material& material = playing.items(Pass::decal).at(0).material;
    return {material.color.r, material.color.g, material.color.b,
            material.color.a * material.opacity};
}

/// The cell that it shows, in an atlas of four by four.
int cell_shown(Playing& playing) {
    Vec2 least{1, 1};
    for (const LooseVertex& corner : playing.corners(Pass::decal)) {
        least = {std::min(least.x, corner.uv.x), std::min(least.y, corner.uv.y)};
    }
    return static_cast<int>(std::lround(least.y * 16 + least.x * 4));
}

float area_from_above(const std::vector<LooseVertex>& corners) {
    float area = 0;
    for (std::size_t i = 0; i < corners.size(); i += 3) {
        const Vec3 a = corners[i].position;
        const Vec3 b = corners[i + 1].position;
        const Vec3 c = corners[i + 2].position;
        area += ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2;
    }
    return area;
}

const std::string red_green_blue = "StartR=255 StartG=0 StartB=0 StartA=255 MiddleR=0 MiddleG=255 "
                                   "MiddleB=0 MiddleA=255 EndR=0 EndG=0 EndB=255 EndA=0 ";

TEST(Decals, LieOnThePlaneUnderTheNodeAtTheInstancesScale) {
    for (const char* name : {"SPLxROW", "FPTxROW", "UBRxROW"}) {
        Playing playing = stamping(name, "Decay=1", placement({30, 40, 90}, 0, 3));
        must(playing.stage.set_ground({Plane{5}}));
        playing.at(0ms).stage.remove(playing.id);
        EXPECT_TRUE(
            near(box_around(playing.at(500ms).corners(Pass::decal)), {{0, 10, 5}, {60, 70, 5}}))
            << name;
        EXPECT_FALSE(playing.items(Pass::decal).at(0).material.lit);
    }
}

TEST(Decals, KeepTheNodesHeading) {
    Playing playing = stamping("FPTxATLAS", "", placement({}, 90));
    FrameOptions heading_up = top_view();
    heading_up.camera.up = {0, 1, 0};
    EXPECT_TRUE(shows_upright_cell(playing.at(0ms).picture(heading_up)));
}

TEST(Decals, FollowAHeightMapAndKeepTheirCellAcrossTiles) {
    Playing playing = stamping("SPLxATLAS", "");
    HeightMap valley{.corner = {-16, -16}, .spacing = 8, .columns = 5};
    for (int row = 0; row < 5; ++row) {
        valley.heights.insert(valley.heights.end(), {8, 4, 0, 4, 8});
    }
    must(playing.stage.set_ground({valley, true}));
    const std::vector<LooseVertex> corners = playing.at(0ms).corners(Pass::decal);
    EXPECT_NEAR(area_from_above(corners), 400, 0.01);
    for (const auto& [at, uv, color] : corners) {
        EXPECT_NEAR(at.z, std::abs(at.x) / 2, 1e-4);
        EXPECT_TRUE(near(uv, {0.75F - at.y / 40, 0.25F - at.x / 40}));
    }
    EXPECT_TRUE(shows_upright_cell(playing.picture(top_view())));
}

TEST(Decals, MarkOnlyTheirOwnStoreyAndEndWhereItEnds) {
    Triangles storeys;
    for (const float z : {0.0F, 60.0F, 120.0F}) {
        storeys.corners.insert(storeys.corners.end(), {{5, -900, z}, {5, 900, z}, {-900, 0, z}});
    }
    Playing playing = stamping("UBRxROW", "Decay=1 Scale=100", placement({0, 0, 70}));
    must(playing.stage.set_ground({storeys}));
    EXPECT_TRUE(
        near(box_around(playing.at(0ms).corners(Pass::decal)), {{-100, -100, 60}, {5, 100, 60}}));
}

TEST(Decals, WithNoGroundAreSkippedWithTheReason) {
    Playing playing = stamping("SPLxROW", "Decay=1");
    must(playing.stage.set_ground({NoGround{}}));
    EXPECT_EQ(playing.at(0ms).view().skipped.at(0).reason, "there is no ground under it");
}

TEST(Decals, BadGroundIsRefusedAndTheOldOneStays) {
    Playing playing = stamping("SPLxROW", "Decay=1");
    EXPECT_EQ(
        failure(playing.stage.set_ground({HeightMap{.columns = 2, .heights = {1, 2, 3}}})).code,
        "bad-ground");
    EXPECT_EQ(failure(playing.stage.set_ground({Triangles{{{1, 2, 3}}}})).code, "bad-ground");
    EXPECT_NEAR(area_from_above(playing.at(0ms).corners(Pass::decal)), 400, 0.01);
}

TEST(Decals, PlaneAtNoFiniteHeightIsRefused) {
    Stage stage{files_of({})};
    EXPECT_EQ(failure(stage.set_ground({Plane{std::numeric_limits<float>::quiet_NaN()}})).code,
              "bad-ground");
}

TEST(Decals, SplatRunsThroughLifeAndDecay) {
    Playing playing =
        stamping("SPLxROW", red_green_blue +
                                "Lifespan=1 Decay=2 Rows=4 Columns=4 "
                                "UVLifespanStart=2 UVLifespanEnd=5 UVDecayStart=15 UVDecayEnd=12");
    EXPECT_EQ(cell_shown(playing.at(0ms)), 2);
    EXPECT_TRUE(near(color_of(playing.at(600ms)), {0.4F, 0.6F, 0, 1}));
    EXPECT_EQ(cell_shown(playing), 4);
    EXPECT_EQ(cell_shown(playing.at(1s)), 15);
    EXPECT_TRUE(near(color_of(playing.at(2s)), {0, 0.5F, 0.5F, 0.5F}));
    EXPECT_TRUE(near(pixel(playing.picture(top_view()), 32, 32), {0, 64, 64, 255}));
    EXPECT_EQ(cell_shown(playing.at(2999ms)), 12);
    EXPECT_EQ(playing.at(3s).stage.census().decals, 0);
}

TEST(Decals, RepeatsReplayTheCellsUnderEitherColumnName) {
    for (const std::string name : {"DecayRepeat", "UVDecayRepeat"}) {
        Playing playing = stamping(
            "SPLxROW", name + "=3 LifespanRepeat=2 Lifespan=1 Decay=3 Rows=4 Columns=4 "
                              "UVLifespanStart=0 UVLifespanEnd=3 UVDecayStart=4 UVDecayEnd=5");
        for (const auto& [time, cell] :
             {std::pair{400ms, 3}, {550ms, 0}, {1750ms, 5}, {2250ms, 4}, {3750ms, 5}}) {
            EXPECT_EQ(cell_shown(playing.at(time)), cell) << name << " at " << time.count();
        }
    }
}

TEST(Decals, UberSplatIsBornPausesAndDecays) {
    Playing playing = stamping("UBRxROW", red_green_blue + "BirthTime=1 PauseTime=2 Decay=4");
    EXPECT_TRUE(near(color_of(playing.at(500ms)), {0.5F, 0.5F, 0, 1}));
    EXPECT_TRUE(near(color_of(playing.at(2500ms)), {0, 1, 0, 1}));
    EXPECT_TRUE(near(color_of(playing.at(4s)), {0, 0.75F, 0.25F, 0.75F}));
    EXPECT_THAT(playing.at(7s).items(Pass::decal), testing::IsEmpty());
}

TEST(Decals, PhaseOfNoLengthIsPassedOver) {
    EXPECT_TRUE(
        near(color_of(stamping("UBRxROW", red_green_blue + "Decay=4").at(0ms)), {0, 1, 0, 1}));
}

TEST(Decals, BlendModesAreNumberedAsForParticles) {
    FrameOptions over_grey = top_view();
    over_grey.background = {0.4F, 0.4F, 0.4F, 1};
    constexpr std::array levels{51, 51 + 102, 20, 41, 51};
    for (std::size_t mode = 0; mode < levels.size(); ++mode) {
        Playing playing =
            stamping(mode % 2 == 0 ? "SPLxROW" : "UBRxROW",
                     "Decay=1 MiddleR=51 MiddleG=51 MiddleB=51 BlendMode=" + std::to_string(mode));
        EXPECT_NEAR(pixel(playing.at(0ms).picture(over_grey), 32, 32)[0], levels[mode], 2) << mode;
    }
}

TEST(Decals, WaterRowFloatsWhereTheFloorIsSubmerged) {
    Playing wet = stamping("SPLxROW", "Decay=1 Water=RIPPLE");
    wet.stage.set_water(12);
    EXPECT_THAT(wet.at(0ms).items(Pass::decal), testing::IsEmpty());
    EXPECT_EQ(wet.items(Pass::water).at(1).source.kind, "decal");
    EXPECT_TRUE(near(box_around(wet.view().vertices), {{-25, -25, 12}, {25, 25, 12}}));

    Playing dry = stamping("SPLxROW", "Decay=1 Water=RIPPLE");
    dry.stage.set_water(-12);
    EXPECT_TRUE(near(box_around(dry.at(0ms).corners(Pass::decal)), {{-10, -10, 0}, {10, 10, 0}}));
}

TEST(Decals, WaterCoversDecalsAndLiesUnderBlendedLayers) {
    Playing playing{event("SPLxMARK", "0") + emitter(burst(1) + "ParticleScaling { 3, 3, 3 },")};
    playing.stage.set_water(12);
    const Image picture = playing.at(0ms).picture(top_view());
    const Rgba covered = pixel(picture, 32, 25);
    EXPECT_GT(covered[0], pixel(picture, 32, 5)[0] + 50);
    EXPECT_LT(covered[0], 200);
    EXPECT_TRUE(near(pixel(picture, 32, 32), white));
}

TEST(Decals, SoundColumnPlaysUnlessItIsNullOrTurnedOff) {
    EXPECT_EQ(stamping("SPLxROW", "Decay=1 Sound=Cry").at(0ms).stage.sounds().size(), 1);
    EXPECT_EQ(stamping("UBRxROW", "Decay=1 Sound=Cry").at(0ms).stage.sounds().size(), 1);
    EXPECT_EQ(stamping("UBRxROW", "Decay=1 Sound=Cry", {}, {.decal_sounds = false})
                  .at(0ms)
                  .stage.sounds()
                  .size(),
              0);
    EXPECT_THAT(stamping("SPLxROW", "Decay=1 Sound=NULL").at(0ms).warnings(), testing::IsEmpty());
}

TEST(Decals, SoundColumnIsReportedWithTheEventEvenWhenMuted) {
    Playing playing = stamping("SPLxROW", "Decay=1 Sound=Cry", {}, {.decal_sounds = false});
    EXPECT_EQ(playing.at(0ms).stage.events()[0].sound, "Cry");
}

TEST(Decals, RowWithNoLifetimeShowsForOneFrameAndWarnsOnce) {
    for (const char* name : {"SPLxROW", "UBRxROW"}) {
        Playing playing = stamping(name, "Decay=0");
        EXPECT_TRUE(near(pixel(playing.at(16ms).picture(top_view()), 32, 32), white));
        EXPECT_THAT(playing.at(32ms).items(Pass::decal), testing::IsEmpty());
        EXPECT_THAT(playing.play("Death").at(1s).warnings(),
                    testing::ElementsAre("decal-without-life"));
    }
}

TEST(Decals, FullPoolReplacesItsOldest) {
    Playing playing{event("FPTxMARK", "100, 200, 300", sliding()), {.limits = {.decals = 2}}};
    EXPECT_TRUE(
        near(box_around(playing.at(350ms).corners(Pass::decal)), {{-10, 10, 0}, {10, 40, 0}}));
    EXPECT_THAT(playing.warnings(), testing::ElementsAre("pool-limit"));
}

} // namespace
} // namespace diorama::test
