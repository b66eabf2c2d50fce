#include "drawing.hpp"

namespace diorama::test {
namespace {

constexpr Color backdrop{0.2F, 0.4F, 0.6F, 1}; // 51, 102, 153.

std::string one_layer(std::string_view filter, std::string_view fields = {}) {
    return mdl(textures({"t.png"}) + materials({layer(filter, 0, fields)}) + quad(0));
}

Rgba blended(std::string_view filter, Rgba texel, Color background = backdrop,
             std::string_view fields = {}) {
    return middle(
        draw(one_layer(filter, fields), {{"t.png", png(1, {texel})}}, front_view_over(background)));
}

TEST(Filter, NoneIgnoresAlpha) {
    EXPECT_THAT(blended("None", {200, 100, 50, 0}), is_color(200, 100, 50));
}

TEST(Filter, TransparentCutsAtThreeQuarters) {
    EXPECT_THAT(blended("Transparent", {200, 100, 50, 193}), is_color(200, 100, 50));
    EXPECT_THAT(blended("Transparent", {200, 100, 50, 189}), is_color(51, 102, 153));
}

TEST(Filter, BlendMixesByAlpha) {
    EXPECT_THAT(blended("Blend", {200, 100, 50, 102}), is_color(111, 101, 112));
}

TEST(Filter, AdditiveAndAddAlphaAddByAlpha) {
    EXPECT_THAT(blended("Additive", {200, 100, 50, 102}), is_color(131, 142, 173));
    EXPECT_THAT(blended("AddAlpha", {200, 100, 50, 102}), is_color(131, 142, 173));
}

TEST(Filter, ModulateMultipliesOnceOrTwice) {
    EXPECT_THAT(blended("Modulate", {200, 100, 50, 255}), is_color(40, 40, 30));
    EXPECT_THAT(blended("Modulate2x", {200, 100, 50, 255}), is_color(80, 80, 60));
    EXPECT_THAT(blended("Modulate", {200, 100, 50, 0}), is_color(51, 102, 153));
}

TEST(Filter, LayerAlphaAboveOneStrengthensAFaintTextureUpToFull) {
    EXPECT_THAT(blended("Additive", {100, 100, 100, 51}, {0, 0, 0, 1}, "static Alpha 3,"),
                is_color(60, 60, 60));
    EXPECT_THAT(blended("Additive", {100, 100, 100, 51}, {0, 0, 0, 1}, "static Alpha 30,"),
                is_color(100, 100, 100));
}

TEST(Filter, SecondLayerPassesTheDepthTestAndRevealsTeamColour) {
    const std::string model =
        mdl(R"(Textures 2 { Bitmap { Image "", ReplaceableId 1, } Bitmap { Image "t.png", } })" +
            materials({layer("None", 0) + layer("Blend", 1)}) + quad(0));
    EXPECT_THAT(middle(draw(model, {{"t.png", png(1, {{0, 200, 0, 128}})}})),
                is_color(127, 102, 1));
}

TEST(Fade, MovesEveryBlendTowardsHavingNoEffect) {
    const auto faded = [](std::string_view filter) {
        Stage stage{files_of({{"m.mdl", one_layer(filter)}, {"t.png", png(1, {{0, 0, 0, 255}})}})};
        stage.tint(must(stage.add("m.mdl")), {1, 1, 1, 0.5F});
        return middle(draw(stage, front_view_over(backdrop)));
    };
    for (const char* filter : {"None", "Transparent", "Blend", "Modulate", "Modulate2x"}) {
        EXPECT_THAT(faded(filter), is_color(26, 51, 77)) << filter;
    }
}

TEST(TransparentBackground, IsClearAroundTheModel) {
    const Image image =
        draw(one_layer("None"), {{"t.png", png(1, {{9, 8, 7, 0}})}}, front_view_over({0, 0, 0, 0}));
    EXPECT_EQ(pixel(image, 1, 1), (Rgba{0, 0, 0, 0}));
    EXPECT_EQ(middle(image), (Rgba{9, 8, 7, 255}));
}

TEST(TransparentBackground, KeepsGlowAsAlpha) {
    EXPECT_THAT(blended("Additive", {100, 50, 0, 255}, {0, 0, 0, 0}), is_color(255, 128, 0, 100));
}

TEST(TransparentBackground, ShownOverBlackIsThePictureOverBlack) {
    const std::string model =
        mdl(textures({"t.png"}) + materials({layer("Blend", 0), layer("Additive", 0)}) +
            quad(0, 0, 30) + quad(1, 1, 20));
    const FileMap files{
        {"t.png", png(2, {{250, 20, 0, 30}, {0, 90, 200, 200}, {5, 5, 5, 255}, {80, 255, 9, 90}})}};
    const Image over_black = draw(model, files);
    Image shown = draw(model, files, front_view_over({0, 0, 0, 0}));
    for (std::size_t i = 0; i < shown.pixels.size(); ++i) {
        shown.pixels[i] = i % 4 == 3 ? 255 : (shown.pixels[i] * shown.pixels[i | 3] + 127) / 255;
    }
    EXPECT_TRUE(shown == over_black);
}

} // namespace
} // namespace diorama::test
