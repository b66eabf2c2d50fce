#include "drawing.hpp"

#include <set>

namespace diorama::test {
namespace {

Stage square_of(Rgba color, const Mat4& transform = {}) {
    Stage stage{
        files_of({{"m.mdl", mdl(textures({"t.png"}) + materials({layer("None", 0)}) + quad(0))},
                  {"t.png", png(1, {color})}})};
    must(stage.add("m.mdl", {.transform = transform}));
    return stage;
}

TEST(Renderer, FourSamplesSmoothAnEdge) {
    const Stage stage = square_of({255, 255, 255, 255}, placement({0, 0.5F, 0}));
    const auto levels = [&](int samples) {
        const Image image = draw(stage, front_view(), samples);
        return std::set<int>{image.pixels.begin(), image.pixels.end()}.size();
    };
    EXPECT_EQ(levels(1), 2U);
    EXPECT_GT(levels(4), 2U);
}

TEST(Renderer, OneModelLeavesNothingInTheNextPicture) {
    Renderer renderer = must(Renderer::create());
    for (int level = 0; level < 250; level += 10) {
        const Stage stage = square_of({level, 0, 0, 255});
        FrameOptions options = front_view();
        options.width += level;
        const Image image = must(renderer.render(frame_of(stage, options)));
        EXPECT_EQ(image.width, 64 + level);
        EXPECT_EQ(middle(image), (Rgba{level, 0, 0, 255}));
    }
}

TEST(Renderer, TwoOnOneThreadKeepTheirOwnState) {
    Renderer first = must(Renderer::create());
    Renderer second = must(Renderer::create());
    const Stage stage = square_of({1, 2, 3, 255});
    for (Renderer* renderer : {&first, &second, &first}) {
        EXPECT_EQ(middle(must(renderer->render(frame_of(stage)))), (Rgba{1, 2, 3, 255}));
    }
}

TEST(Renderer, RefusesASizeThatItCannotDraw) {
    Renderer renderer = must(Renderer::create());
    EXPECT_EQ(failure(renderer.render({.width = 0, .height = 8})).code, "bad-size");
    EXPECT_EQ(failure(renderer.render({.width = 1 << 20, .height = 8})).code, "bad-size");
}

} // namespace
} // namespace diorama::test
