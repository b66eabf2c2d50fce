// What an M2 model wears and carries: skins, geosets, combined textures and fixtures.
#include "diorama/description.hpp"
#include "games/wow/play/look/house.hpp"
#include "support/scratch.hpp"

namespace diorama::test {
namespace {

Rgba middle_of(const FileMap& files, const std::string& path) {
    static Renderer renderer = plain_renderer();
    return Shown{files, path}.middle(renderer);
}

FileMap wolf(const FileMap& beside) {
    M2Builder model;
    model.textures = {""};
    model.texture_types = {11};
    FileMap files = model.files("Wolf/Wolf");
    files.insert(beside.begin(), beside.end());
    return files;
}

TEST(Skin, IsTheOneThatIsAskedForOrElseOneThatFitsBesideTheModel) {
    const Scratch scratch;
    for (const auto& [path, bytes] : wolf({{"Wolf/WolfGlow.blp", png(1, {green})},
                                           {"Wolf/WolfSkinGrey.blp", png(1, {red})},
                                           {"Other/Coat.blp", png(1, {blue})}})) {
        scratch.write(path, bytes);
    }
    Files files;
    must(files.mount(scratch.path()));
    Renderer renderer = plain_renderer();
    const auto worn = [&](const Appearance& appearance, const std::vector<std::string>& notes) {
        Stage stage{files};
        must(stage.add("Wolf/Wolf.m2", {.appearance = appearance}));
        EXPECT_EQ(codes(stage.take_warnings()), notes);
        return pixel(must(renderer.render(frame_of(stage))), 32, 32);
    };
    EXPECT_TRUE(near(worn({}, {"skin-guessed"}), red));
    EXPECT_TRUE(near(worn({{"Other/Coat.blp"}}, {}), blue));
    EXPECT_THAT(must(describe_file({{.file = "Wolf/Wolf.m2", .mounted = &files}})).dependencies,
                testing::Contains(testing::Field(&Dependency::path, "Wolf/WolfSkinGrey.blp")));
}

TEST(Skin, ThatIsNowhereIsAWarning) {
    const std::vector<Diagnostic> warnings =
        Shown{wolf({{"Wolf/Bear.blp", png(1, {red})}}), "Wolf/Wolf.m2"}.warnings();
    ASSERT_THAT(codes(warnings), ElementsAre("database-texture"));
    EXPECT_EQ(warnings[0].severity, Severity::warning);
}

TEST(Skin, AndTheOtherFilesAreFoundByAnExportsManifest) {
    M2Builder model{274};
    FileMap files = model.files();
    files["model00.skin"] = files.extract("900.skin").mapped();
    files["fur/Brown.blp"] = png(1, {green});
    files["model.manifest.json"] = R"({"fileDataID": 5,
        "textures": [{"fileDataID": 800, "file": "fur\\Brown.blp"}],
        "skins": [{"fileDataID": 900, "file": "model00.skin"}]})";
    EXPECT_TRUE(near(middle_of(files, "model.m2"), green));
    files["model.manifest.json"] = "{ cut";
    EXPECT_THAT(Shown(files, "model.m2").warnings(),
                testing::Contains(testing::Field(&Diagnostic::file, HasSubstr("manifest"))));
}

TEST(Geosets, OneOfEachGroupShowsUnlessAnotherIsAskedFor) {
    M2Builder model;
    model.geosets = {0, 401, 402, 502, 503};
    const auto shown = [&](const std::vector<std::uint16_t>& chosen) {
        Shown staged{model.files(), "model.m2", {.appearance = {.geosets = chosen}}};
        std::vector<int> ids;
        for (const Item& item : staged.view().items(Pass::solid)) {
            ids.push_back(model.geosets.at(static_cast<std::size_t>(item.source.index) - 1));
        }
        return ids;
    };
    EXPECT_THAT(shown({}), ElementsAre(0, 401, 502));
    EXPECT_THAT(shown({402}), ElementsAre(0, 402, 502));
}

TEST(Combiners, MixTwoTexturesAsTheirTableOrTheShadersBitsSay) {
    const auto mixed = [](int version, int shader, const std::vector<int>& combiners) {
        M2Builder model{version};
        model.textures = {"a.png", "b.png"};
        model.shader = shader;
        model.combiners = combiners;
        FileMap files = model.files();
        files["a.png"] = png(1, {{100, 100, 100, 255}});
        files["b.png"] = png(1, {{51, 102, 153, 255}});
        return middle_of(files, "model.m2");
    };
    EXPECT_TRUE(near(mixed(264, 0, {}), {20, 40, 60, 255}));
    EXPECT_TRUE(near(mixed(264, 0, {1, 4}), {40, 80, 120, 255}));
    EXPECT_TRUE(near(mixed(264, 2, {1, 4, 1, 3}), {151, 202, 253, 255}));
    EXPECT_TRUE(near(mixed(272, 0x14, {}), {40, 80, 120, 255}));
}

TEST(Combiners, ReflectWhereALookupHasNoSetOfUvs) {
    M2Builder model;
    model.textures = {"white.png", "white.png"};
    model.second_uv_set = -1;
    EXPECT_EQ(Shown{model}.item().material.layers.value().second_from, UvSource::sphere);
}

class Fixtures : public testing::TestWithParam<int> {
protected:
    Fixtures() {
        model.has_fixtures = true;
        model.has_skeleton_file = GetParam() == 274;
        model.bones[0].translation =
            model.track({{{0, 1000}, pack(glm::vec3{0}, glm::vec3{0, 10, 0})}});
    }

    M2Builder model{GetParam()};
};

INSTANTIATE_TEST_SUITE_P(Each, Fixtures, testing::ValuesIn(m2_versions),
                         testing::PrintToStringParamName{});

TEST_P(Fixtures, AnAttachmentAndALightFollowTheirBone) {
    Shown shown{model};
    shown.at(500ms);
    EXPECT_TRUE(near(column(must(shown.stage.socket(shown.id, "hand right")), 3), {0, 8, 4}));
    const Light light = shown.view().lights.back();
    EXPECT_TRUE(near(light.position, {5, 5, 0}));
    EXPECT_TRUE(near(light.color, {1, 0, 0}));
}

TEST_P(Fixtures, ACamerasAngleIsThatOfTheDiagonal) {
    const Shown shown{model};
    const Camera camera = must(shown.stage.camera(shown.id, "Portrait", 4.0F / 3));
    EXPECT_TRUE(near(camera.eye, {40, 0, 0}));
    EXPECT_NEAR(camera.fov_degrees, 34.377, 0.01);
}

TEST_P(Fixtures, ARibbonTrailsItsBoneForItsLifetime) {
    Shown shown{model};
    const View& view = shown.at(900ms).view();
    std::vector<LooseVertex> corners;
    for (const Pass pass : all_passes) {
        for (const Item& item : view.items(pass)) {
            for (std::size_t i = 0; item.source.kind == "ribbon" && i < triangle_count(view, item);
                 ++i) {
                std::ranges::copy(triangle(view, item, i), std::back_inserter(corners));
            }
        }
    }
    ASSERT_FALSE(corners.empty());
    const Box box = box_around(corners);
    EXPECT_NEAR(box.maximum.y - box.minimum.y, 5 + 3, 3.6) << "half a second, and its own width";
    EXPECT_NEAR(box.maximum.y, 9 + 2, 2.1);
}

} // namespace
} // namespace diorama::test
