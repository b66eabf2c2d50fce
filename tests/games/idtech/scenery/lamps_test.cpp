#include "games/idtech/scenery/set.hpp"

#include "diorama/renderer.hpp"

namespace diorama::idtech {
namespace {

/// One huge wall at X = 0, of which the picture shows 64 units.
class Lamps : public testing::Test {
protected:
    Lamps() {
        set.draw(
            set.scenery.primitives({.brushes = {box({-8, -4000, -4000}, {0, 4000, 4000}, "m")}}));
    }

    void light(LightKind kind, glm::vec3 place, glm::vec3 size, glm::vec3 color) {
        set.draw(set.scenery.light(kind, {.shadows = false}),
                 {{size.x, 0, 0, 0}, {0, size.y, 0, 0}, {0, 0, size.z, 0}, {place, 1}}, {color, 1});
    }

    test::Rgba at(int y, int z) {
        if (image.pixels.empty()) {
            set.builder.reset();
            image = test::must(test::must(Renderer::create({1}))
                                   .render({.width = 64, .height = 64, .views = {set.view}}));
        }
        return test::pixel(image, 32 + y, 32 - z);
    }

    /// How much redder than grey.
    int redness(int y, int z) { return at(y, z)[0] - at(y, z)[2]; }

    Set set{{{"m.png", test::png(1, {{160, 160, 160, 255}})}}};
    Image image;
};

TEST_F(Lamps, PoolOnAHugeFaceHasItsLampsColourAndBox) {
    light(LightKind::point, {8, 0, 0}, {40, 28, 10}, {1, 0, 0});
    EXPECT_GT(redness(0, 0), 100);
    EXPECT_GT(redness(14, 0), 30);
    EXPECT_LT(redness(14, 0), redness(7, 0));
    EXPECT_EQ(redness(0, 14), 0);
    EXPECT_GT(at(0, 14)[2], 50) << "what no lamp reaches stays legible";
}

TEST_F(Lamps, ProjectedLampLightsOnlyWhatItPointsAt) {
    light(LightKind::projected, {10, -16, 0}, {-40, 40, 40}, {1, 0, 0});
    light(LightKind::projected, {10, 16, 0}, {40, 40, 40}, {1, 0, 0});
    EXPECT_GT(redness(-16, 0), 100);
    EXPECT_EQ(redness(-16, 12), 0);
    EXPECT_EQ(redness(16, 0), 0);
}

TEST_F(Lamps, OnlyAnAmbientLampLightsFromBehind) {
    light(LightKind::point, {-4, -16, 0}, glm::vec3{12}, {1, 0, 0});
    light(LightKind::ambient, {-4, 16, 0}, glm::vec3{12}, {1, 0, 0});
    light(LightKind::parallel, {0, 0, 0}, {-1, 1, 1}, {1, 0, 0});
    EXPECT_EQ(redness(-16, 0), 0);
    EXPECT_GT(redness(16, 0), 80);
}

TEST_F(Lamps, HundredsDoNotWashOut) {
    for (int i = 0; i < 300; ++i) {
        light(LightKind::point, {8, 1000, 9000 + i}, glm::vec3{100}, glm::vec3{1});
        light(LightKind::point, {8, 0, 0}, glm::vec3{20}, glm::vec3{1});
    }
    EXPECT_THAT(at(0, 0)[0], testing::AllOf(testing::Gt(220), testing::Lt(240)));
}

TEST_F(Lamps, AnotherGamesModelIsLitToo) {
    Set other{
        {{"a.mdl", test::mdl(test::textures({"white.png"}) +
                             test::materials({"Layer { FilterMode None, static TextureID 0, }"}) +
                             test::quad(0, 1))}}};
    set.draw(other.scenery.model("a.mdl", ""));
    light(LightKind::parallel, {0, 0, 0}, glm::vec3{1}, {0.1F, 0, 0});
    EXPECT_GT(redness(0, 0), redness(25, 0) + 10);
}

} // namespace
} // namespace diorama::idtech
