#include "drawing.hpp"

#include <fmt/core.h>

namespace diorama::test {
namespace {

const FileMap paints{
    {"red.png", png(1, {{255, 0, 0, 255}})},
    {"green.png", png(1, {{0, 255, 0, 255}})},
    {"grey.png", png(1, {{100, 100, 100, 255}})},
    {"corners.png",
     png(2, {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 255}})}};

std::string painted(const std::string& texture, const std::string& inside,
                    std::string_view more = {}) {
    return mdl(textures({texture}) + materials({inside}) + quad(0, 0, 30) + std::string{more});
}

TEST(Shading, TextureIsUprightAndUnmirrored) {
    const Image image = draw(painted("corners.png", layer("None", 0)), paints);
    EXPECT_THAT(pixel(image, 5, 5), is_color(255, 0, 0));
    EXPECT_THAT(pixel(image, 58, 5), is_color(0, 255, 0));
    EXPECT_THAT(pixel(image, 5, 58), is_color(0, 0, 255));
}

TEST(Shading, BackFacesShowOnlyWhenTwoSided) {
    FrameOptions behind = front_view();
    behind.camera.eye.x *= -1;
    EXPECT_THAT(middle(draw(painted("red.png", layer("None", 0)), paints, behind)),
                is_color(0, 0, 0));
    EXPECT_THAT(middle(draw(painted("red.png", layer("None", 0, "TwoSided,")), paints, behind)),
                is_color(255, 0, 0));
}

TEST(Shading, MirroredInstanceKeepsItsFrontFaces) {
    FileMap files = paints;
    files["m.mdl"] = painted("red.png", layer("None", 0));
    Stage stage{files_of(files)};
    Mat4 mirror;
    mirror.elements[5] = -1;
    must(stage.add("m.mdl", {.transform = mirror}));
    EXPECT_THAT(middle(draw(stage)), is_color(255, 0, 0));
}

TEST(Shading, DepthFlagsDecideWhatHidesWhat) {
    const auto near_red_then_far_green = [](std::string_view near_flags,
                                            std::string_view far_flags) {
        return middle(
            draw(mdl(textures({"red.png", "green.png"}) +
                     materials({layer("None", 0, near_flags), layer("None", 1, far_flags)}) +
                     quad(0, 5) + quad(1)),
                 paints));
    };
    EXPECT_THAT(near_red_then_far_green("", ""), is_color(255, 0, 0));
    EXPECT_THAT(near_red_then_far_green("NoDepthSet,", ""), is_color(0, 255, 0));
    EXPECT_THAT(near_red_then_far_green("", "NoDepthTest,"), is_color(0, 255, 0));
}

TEST(Shading, SphereMapTakesItsUvFromTheNormal) {
    // The quad faces the eye, so all of it shows the middle of the texture.
    const Image image = draw(painted("corners.png", layer("None", 0, "SphereEnvMap,")), paints);
    EXPECT_THAT(pixel(image, 5, 5), is_color(128, 128, 128));
}

TEST(Shading, WrapFlagRepeatsWhereOtherwiseItClamps) {
    const auto shifted = [](std::string_view flags) {
        const std::string_view shift =
            "TextureAnims 1 { TVertexAnim { Translation 1 { Linear, 0: { 1, 0, 0 }, } } }";
        return pixel(
            draw(painted("corners.png", layer("None", 0, fmt::format("TVertexAnimId 0, {}", flags)),
                         shift),
                 paints),
            17, 5);
    };
    EXPECT_THAT(shifted(""), is_color(0, 255, 0));
    EXPECT_GT(shifted("WrapWidth,")[0], 240);
}

TEST(Shading, FogSparesUnfoggedAndAdditiveLayers) {
    FrameOptions foggy = front_view();
    foggy.fog = Fog{{0, 0, 1, 1}, 500, 1500};
    EXPECT_THAT(middle(draw(painted("red.png", layer("None", 0)), paints, foggy)),
                is_color(127, 0, 128));
    EXPECT_THAT(middle(draw(painted("red.png", layer("None", 0, "Unfogged,")), paints, foggy)),
                is_color(255, 0, 0));
    EXPECT_THAT(middle(draw(painted("red.png", layer("Additive", 0)), paints, foggy)),
                is_color(255, 0, 0));
}

TEST(Shading, SkinningMovesVerticesByTheAverageOfTheirBones) {
    const std::string model = mdl(textures({"red.png"}) + materials({layer("None", 0)}) +
                                  quad(0, 0, 4, bound_to("0, 1")) +
                                  R"(Bone "still" { ObjectId 0, }
                                     Bone "raised" { ObjectId 1, Translation 1 { Linear, 0: { 0, 0, 40 }, } })");
    const Image image = draw(model, paints);
    EXPECT_THAT(pixel(image, 32, 12), is_color(255, 0, 0));
    EXPECT_THAT(middle(image), is_color(0, 0, 0));
}

const std::string lit_layer = "Layer { FilterMode None, static TextureID 0, }";

std::string red_lamp(int id, float x) {
    return fmt::format(
        R"(Light "lamp" {{ ObjectId {}, Omnidirectional, static Color {{ 0, 0, 1 }}, static Intensity 1,
                          Translation 1 {{ Linear, 0: {{ {}, 0, 0 }}, }} }})",
        id, x);
}

TEST(Lighting, ShadesALitLayerUnlessItIsTurnedOff) {
    FrameOptions unlit = front_view();
    unlit.lighting = false;
    const std::string dim = "GeosetAnim { GeosetId 0, static Color { 0.5, 0.5, 0.5 }, }";
    EXPECT_THAT(middle(draw(painted("white.png", lit_layer, dim), paints, unlit)),
                is_color(128, 128, 128));

    FrameOptions from_below = front_view();
    from_below.camera.eye = {500, 0, -800};
    const int facing_the_light =
        middle(draw(painted("white.png", lit_layer, dim), paints, from_below))[0];
    from_below.camera.eye.z *= -1;
    EXPECT_GT(facing_the_light,
              middle(draw(painted("white.png", lit_layer, dim), paints, from_below))[0] + 30);
}

TEST(Lighting, NearestOfManyLampsStillCounts) {
    std::string lamps = "GeosetAnim { GeosetId 0, static Color { 0.5, 0.5, 0.5 }, }";
    for (int id = 0; id < 12; ++id) {
        lamps += red_lamp(id, id == 11 ? 60 : -5000);
    }
    const Rgba color = middle(draw(painted("white.png", lit_layer, lamps), paints));
    EXPECT_GT(color[0], color[1] + 15);
}

/// An HD quad whose maps are single texels.
Rgba physical(Rgba normal, Rgba orm, Rgba emissive, std::string_view fields = {},
              const FrameOptions& options = front_view()) {
    const std::string inside = fmt::format(
        R"(Layer {{ FilterMode None, Shader "Shader_HD_DefaultUnit", static TextureID 0 <= 0,
        static TextureID 1 <= 1, static TextureID 2 <= 2, static TextureID 3 <= 3, {} }})",
        fields);
    const std::string model =
        "Version { FormatVersion 1100, }" + textures({"grey.png", "n.png", "o.png", "e.png"}) +
        materials({inside}) +
        quad(0, 0, 30,
             "Tangents 4 { { 0, 0, 1, 1 }, { 0, 0, 1, 1 }, { 0, 0, 1, 1 }, { 0, 0, 1, 1 }, }");
    FileMap files = paints;
    files.insert(
        {{"n.png", png(1, {normal})}, {"o.png", png(1, {orm})}, {"e.png", png(1, {emissive})}});
    return middle(draw(model, files, options));
}

constexpr Rgba flat{128, 128, 255, 255};
constexpr Rgba rough{255, 255, 0, 0};
constexpr Rgba dark{0, 0, 0, 255};

TEST(Physical, NormalMapTurnsTheSurfaceToOrFromTheLight) {
    const int level = physical(flat, rough, dark)[0];
    EXPECT_GT(physical({200, 128, 255, 255}, rough, dark)[0], level + 5);
    EXPECT_LT(physical({30, 128, 255, 255}, rough, dark)[0], level - 20);
}

TEST(Physical, OrmDarkensAndMasksTeamColour) {
    EXPECT_LT(physical(flat, {0, 255, 0, 0}, dark)[0], physical(flat, rough, dark)[0] - 30);
    EXPECT_THAT(physical(flat, {255, 255, 0, 255}, dark, "Unshaded,"), is_color(100, 2, 1));
}

TEST(Physical, EmissionIsTheTextureTimesItsGain) {
    EXPECT_THAT(physical(flat, rough, {0, 255, 0, 255}, "Unshaded,"), is_color(100, 255, 100));
    EXPECT_THAT(physical(flat, rough, {0, 255, 0, 255}, "Unshaded, static EmissiveGain 0,"),
                is_color(100, 100, 100));
}

TEST(Physical, FresnelColoursOnlyGrazingAngles) {
    const std::string_view rim =
        "Unshaded, static FresnelColor { 1, 1, 1 }, static FresnelOpacity 1,";
    FrameOptions grazing = front_view();
    grazing.camera.eye = {170, 985, 0};
    EXPECT_THAT(physical(flat, rough, dark, rim), is_color(100, 100, 100));
    EXPECT_GT(physical(flat, rough, dark, rim, grazing)[0], 190);
}

} // namespace
} // namespace diorama::test
