#include "diorama/picture.hpp"
#include "diorama/preview.hpp"
#include "diorama/renderer.hpp"
#include "image/image.hpp"
#include "support/maps.hpp"
#include "support/playing.hpp"
#include "support/scratch.hpp"

namespace diorama::test {
namespace {

TEST(Thumbnail, FacesTheBoxAndFillsThePicture) {
    const Playing playing{quad(0, 500, 3)};
    const Camera camera = camera_facing(*playing.stage.bounds(playing.id));
    EXPECT_GT(camera.eye.x, 500);
    const Image picture = playing.picture({.camera = camera, .width = 40, .height = 40});
    EXPECT_EQ(pixel(picture, 20, 6), white);
    EXPECT_EQ(pixel(picture, 20, 33), white);
    for (int i = 0; i < 40; ++i) {
        EXPECT_EQ(pixel(picture, i, 0)[3] + pixel(picture, i, 39)[3] + pixel(picture, 0, i)[3] +
                      pixel(picture, 39, i)[3],
                  0);
    }
}

TEST(Thumbnail, IsSavedByItsExtensionOrNotAtAll) {
    const Scratch scratch;
    const Image picture{2, 1, {1, 2, 3, 4, 5, 6, 7, 8}};
    must(save_picture(picture, scratch / "new/a.png"));
    EXPECT_EQ(must(image::decode(scratch.read("new/a.png"), "a.png")), picture);
    EXPECT_EQ(failure(save_picture(picture, scratch / "a.bmp")).blame, Blame::caller);
    EXPECT_EQ(failure(save_picture({3, 1, picture.pixels}, scratch / "b.png")).code,
              "image-encode");
    EXPECT_FALSE(std::filesystem::exists(scratch / "b.png"));
}

TEST(MapPlan, ShowsWhatLiesUnderTheCutWithTheCutInYellow) {
    const Scratch scratch;
    scratch.write("m.map", map_of("", "",
                                  box_brush({-50, -50, -8}, {50, 50, 0}) +
                                      box_brush({-20, -20, 0}, {20, 20, 90}) +
                                      box_brush({-50, -50, 90}, {50, 50, 99})));
    const auto yellow_in = [&](float cut) {
        Request request;
        request.input.file = scratch.name_of("m.map");
        request.picture = {.width = 64, .height = 64, .plan = true, .cut = cut};
        const Image plan = must(render_picture(request));
        std::vector<int> columns;
        for (int x = 0; x < 32; ++x) {
            if (pixel(plan, x, 32)[0] > pixel(plan, x, 32)[2] + 90) {
                columns.push_back(x);
            }
        }
        return columns;
    };
    EXPECT_NEAR(yellow_in(40).at(0), 19, 1);
    EXPECT_NEAR(yellow_in(95).at(0), 1, 1);
    EXPECT_THAT(yellow_in(200), testing::IsEmpty());
}

TEST(Thumbnail, RendererNamesItsDriver) {
    EXPECT_THAT(must(Renderer::create()).driver(), testing::ContainsRegex("\\w\\.\\w"));
}

} // namespace
} // namespace diorama::test
