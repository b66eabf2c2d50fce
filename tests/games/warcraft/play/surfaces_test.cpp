#include "support/playing.hpp"

namespace diorama::test {
namespace {

// MDL text writes colours as blue, green, red.

Rgba texel_of(const Item& item, int x = 0, int y = 0) {
    return pixel(item.material.base.texture->levels.at(0), x, y);
}

const std::string team_blocks =
    R"(Textures 2 { Bitmap { Image "", ReplaceableId 1, }
       Bitmap { Image "", ReplaceableId 2, } })" +
    materials({layer("None", 0) + layer("Additive", 1)}) + quad(0);

TEST(Collider, ColourAndAlphaMultiplyGeosetLayerAndTint) {
    Playing playing{materials({layer("Blend", 0, track("Alpha", "Linear, 0: 1, 1000: 0"))}) +
                    quad(0) + "GeosetAnim { GeosetId 0, " +
                    track("Alpha", "Linear, 0: 1, 1000: 0.6") +
                    track("Color", "Linear, 0: { 0, 0, 1 }, 1000: { 0, 1, 1 }") + "}"};
    playing.stage.tint(playing.id, {0.5F, 0.5F, 1, 1});
    EXPECT_TRUE(
        near(playing.at(500ms).items(Pass::blended).at(0).material.color, {0.5F, 0.25F, 0, 0.4F}));
}

TEST(Collider, KeylessTracksGiveFullAlphaAndBlack) {
    Playing playing{
        materials({layer("Blend", 0, "static Alpha 0.3, " + track("Alpha", "Linear, 2000: 0"))}) +
        quad(0) + "GeosetAnim { GeosetId 0, static Alpha 0.3, " +
        track("Alpha", "Linear, 2000: 0") + track("Color", "Linear, 2000: { 1, 1, 1 }") + "}"};
    EXPECT_TRUE(near(playing.items(Pass::blended).at(0).material.color, {0, 0, 0, 1}));
}

TEST(Collider, InvisibleLayersAreSkippedWithTheReason) {
    Playing playing{materials({layer("None", 0), layer("Blend", 0, "static Alpha 0,")}) + quad(0) +
                    quad(1) + "GeosetAnim { GeosetId 0, static Alpha 0, }"};
    const View& view = playing.view();
    EXPECT_TRUE(view.items(Pass::solid).empty() && view.items(Pass::blended).empty());
    EXPECT_THAT(std::string{view.skipped.at(0).reason}, testing::HasSubstr("geoset animation"));
    EXPECT_THAT(std::string{view.skipped.at(1).reason}, testing::HasSubstr("layer's alpha"));
}

TEST(Collider, TextureIdStepsAndIsTheLayersOwnWithoutKeys) {
    Playing playing{textures({"r.png", "g.png", "b.png"}) + quad(0) +
                        materials({layer("None", 1, track("TextureID", "Linear, 0: 0, 600: 2"))}),
                    {.files = {{"r.png", png(1, {red})},
                               {"g.png", png(1, {green})},
                               {"b.png", png(1, {blue})}}}};
    EXPECT_EQ(texel_of(playing.at(599ms).items(Pass::solid).at(0)), red);
    EXPECT_EQ(texel_of(playing.at(600ms).items(Pass::solid).at(0)), blue);
    EXPECT_EQ(texel_of(playing.play("Death").items(Pass::solid).at(0)), green);
}

TEST(Collider, UvsMoveThenScaleAndTurnAboutTheMiddle) {
    Playing playing{materials({layer("None", 0, "TVertexAnimId 0,")}) + quad(0) +
                    "TextureAnims 1 { TVertexAnim { " + quarter_turned() +
                    track("Scaling", "Linear, 0: { 2, 3, 1 }") +
                    track("Translation", "Linear, 0: { 0, 0, 0 }, 1000: { 0.5, 0, 0 }") + "} }"};
    // (0, 0) moves to (-0.25, -0.5) from the middle, scales to (-0.5, -1.5), turns to (1.5, -0.5).
    EXPECT_TRUE(near(playing.at(500ms).corners(Pass::solid).at(0).uv, {2, 0}));
}

TEST(Collider, TeamColourAndASmoothGlowAreGenerated) {
    Playing playing{team_blocks, {.instance = {.team = 1}}};
    EXPECT_EQ(texel_of(playing.items(Pass::solid).at(0)), (Rgba{0x00, 0x42, 0xFF, 255}));
    const Item glow = playing.items(Pass::blended).at(0);
    const int middle = glow.material.base.texture->levels.at(0).width / 2;
    EXPECT_GT(texel_of(glow, middle, middle)[2], 100);
    EXPECT_EQ(texel_of(glow, 0, middle), black);
    for (int x = 0; x < middle; ++x) {
        EXPECT_NEAR(texel_of(glow, x, middle)[2], texel_of(glow, x + 1, middle)[2], 12);
    }
    playing.stage.set_team(playing.id, 27);
    EXPECT_EQ(texel_of(playing.items(Pass::solid).at(0)), (Rgba{0x2E, 0x2D, 0x2E, 255}));
    EXPECT_THAT(playing.warnings(), testing::IsEmpty());
}

TEST(Collider, MountedTeamColourWins) {
    Playing playing{
        team_blocks,
        {.files = {{"ReplaceableTextures/TeamColor/TeamColor00.png", png(1, {green})}}}};
    EXPECT_EQ(texel_of(playing.items(Pass::solid).at(0)), green);
}

TEST(Collider, MissingTextureGetsAStandInThatSuitsItsUseAndOneWarning) {
    Playing playing{textures({"gone.blp", "GONE.blp"}) +
                    materials({layer("None", 0) + layer("Additive", 1)}) + quad(0)};
    must(playing.stage.add("model.mdl"));
    const Rgba matte = texel_of(playing.items(Pass::solid).at(0));
    EXPECT_EQ(matte, (Rgba{matte[0], matte[0], matte[0], 255}));
    EXPECT_EQ(texel_of(playing.items(Pass::blended).at(0))[3], 0) << "a spot has clear corners";
    const std::vector<Diagnostic> warnings = playing.stage.take_warnings();
    ASSERT_THAT(codes(warnings), testing::ElementsAre("texture-missing"));
    EXPECT_THAT(warnings[0].message, testing::ContainsRegex("gone.blp.*sought in memory"));
}

TEST(Collider, PopcornIsReportedAsNotDrawn) {
    Playing playing{R"(ParticleEmitterPopcorn "fire" { Path "fire.pkfx", })"};
    EXPECT_THAT(playing.warnings(), testing::ElementsAre("popcorn-not-drawn"));
    EXPECT_EQ(playing.view().skipped.at(0).source.kind, "popcorn");
}

TEST(Collider, TooManyTracksTimesSequencesAreRefused) {
    std::string blocks = "Sequences {";
    for (int i = 0; i < 2048; ++i) {
        blocks += R"(Anim "Stand" { Interval { 0, 9 } })";
    }
    blocks += "} TextureAnims {";
    for (int i = 0; i < 4097; ++i) {
        blocks += "TVertexAnim { Translation { 0: { 0, 0, 0 } } }";
    }
    Stage stage{files_of({{"model.mdl", model(blocks + "}")}})};
    EXPECT_THAT(failure(stage.add("model.mdl")).message,
                testing::HasSubstr("4097 geosets, tracks and bursts times its 2048 sequences"));
}

TEST(Collider, GeosetsThatShareAHugeMaterialAreRefused) {
    std::string layers;
    std::string geosets;
    for (int i = 0; i < 257; ++i) {
        layers += layer("None", 0);
        geosets += quad(0);
    }
    Stage stage{files_of({{"model.mdl", model(materials({layers}) + geosets)}})};
    EXPECT_THAT(failure(stage.add("model.mdl")).message, testing::HasSubstr("66049 layers"));
}

} // namespace
} // namespace diorama::test
