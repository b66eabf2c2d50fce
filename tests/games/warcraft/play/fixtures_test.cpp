#include "support/playing.hpp"

namespace diorama::test {
namespace {

TEST(Lights, OmniFollowsItsNodeAndTracksUntilItIsOff) {
    Playing playing{
        R"(Light "lamp" { Omnidirectional, static Color { 0, 0.5, 1 }, static AmbIntensity 0.25,
        static AttenuationStart 80, static AttenuationEnd 200, )" +
        sliding() + track("Intensity", "Linear, 0: 0, 1000: 4") +
        track("Visibility", "Linear, 0: 1, 600: 0") + "}"};
    const Light lamp = playing.at(500ms).view().lights.at(1);
    EXPECT_FALSE(lamp.directional);
    EXPECT_TRUE(near(lamp.position, {0, 50, 0}));
    EXPECT_TRUE(near(lamp.color, {2, 1, 0}));
    EXPECT_TRUE(near(lamp.ambient, {0.25F, 0.25F, 0.25F}));
    EXPECT_EQ(lamp.fade_end, 200);
    EXPECT_EQ(playing.at(600ms).view().lights.size(), 1);
    EXPECT_TRUE(near(playing.play("Death").view().lights.at(1).color, {0, 0, 0})) << "keyless";
}

TEST(Lights, DirectionalShinesDownItsZAndAmbientHasNoDirection) {
    Playing playing{R"(Light "sun" { Directional, static Intensity 1, )" +
                    track("Rotation", "Linear, 0: { 0, 0.707107, 0, 0.707107 }") +
                    R"(} Light "sky" { Ambient, static Intensity 1, static AmbIntensity 0.5, })"};
    const std::vector<Light>& lights = playing.view().lights;
    EXPECT_TRUE(lights.at(1).directional);
    EXPECT_TRUE(near(lights.at(1).position, {1, 0, 0}));
    EXPECT_TRUE(near(lights.at(2).color, {0, 0, 0}));
    EXPECT_TRUE(near(lights.at(2).ambient, {0.5F, 0.5F, 0.5F}));
}

TEST(Cameras, AddTheirTracksAndMeasureTheirViewAcrossTheDiagonal) {
    Playing playing{
        R"(Camera "Portrait" { Position { 100, 0, 0 }, FieldOfView 1, FarClip 900, NearClip 8, )" +
            sliding() + track("Rotation", "Linear, 0: 1.570796") +
            "Target { Position { 5, 0, 0 }, " + sliding() + "} }",
        {.instance = {.transform = placement({0, 0, 7})}}};
    const Camera camera = must(playing.at(500ms).stage.camera(playing.id, "portrait", 4.0F / 3));
    EXPECT_TRUE(near(camera.eye, {100, 50, 7}));
    EXPECT_TRUE(near(camera.target, {5, 50, 7}));
    EXPECT_NEAR(std::abs(camera.up.y), 1, 1e-4);
    EXPECT_NEAR(camera.fov_degrees, 57.2958 * 3 / 5, 1e-3);
    EXPECT_EQ(camera.near_clip, 8);
    EXPECT_EQ(camera.far_clip, 900);
    EXPECT_EQ(failure(playing.stage.camera(playing.id, "side", 1)).code, "no-such-camera");
}

} // namespace
} // namespace diorama::test
