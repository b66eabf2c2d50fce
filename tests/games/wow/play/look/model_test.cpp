// M2 models by themselves. The square's first corner rests at (0, -10, -10).
#include "games/wow/play/look/house.hpp"

#include <algorithm>

namespace diorama::test {
namespace {

M2Keys slide(float x, int end_ms = 1000) {
    return {{0, end_ms}, pack(glm::vec3{0}, glm::vec3{x, 0, 0})};
}

class ModelVersion : public testing::TestWithParam<int> {
protected:
    /// "Walk" keeps its keys in an .anim file, where the version has those.
    M2Builder model{GetParam(), {{0}, {4, 0}, {1}}};
};

INSTANTIATE_TEST_SUITE_P(Each, ModelVersion, testing::Values(256, 260, 263, 264, 274),
                         testing::PrintToStringParamName{});

TEST_P(ModelVersion, ShowsItsTextureUpright) {
    model.textures = {"800.blp"};
    FileMap files = model.files();
    files["800.blp"] = png(2, {red, green, blue, white});
    Shown shown{files, "model.m2"};
    EXPECT_THAT(codes(shown.warnings()), IsEmpty());
    const Image picture = must(plain_renderer().render(frame_of(shown.stage)));
    EXPECT_TRUE(near(pixel(picture, 24, 24), red));
    EXPECT_TRUE(near(pixel(picture, 39, 24), green));
    EXPECT_TRUE(near(pixel(picture, 24, 39), blue));
}

TEST_P(ModelVersion, EachSequencePlaysItsOwnKeys) {
    model.bones[0].translation = model.track({slide(100), slide(-40), slide(8)});
    EXPECT_NEAR(Shown{model}.at(1250ms).corner().position.x, 25, 0.01);
    EXPECT_NEAR(Shown(model, "Walk").at(250ms).corner().position.x, -10, 0.01);
    EXPECT_NEAR(Shown(model, "Death").at(5s).corner().position.x, 8, 0.01);
    EXPECT_NEAR(Shown(model, "none").at(250ms).corner().position.x, 0, 0.01);
}

TEST_P(ModelVersion, AChildScalesAndTurnsAboutItsPivotAndThenFollowsItsParent) {
    model.bones[0].translation = model.track({slide(100)});
    model.bones.push_back(
        {.parent = 0,
         .rotation = model.track({{{0, 1000}, model.turn(0, 1) + model.turn(1, 0)}}),
         .scale = model.track({{{0}, pack(1.0F, 2.0F, 1.0F)}}),
         .pivot = {0, 10, 0}});
    EXPECT_TRUE(near(Shown{model}.at(500ms).corner().position, {90, 10, -10}));
}

TEST_P(ModelVersion, AGlobalLoopRunsOnTheClockInAnySequence) {
    model.global_loops = {400, 0};
    model.bones[0].translation = model.track({slide(40, 400)}, 1, 0);
    EXPECT_NEAR(Shown(model, "Walk").at(1300ms).corner().position.x, 10, 0.01);
    model.bones[0].translation = model.track({slide(40, 400)}, 1, 1);
    EXPECT_NEAR(Shown{model}.at(1300ms).corner().position.x, 0, 0.01);
}

TEST_P(ModelVersion, ColorOpacityAndUvFollowTheirTracks) {
    model.blend = 2;
    model.color = model.track({{{0, 1000}, pack(glm::vec3{1, 0, 0}, glm::vec3{0, 0, 1})}});
    model.alpha = model.track({{{0}, shorts(16384)}});
    model.opacity = model.track({{{0, 600}, shorts(16384, 0)}}, 0);
    model.uv_shift = model.track({slide(1)});
    Shown shown{model};
    const Material material = shown.at(250ms).item(Pass::blended).material;
    EXPECT_TRUE(near(material.color, {0.75F, 0, 0.25F, 1}));
    EXPECT_NEAR(material.opacity, 0.25, 0.001);
    EXPECT_TRUE(near(shown.corner(Pass::blended).uv, {0.25F, 1}));
    EXPECT_EQ(shown.at(700ms).view().items(Pass::blended).size(), 0U);
}

TEST_P(ModelVersion, ParticlesRiseFallAndChangeOverTheirLives) {
    model.emitters = {{.speed = 8, .gravity = 4, .rate = 200}};
    Shown shown{model};
    EXPECT_EQ(shown.at(2s).item(Pass::blended).material.blend, Blend::additive);
    const std::vector<Sprite>& sprites = shown.view().sprites;
    ASSERT_EQ(sprites.size(), 200U);
    EXPECT_TRUE(near(sprites.back().center, {0, 0, 5}, 0.05F));
    EXPECT_GT(sprites.back().color.r, 0.97F);
    EXPECT_TRUE(near(sprites.front().center, {0, 0, 11}, 0.05F));
    EXPECT_TRUE(near(sprites.front().up, {0, 0, 3}, 0.05F));
    EXPECT_TRUE(near(sprites.front().color, {0, 0, 1, 0}));
}

TEST(Models, AnAliasPlaysTheKeysThatItNamesAndACycleOfThemEnds) {
    M2Builder model{264, {{0}, {4, 0}, {5, 0x40, 1}, {6, 0x40, 4}, {7, 0x40, 3}}};
    model.bones[0].translation = model.track({slide(100), slide(-40), {}, {}, {}});
    EXPECT_NEAR(Shown(model, "Run").at(500ms).corner().position.x, -20, 0.01);
    EXPECT_NEAR(Shown(model, "Dead").at(500ms).corner().position.x, 0, 0.01);
}

TEST(Models, AMissingSkinOrAnimationIsNamed) {
    for (const std::string name : {"model00.skin", "model0004-00.anim"}) {
        FileMap files = M2Builder{264, {{0}, {4, 0}}}.files();
        files.erase(name);
        const std::vector<Diagnostic> warnings = Shown{files, "model.m2"}.warnings();
        ASSERT_EQ(warnings.size(), 1U);
        EXPECT_THAT(to_string(warnings[0]), HasSubstr(name));
    }
}

TEST(Models, ABillboardFacesTheCameraAndALockedOneStaysUpright) {
    M2Builder model;
    model.bones[0].flags = 0x8;
    Shown ball{model};
    ball.options.camera = {.eye = {0, 6000, 8000}, .target = {}};
    EXPECT_TRUE(near(ball.corner().position, {10, 8, -6}));
    model.bones[0].flags = 0x40;
    Shown post{model};
    post.options = ball.options;
    EXPECT_TRUE(near(post.corner().position, {10, 0, -10}));
}

TEST(Models, ABoneMayIgnoreItsParentsMoveScaleOrRotation) {
    M2Builder model;
    model.bones = {{.translation = model.track({{{0}, pack(100.0F, 0.0F, 0.0F)}}),
                    .rotation = model.track({{{0}, model.turn(1, 0)}}),
                    .scale = model.track({{{0}, pack(glm::vec3{2})}})},
                   {.parent = 0}};
    for (const auto& [flags, corner] : std::map<int, Vec3>{{0, {100, 20, -20}},
                                                           {0x1, {0, 20, -20}},
                                                           {0x2, {100, 10, -10}},
                                                           {0x4, {100, -20, -20}}}) {
        model.bones[1].flags = flags;
        EXPECT_TRUE(near(Shown{model}.corner().position, corner)) << flags;
    }
}

TEST(Models, BlendNumbersAreTheirOwn) {
    using enum Blend;
    M2Builder model;
    for (const Blend blend :
         {opaque, opaque, alpha, add_whole, additive, modulate, modulate_2x, premultiplied}) {
        const Material made =
            Shown{model}.item(model.blend < 2 ? Pass::solid : Pass::blended).material;
        EXPECT_EQ(made.blend, blend);
        EXPECT_FLOAT_EQ(made.alpha_cutoff, model.blend == 1 ? 224.0F / 255 : 0);
        ++model.blend;
    }
}

TEST(Models, TexturesClampUnlessToldAndFlagsTurnStatesOff) {
    M2Builder model;
    const auto switches = [&](int material_flags, int texture_flags) {
        model.material_flags = material_flags;
        model.texture_flags = texture_flags;
        const Material made = Shown{model}.item().material;
        return std::array{made.lit,         made.fogged,        made.two_sided,    made.depth_test,
                          made.depth_write, made.base.repeat_u, made.base.repeat_v};
    };
    EXPECT_THAT(switches(0, 0), ElementsAre(true, true, false, true, true, false, false));
    EXPECT_THAT(switches(0x15, 1), ElementsAre(false, true, true, true, false, true, false));
    EXPECT_THAT(switches(0x0A, 2), ElementsAre(true, false, false, false, true, false, true));
}

TEST(Models, ASecondTextureIsMultipliedInByItsOwnUvSet) {
    M2Builder model;
    model.textures = {"a.png", "b.png"};
    FileMap files = model.files();
    files["a.png"] = png(1, {{255, 200, 0, 255}});
    files["b.png"] = png(2, {{100, 128, 255, 255}, black});
    Renderer renderer = plain_renderer();
    EXPECT_TRUE(near(Shown(files, "model.m2").middle(renderer), {100, 100, 0, 255}));
    model.textures = {"white.png", "white.png"};
    model.second_uv_set = -1;
    EXPECT_EQ(Shown{model}.item().material.layers.value().second_from, UvSource::sphere);
}

TEST(Models, AMissingReflectionAddsNothing) {
    M2Builder model;
    model.textures = {"missing.blp"};
    model.first_uv_set = -1;
    model.blend = 4;
    Renderer renderer = plain_renderer();
    EXPECT_TRUE(near(Shown{model}.middle(renderer), black));
}

TEST(Models, ParticlesStartOnTheirRectangleOrBetweenTheirSpheres) {
    M2Builder model;
    model.emitters = {{.rate = 100, .length = 4, .width = 6},
                      {.shape = 2, .rate = 100, .length = 4, .width = 6}};
    Shown shown{model};
    const std::vector<Sprite>& sprites = shown.view().sprites;
    ASSERT_EQ(sprites.size(), 200U);
    float widest = 0;
    for (std::size_t i = 0; i < 100; ++i) {
        const Vec3 flat = sprites[i].center;
        EXPECT_TRUE(std::abs(flat.x) <= 2 && std::abs(flat.y) <= 3 && flat.z == 5);
        widest = std::max(widest, std::abs(flat.y));
        const Vec3 round = sprites[100 + i].center;
        EXPECT_NEAR(std::hypot(round.x, round.y, round.z - 5), 5, 1.001);
    }
    EXPECT_GT(widest, 2.5F);
}

TEST(Models, DragSlowsParticlesAndAnEmitterThatIsOffMakesNone) {
    M2Builder model;
    model.emitters = {{.speed = 8, .rate = 100, .drag = 2}};
    EXPECT_NEAR(Shown{model}.view().sprites.at(0).center.z, 5 + 4 * (1 - std::exp(-2.0)), 0.02);
    model.emitters[0].enabled = model.track({{{0, 300}, octets(1, 0)}}, 0);
    EXPECT_EQ(Shown{model}.at(1s).view().sprites.size(), 30U);
}

} // namespace
} // namespace diorama::test
