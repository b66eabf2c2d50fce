// The textures that `convert` writes, alone, by the folder and beside a model.
#include "platform/disk.hpp"
#include "workshop.hpp"

namespace diorama::test {
namespace {

class WrittenTextures : public Workshop {
protected:
    WrittenTextures() {
        std::vector<Rgba> texels(std::size_t{16} * 8, {200, 40, 0, 255});
        std::fill_n(texels.begin(), 64, Rgba{0, 0, 248, 119});
        scratch.write("in/skin.png", png(16, texels));
    }
};

TEST_F(WrittenTextures, EachFormatShowsThePictureUpright) {
    for (const char* name : {"a.dds", "a.tga", "a.blp"}) {
        must(attempt("in/skin.png", name, {.quality = 98}));
        const Image back = picture_at(name);
        EXPECT_NEAR(pixel(back, 3, 1)[2], 248, 8) << name;
        EXPECT_NEAR(pixel(back, 3, 1)[3], 119, 8) << name;
        EXPECT_NEAR(pixel(back, 3, 6)[0], 200, 8) << name;
    }
    must(attempt("in/skin.png", "raw.dds", {.quality = 100}));
    EXPECT_EQ(picture_at("raw.dds").pixels, picture_at("in/skin.png").pixels);
    EXPECT_EQ(must(image::read_header(scratch.read("a.dds"), "")).levels, 5);
}

TEST_F(WrittenTextures, ASizeBoundsTheLongerSideOrIsExact) {
    for (const auto& [size, width, height] : {std::tuple{TextureSize{8}, 8, 4},
                                              {TextureSize{99}, 16, 8},
                                              {TextureSize{5, 30}, 5, 30}}) {
        must(attempt("in/skin.png", "a.tga", {.texture_size = size}));
        EXPECT_EQ(std::pair(picture_at("a.tga").width, picture_at("a.tga").height),
                  std::pair(width, height));
    }
    EXPECT_EQ(attempt("in/skin.png", "a.tga", {.texture_size = {16384, 16384}}).error().code,
              "over-limit");
}

TEST_F(WrittenTextures, AFolderKeepsItsShapeGoesOnPastABadFileAndReplacesOnlyItsOwn) {
    scratch.write("in/deep/icon.png", png(1, {green}));
    const auto run = [this] {
        return convert_folder({{scratch.name_of("in")}}, scratch / "out", ".blp", {}, observer());
    };
    must(run());
    scratch.write("in/deep/icon.png", png(1, {red}));
    scratch.write("in/bad.png", "no picture");
    scratch.write("in/mine.png", png(1, {red}));
    scratch.write("out/mine.blp", "a user's file");
    EXPECT_THAT(failure(run()).message, HasSubstr("2 of its files"));
    EXPECT_TRUE(near(pixel(picture_at("out/deep/icon.blp"), 0, 0), red));
    EXPECT_EQ(core::as_text(scratch.read("out/mine.blp")), "a user's file");
}

TEST_F(WrittenTextures, TheClassicGameGetsBlpsForDdsAndTiff) {
    must(attempt("in/skin.png", "in/Units/skin.dds"));
    scratch.write("in/m.mdl", model(textures({"Units\\skin.tif", "gone.dds"}) +
                                    materials({layer("None", 0) + layer("Blend", 1)}) + quad(0)));
    const mdx::Model made = converted("in/m.mdl", "in/classic.mdx", {.version = 800});
    EXPECT_EQ(made.textures.at(0).path.value, "Units\\skin.blp");
    EXPECT_EQ(made.textures.at(1).path.value, "gone.blp");
    EXPECT_NEAR(pixel(picture_at("in/Units/skin.blp"), 3, 6)[0], 200, 12);
    EXPECT_THAT(said, HasSubstr("gone.dds"));
}

TEST_F(WrittenTextures, AModelThatComesHomeLeavesItsTexturesAndRefusesToReplaceAnother) {
    must(attempt("in/skin.png", "in/skin.blp", {.quality = 50}));
    const core::Bytes original = scratch.read("in/skin.blp");
    scratch.write("in/m.mdl", model(textures({"skin.blp"}) + quad(0)));
    must(attempt("in/m.mdl", "m.glb"));
    must(attempt("m.glb", "in/back.mdx"));
    EXPECT_EQ(scratch.read("in/skin.blp"), original);
    scratch.write("other/skin.blp", "a user's file");
    EXPECT_EQ(failure(attempt("m.glb", "other/m.mdx")).code, "output-taken");
    EXPECT_FALSE(platform::exists(scratch / "other/m.mdx"));
}

TEST_F(WrittenTextures, NoPathLeadsOutOfTheModelsFolder) {
    scratch.write("m.mdl", model(quad(0)));
    must(attempt("m.mdl", "m.gltf"));
    edit("m.gltf", [](Json& json) {
        json["nodes"][0]["extras"]["mdx.Bitmap 0"] = R"({ Image "..\\escaped.blp" })";
    });
    EXPECT_EQ(converted("m.gltf", "out/m.mdx").textures.at(0).path.value, "escaped.blp");
    EXPECT_TRUE(platform::exists(scratch / "out/escaped.blp"));
    EXPECT_FALSE(platform::exists(scratch / "escaped.blp"));
}

} // namespace
} // namespace diorama::test
