#include "support/playing.hpp"

#include <algorithm>

namespace diorama::test {
namespace {

/// The box around the middles of the sprites.
Box spread_of(const std::vector<Sprite>& sprites) {
    std::vector<LooseVertex> middles(sprites.size());
    std::ranges::transform(sprites, middles.begin(),
                           [](const Sprite& one) { return LooseVertex{one.center}; });
    return box_around(middles);
}

/// In an atlas of four by four.
int cell_of(const Sprite& sprite) {
    return static_cast<int>(sprite.top_left.y * 16 + sprite.top_left.x * 4);
}

TEST(Particles, FlowAtTheirRateAndDieAtTheirLife) {
    Playing playing{emitter("static EmissionRate 10, static Speed 100,")};
    ASSERT_EQ(playing.at(350ms).sprites().size(), 3);
    EXPECT_TRUE(near(spread_of(playing.sprites()), {{0, 0, 5}, {0, 0, 25}}));
    EXPECT_EQ(playing.at(7350ms).sprites().size(), 10);
}

TEST(Particles, RateOptionAndSpeedScaleTheFlow) {
    Playing playing{emitter("static EmissionRate 10,"), {.options = {.particle_rate = 2}}};
    playing.stage.set_speed(playing.id, 0.5);
    EXPECT_EQ(playing.at(1050ms).sprites().size(), 10);
}

TEST(Particles, SlowFlowCarriesOnAcrossChangesOfSequence) {
    Playing playing{emitter("static EmissionRate 2, LifeSpan 9,")};
    for (Time time = 310ms; time < 2s; time += 310ms) {
        playing.at(time).play("Stand");
    }
    EXPECT_EQ(playing.at(2010ms).sprites().size(), 4);
}

TEST(Particles, OutliveTheVisibilityOfTheirEmitter) {
    Playing playing{
        emitter("static EmissionRate 10, " + track("Visibility", "Linear, 0: 1, 350: 0"))};
    EXPECT_EQ(playing.at(900ms).sprites().size(), 3);
}

TEST(Particles, StopWithTheirSequenceAndWhereTheRateHasNoKeys) {
    Playing playing{
        emitter("static EmissionRate 50, " + track("EmissionRate", "Linear, 2000: 10.5"))};
    EXPECT_EQ(playing.at(1s).sprites().size(), 0);
    EXPECT_EQ(playing.play("Death").at(2550ms).sprites().size(), 5);
}

TEST(Particles, SquirtBurstsAtEachKeyAndNeverFlows) {
    Playing playing{
        emitter("Squirt, LifeSpan 9, " + track("EmissionRate", "Linear, 0: 0, 200: 7, 600: 3"))};
    EXPECT_EQ(playing.at(199ms).sprites().size(), 0);
    EXPECT_EQ(playing.at(200ms).sprites().size(), 7);
    EXPECT_EQ(playing.at(2100ms).sprites().size(), 20);
}

TEST(Particles, GlobalSquirtIsNotRepeatedByAChangeOfSequence) {
    Playing playing{
        "GlobalSequences 1 { Duration 900, }" +
        emitter("Squirt, " + track("EmissionRate", "DontInterp, GlobalSeqId 0, 100: 7"))};
    EXPECT_EQ(playing.at(100ms).play("Death").at(200ms).sprites().size(), 7);
}

TEST(Particles, FallInClosedFormWithTracksSampledAtBirth) {
    Playing playing{emitter(burst(1) + track("Speed", "Linear, 0: 100, 1000: 0") +
                            track("Gravity", "Linear, 0: 80, 1000: 0"))};
    EXPECT_TRUE(near(playing.at(500ms).sprites().at(0).center, {0, 0, 50 - 10}));
}

TEST(Particles, StartAnywhereInTheEmittersRectangle) {
    const Box box = spread_of(
        Playing{emitter(burst(500) + "static Length 40, static Width 10,")}.at(0ms).sprites());
    EXPECT_TRUE(near(box.minimum, {-20, -5, 0}, 0.5F));
    EXPECT_TRUE(near(box.maximum, {20, 5, 0}, 0.5F));
}

TEST(Particles, VariationScalesTheSpeed) {
    const Box box =
        spread_of(Playing{emitter(burst(500) + "static Speed 200, static Variation 0.25,")}
                      .at(500ms)
                      .sprites());
    EXPECT_NEAR(box.minimum.z, 75, 1);
    EXPECT_NEAR(box.maximum.z, 125, 1);
}

TEST(Particles, LatitudeIsAConeInDegreesOrAFanForALine) {
    const std::string fields = burst(3000) + "static Speed 200, static Latitude 30, ";
    const Box cone = spread_of(Playing{emitter(fields)}.at(500ms).sprites());
    EXPECT_TRUE(near(cone.minimum, {-50, -50, 86.6F}, 2));
    EXPECT_TRUE(near(cone.maximum, {50, 50, 100}, 2));
    const Box fan = spread_of(Playing{emitter(fields + "LineEmitter,")}.at(500ms).sprites());
    EXPECT_TRUE(near(fan.minimum, {0, -50, 86.6F}, 0.5F));
    EXPECT_TRUE(near(fan.maximum, {0, 50, 100}, 0.5F));
}

TEST(Particles, StayWhereTheyWereBornUnlessInModelSpace) {
    const std::string fields = "static EmissionRate 8, " + sliding();
    EXPECT_TRUE(near(spread_of(Playing{emitter(fields)}.at(400ms).sprites()),
                     {{0, 12.5F, 0}, {0, 37.5F, 0}}));
    EXPECT_TRUE(near(spread_of(Playing{emitter(fields + "ModelSpace,")}.at(400ms).sprites()),
                     {{0, 40, 0}, {0, 40, 0}}));
}

TEST(Particles, ScaleWithTheirInstance) {
    for (const char* space : {"", "ModelSpace,"}) {
        Playing playing{emitter(burst(1) + "static Speed 100, static Gravity 80, " + space),
                        {.instance = {.transform = placement({}, 0, 3)}}};
        EXPECT_TRUE(near(playing.at(500ms).sprites().at(0).center, {0, 0, 120})) << space;
        EXPECT_TRUE(near(playing.sprites().at(0).up, {0, 0, 3})) << space;
    }
}

TEST(Particles, ColourAndSizeRunThroughTwoPhases) {
    Playing playing{
        emitter(burst(1) + R"(Time 0.2, Alpha { 0, 255, 51 }, ParticleScaling { 2, 4, 8 },
        SegmentColor { Color { 0, 0, 1 }, Color { 0, 1, 0 }, Color { 1, 0, 0 }, })")};
    EXPECT_TRUE(near(playing.at(100ms).sprites().at(0).color, {0.5F, 0.5F, 0, 0.5F}));
    EXPECT_TRUE(near(playing.sprites().at(0).right, {0, 3, 0}));
    EXPECT_TRUE(near(playing.at(600ms).sprites().at(0).color, {0, 0.5F, 0.5F, 0.6F}));
    EXPECT_TRUE(near(playing.sprites().at(0).up, {0, 0, 6}));
}

TEST(Particles, MiddleTimeMayBeZeroOrOne) {
    const std::string fields = burst(1) + "ParticleScaling { 2, 4, 8 }, ";
    EXPECT_FLOAT_EQ(Playing{emitter(fields + "Time 0,")}.at(0ms).sprites().at(0).up.z, 4);
    EXPECT_FLOAT_EQ(Playing{emitter(fields + "Time 1,")}.at(500ms).sprites().at(0).up.z, 3);
}

TEST(Particles, AtlasRunsAreInclusiveRepeatAndReverse) {
    Playing playing{emitter(burst(1) + R"(Both, Rows 4, Columns 4, LifeSpanUVAnim { 0, 3, 2 },
        DecayUVAnim { 9, 6, 1 }, TailUVAnim { 12, 12, 1 }, TailDecayUVAnim { 14, 15, 0 },)")};
    for (const auto& [time, head, tail] :
         {std::tuple{200ms, 3, 12}, {260ms, 0, 12}, {510ms, 9, 14}, {999ms, 6, 15}}) {
        EXPECT_EQ(cell_of(playing.at(time).sprites().at(0)), head) << time.count();
        EXPECT_EQ(cell_of(playing.sprites().at(1)), tail) << time.count();
    }
}

TEST(Particles, TailTrailsItsVelocityWithURunningFromTheHead) {
    Playing playing{
        emitter(burst(1) + "Tail, TailLength 0.2, static Speed 100, ParticleScaling { 3, 3, 3 },")};
    const std::vector<LooseVertex> corners = playing.at(500ms).corners(Pass::blended);
    ASSERT_EQ(corners.size(), 6);
    EXPECT_TRUE(near(box_around(corners), {{0, -3, 30}, {0, 3, 50}}));
    for (const LooseVertex& corner : corners) {
        EXPECT_NEAR(corner.uv.x, (50 - corner.position.z) / 20, 1e-4);
    }
}

TEST(Particles, XyQuadLiesFlatAndTurnsAlongItsVelocity) {
    Playing playing{emitter(burst(20) + "XYQuad, static Speed 100, static Latitude 80,")};
    ASSERT_EQ(playing.at(500ms).sprites().size(), 20);
    for (const Sprite& sprite : playing.sprites()) {
        EXPECT_EQ(std::hypot(sprite.right.z, sprite.up.z), 0);
        EXPECT_NEAR(std::hypot(sprite.up.x, sprite.up.y), 1, 1e-4);
        EXPECT_NEAR(sprite.up.x * sprite.center.x + sprite.up.y * sprite.center.y, 0, 1e-3);
    }
}

TEST(Particles, SortFarToNearOnRequest) {
    Playing playing{emitter(burst(30) + "SortPrimsFarZ, static Length 100,")};
    ASSERT_EQ(playing.at(0ms).sprites().size(), 30);
    EXPECT_TRUE(std::ranges::is_sorted(playing.sprites(), {},
                                       [](const Sprite& one) { return one.center.x; }));
}

TEST(Particles, ReplaceableIdOverridesTheTexture) {
    Playing playing{emitter(burst(1) + "ReplaceableId 1,")};
    const Material material = playing.at(0ms).items(Pass::blended).at(0).material;
    EXPECT_EQ(pixel(material.base.texture->levels.at(0), 0, 0), (Rgba{0xFF, 0x04, 0x02, 255}));
    EXPECT_TRUE(material.two_sided);
}

TEST(Particles, NeverExceedTheLimit) {
    for (const std::string& fields : {burst(1'000'000), std::string{"static EmissionRate 1e9,"}}) {
        Playing playing{emitter(fields), {.limits = {.particles = 50}}};
        EXPECT_THAT(playing.at(3510ms).sprites().size(), testing::AnyOf(49, 50));
        EXPECT_THAT(playing.warnings(), testing::ElementsAre("particle-limit"));
    }
    EXPECT_THAT(Playing(emitter(burst(50)), {.limits = {.particles = 50}}).warnings(),
                testing::IsEmpty());
}

TEST(Particles, ASquirtWithNoKeysEmitsNothingAndSaysSo) {
    Playing playing{emitter("Squirt, static EmissionRate 9,")};
    EXPECT_THAT(playing.at(100ms).sprites(), testing::IsEmpty());
    EXPECT_THAT(playing.warnings(), testing::ElementsAre("squirt-without-keys"));
}

TEST(Particles, SpritesAreUpright) {
    Playing playing{
        textures({"atlas.png"}) +
            emitter(
                burst(1) +
                "Rows 2, Columns 2, LifeSpanUVAnim { 1, 1, 1 }, ParticleScaling { 10, 10, 10 },"),
        {.files = {{"atlas.png", asymmetric_atlas()}}}};
    EXPECT_TRUE(shows_upright_cell(playing.at(100ms).picture()));
    EXPECT_TRUE(shows_upright_cell(playing.picture(top_view())));
}

} // namespace
} // namespace diorama::test
