// How an ordinary mesh is drawn and played, before and after `convert`.
#include "diorama/convert.hpp"
#include "gltf_file.hpp"
#include "vfs/source_file.hpp"

namespace diorama::importing {
namespace {

using test::blue;
using test::green;
using test::pixel;
using test::red;

std::string converted(const std::string& text) {
    const test::Scratch scratch;
    must(convert_file({.input = {.file = core::text_of(scratch.write("m.glb", text))}},
                      scratch / "out.glb"));
    return std::string{core::as_text(must(vfs::read_whole(scratch / "out.glb")))};
}

/// The middles of the square's four columns.
std::vector<test::Rgba> columns_of(const Image& picture) {
    return {pixel(picture, 17, 32), pixel(picture, 27, 32), pixel(picture, 37, 32),
            pixel(picture, 47, 32)};
}

void expect_columns(const Gltf& file, const std::vector<test::Rgba>& colors) {
    for (const std::string& text : {file.glb(), converted(file.glb())}) {
        const std::vector<test::Rgba> found = columns_of(Shown{text}.picture());
        for (std::size_t i = 0; i < colors.size(); ++i) {
            EXPECT_TRUE(near(found[i], colors[i])) << "in column " << i;
        }
    }
}

TEST(MeshLooks, TexturesRepeatMirrorOrClampAfterTheirTransform) {
    Gltf file;
    file.base() = file.texture(2, {red, blue});
    file.base()["extensions"]["KHR_texture_transform"] = {{"scale", {2, 1}}};
    expect_columns(file, {red, blue, red, blue});
    file.json["samplers"][0]["wrapS"] = 33648;
    expect_columns(file, {red, blue, blue, red});
    file.json["samplers"][0]["wrapS"] = 33071;
    expect_columns(file, {red, blue, blue, blue});
}

TEST(MeshLooks, TransformTurnsAnticlockwiseAndThenMoves) {
    Gltf file;
    file.base() = file.texture(1, {red, green, blue, test::white});
    file.base()["extensions"]["KHR_texture_transform"] = {{"rotation", core::pi / 2},
                                                          {"offset", {0, 0.75}}};
    expect_columns(file, {blue, green, red, test::white});
}

TEST(MeshLooks, EachMapHasItsOwnSetOfUvs) {
    Gltf file;
    file.primitive()["attributes"]["TEXCOORD_1"] = file.add<float>({1, 0, 0, 0, 0, 0, 1, 0}, 2);
    file.base() = file.texture(2, {red, blue});
    file.base()["texCoord"] = 1;
    file.material()["emissiveTexture"] = file.texture(2, {test::white, test::black});
    file.material()["emissiveFactor"] = {0, 1, 0};
    expect_columns(file, {{0, 255, 255, 255}, {0, 255, 255, 255}, red, red});
}

TEST(MeshLooks, WhatIsCutOutDoesNotGlow) {
    Gltf file;
    file.base() = file.texture(2, {red, {255, 0, 0, 0}});
    file.material().update({{"alphaMode", "MASK"}, {"emissiveFactor", {0, 0, 1}}});
    expect_columns(file, {{255, 0, 255, 255}, {255, 0, 255, 255}, test::black, test::black});
}

TEST(MeshLooks, VertexColoursMultiplyAndMixAsLight) {
    Gltf file;
    file.primitive()["attributes"]["COLOR_0"] =
        file.add<float>({1, 1, 0, 0, 1, 1, 0, 1, 1, 1, 1, 0}, 3);
    file.material()["pbrMetallicRoughness"]["baseColorFactor"] = {1, 0, 1, 1};
    file.material()["extensions"]["KHR_materials_unlit"] = Json::object();
    // The second column's pixel is 15.5 of 40 across: 0.6125 and 0.3875 of full light.
    expect_columns(file, {{238, 0, 104, 255}, {204, 0, 166, 255}});
}

/// How bright the middle is under a sun from above, with normals that lean this way.
int brightness_with(const test::Rgba& normal, bool has_tangents) {
    Gltf file;
    file.material()["normalTexture"] = file.texture(1, {normal});
    file.primitive()["attributes"]["NORMAL"] =
        file.add<float>({0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1}, 3);
    if (has_tangents) {
        file.primitive()["attributes"]["TANGENT"] =
            file.add<float>({1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1}, 4);
    }
    FrameOptions options = test::front_view();
    options.environment = {Sun{{0, 0, 1}}, Vec3{}};
    const Shown shown{converted(file.glb())};
    return pixel(must(must(Renderer::create()).render(test::frame_of(shown.stage, options))), 32,
                 32)[0];
}

TEST(MeshLooks, GreenInANormalMapLeansUpWithOrWithoutTangents) {
    for (const bool has_tangents : {false, true}) {
        EXPECT_GT(brightness_with({128, 218, 218, 255}, has_tangents), 130);
        EXPECT_LT(brightness_with({128, 38, 218, 255}, has_tangents), 10);
    }
}

TEST(MeshLooks, ASpotlightLightsOnlyItsCone) {
    Gltf file;
    file.json["extensions"]["KHR_lights_punctual"]["lights"] = Json::parse(
        R"([{"type":"spot","color":[1,0,0],"intensity":1e5,"spot":{"outerConeAngle":0.4}}])");
    file.json["nodes"][0]["children"] = {1};
    file.json["nodes"][1] = Json::parse(
        R"({"translation":[10,0,10],"extensions":{"KHR_lights_punctual":{"light":0}}})");
    const Image picture = Shown{file.glb()}.picture(true);
    EXPECT_GT(pixel(picture, 42, 32)[0], pixel(picture, 42, 32)[1] + 50);
    EXPECT_EQ(pixel(picture, 32, 32)[0], pixel(picture, 32, 32)[1]);
}

TEST(MeshLooks, AnOpacityMapOfItsOwnCutsOut) {
    const Shown shown{"mtllib m.mtl\nusemtl leaf\nv -20 -20 0\nv 20 -20 0\nv 20 20 0\nv -20 20 0\n"
                      "vt 0 0\nvt 1 0\nf 1/1 2/2 3/2 4/1\n",
                      {{"m.mtl", "newmtl leaf\nmap_Kd c.png\nmap_d a.png\nmap_bump a.png"},
                       {"c.png", test::png(2, {green, green})},
                       {"a.png", test::png(2, {test::white, test::black})}}};
    EXPECT_THAT(columns_of(shown.picture()), ElementsAre(green, green, test::black, test::black));
    EXPECT_FALSE(
        test::frame_of(shown.stage).views[0].items(Pass::solid).at(0).material.normal_map.texture);
}

/// The height of the top of a mesh at each time, which is the same after `convert`.
void expect_tops(const Gltf& file, const std::vector<std::pair<Time, float>>& tops) {
    for (const std::string& text : {file.glb(), converted(file.glb())}) {
        Shown shown{text};
        for (const auto& [time, top] : tops) {
            shown.stage.advance(time - shown.stage.time());
            EXPECT_NEAR(shown.stage.bounds(shown.id).value().maximum.z, top, 1e-3F) << time.count();
        }
    }
}

TEST(MeshClips, KeysStepRunStraightOrFollowASpline) {
    Gltf stepped;
    stepped.animate(0, "translation", "STEP", {0, 0.3F, 2}, {0, 0, 0, 0, 8, 0, 0, 0, 0});
    expect_tops(stepped, {{299ms, 20}, {300ms, 28}, {2100ms, 20}});
    Gltf straight;
    straight.animate(0, "scale", "LINEAR", {1, 2}, {1, 1, 1, 1, 3, 1});
    expect_tops(straight, {{500ms, 20}, {1250ms, 30}});
    Gltf spline;
    spline.animate(0, "translation", "CUBICSPLINE", {0, 2},
                   {0, 99, 0, 0, 0, 0, 0, 4, 0, 0, -8, 0, 0, 8, 0, 0, 99, 0});
    expect_tops(spline, {{500ms, 20 + 1.25F + 1.125F + 0.75F}, {1000ms, 20 + 4 + 1 + 2}});
}

TEST(MeshClips, RotationsTakeTheShortWayAtAnEvenSpeed) {
    Gltf file;
    const float half = std::sqrt(0.5F);
    file.animate(0, "rotation", "LINEAR", {0, 3}, {0, 0, 0, 1, -half, 0, 0, -half});
    expect_tops(file, {{1000ms, 20 * std::sqrt(0.75F)}, {2000ms, 10}});
}

TEST(MeshClips, JointsAloneMoveASkinnedMeshWhichIsSolidAtRest) {
    Gltf file;
    file.rig();
    file.animate(2, "translation", "LINEAR", {0, 1}, {0, 20, 0, 0, 30, 0});
    file.json["animations"][0]["name"] = "Reach";
    expect_tops(file, {{0ms, 20}, {500ms, 25}});

    Shown shown{file.glb()};
    EXPECT_EQ(shown.stage.model(shown.id)->sequences.at(0).duration, 1s);
    must(shown.stage.play(shown.id, {.sequence = "reach", .loop = false}));
    shown.stage.advance(5s);
    EXPECT_TRUE(near(shown.stage.bounds(shown.id).value(), {{0, -20, -20}, {0, 20, 30}}));
    EXPECT_TRUE(near(shown.stage.pose(shown.id).at(2).position, {0, 0, 30}));
    EXPECT_NE(pixel(shown.picture(), 32, 5), test::black);
    EXPECT_TRUE(shown.stage.cast_ray({5, 1, 15}, {-1, 0, 0}));
    EXPECT_FALSE(shown.stage.cast_ray({5, 1, 25}, {-1, 0, 0}));

    must(shown.stage.play(shown.id, {.sequence = "none", .cross_fade = 1s}));
    shown.stage.advance(250ms);
    EXPECT_FLOAT_EQ(shown.stage.bounds(shown.id).value().maximum.z, 27.5F);
}

TEST(MeshClips, ACameraGoesWithItsNode) {
    Gltf file;
    file.json["cameras"][0] = {{"type", "perspective"},
                               {"perspective", {{"yfov", core::pi / 6}, {"znear", 0.5}}}};
    file.json["nodes"][1] = {{"name", "Eye"}, {"camera", 0}};
    file.json["scenes"][0]["nodes"] = {0, 1};
    file.animate(1, "translation", "LINEAR", {0, 1}, {0, 0, 10, 0, 0, 30});
    Shown shown{file.glb()};
    shown.stage.advance(500ms);
    const Camera camera = must(shown.stage.camera(shown.id, "eye", 1));
    EXPECT_TRUE(near(camera.eye, {20, 0, 0}));
    EXPECT_TRUE(near(camera.target, {0, 0, 0}));
    EXPECT_FLOAT_EQ(camera.fov_degrees, 30);
}

} // namespace
} // namespace diorama::importing
