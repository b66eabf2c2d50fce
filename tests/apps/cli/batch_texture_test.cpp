// The previews of textures and icons.
#include "batch.hpp"

#include "image/blp1.hpp"

namespace diorama::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class TexturePreviews : public Batch {
protected:
    json textures_tally(const std::string& arguments) {
        const Outcome outcome = run("batch --size 32 --json " + arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return json::parse(outcome.out)["textures"];
    }
};

TEST_F(TexturePreviews, AreMadeSmallerToFitAndNeverLarger) {
    std::vector<Rgba> halves(std::size_t{128} * 64, red);
    std::fill(halves.begin() + std::ssize(halves) / 2, halves.end(), Rgba{0, 0, 255, 128});
    scratch.write("in/wide.png", png(128, halves));
    scratch.write("in/a.zip", vfs::fixtures::zip({{"icon.png", png(2, {red, red, red, red})}}));
    EXPECT_EQ(textures_tally("in -o out"), tally(2, 0, 0));
    const Image wide = picture("out/wide.png.png");
    EXPECT_EQ(std::pair(wide.width, wide.height), std::pair(32, 16));
    EXPECT_EQ(pixel(wide, 5, 7), red);
    EXPECT_EQ(pixel(wide, 5, 8), (Rgba{0, 0, 255, 128}));
    EXPECT_EQ(picture("out/a.zip/icon.png.png").width, 2);
    EXPECT_EQ(manifest().at(1)["details"]["width"], 128);
    EXPECT_EQ(textures_tally("in -o out"), tally(0, 2, 0));
}

TEST_F(TexturePreviews, AnIconThatDeniesItsAlphaIsOpaque) {
    core::Bytes icon = must(image::encode_blp1({8, 8, core::Bytes(256, 0)}, "icon"));
    icon.at(8) = 0; // The depth of its alpha.
    scratch.write("in/BTNa.blp", icon);
    batch("in -o out");
    EXPECT_EQ(pixel(picture("out/BTNa.blp.png"), 4, 4)[3], 255);
}

TEST_F(TexturePreviews, OneThatAModelUsesIsPartOfThatModelsLine) {
    write_uploads({"a.mdl"});
    scratch.write("in/icon.png", blue_skin);
    batch("in -o out");
    EXPECT_THAT(column("name", "texture"), ElementsAre("icon.png"));
    const json skin = manifest().at(0)["textures"].at(0);
    EXPECT_EQ(skin["outputs"], json({"skin.png.png"}));
    EXPECT_THAT(text("out/" + skin.value("page", "")), HasSubstr(">a.mdl</a>"));

    std::filesystem::remove(scratch / "in/a.mdl");
    EXPECT_EQ(textures_tally("in -o out"), tally(0, 2, 0));
    EXPECT_THAT(column("name", "texture"), ElementsAre("icon.png", "skin.png"));
}

TEST_F(TexturePreviews, ArePicturesInABatchOfClipsAndCanBeTurnedOff) {
    write_uploads({"a.mdl"});
    EXPECT_EQ(textures_tally("in -o out --format gif --fps 1 --each-sequence"), tally(1, 0, 0));
    EXPECT_TRUE(exists("out/skin.png.png"));
    EXPECT_EQ(textures_tally("in -o out --no-textures"), tally(0, 0, 0));
    EXPECT_FALSE(exists("out/skin.png.png"));
    EXPECT_THAT(manifest().at(0)["textures"], IsEmpty());
}

TEST_F(TexturePreviews, ABrokenOneFailsTheCommandOnlyWhenItIsNamed) {
    scratch.write("in/broken.blp", "BLP1");
    scratch.write("in/model.png", upload());
    EXPECT_EQ(textures_tally("in -o out"), tally(0, 0, 2));
    EXPECT_THAT(column("status", "texture"), ElementsAre("failed", "failed"));
    EXPECT_EQ(batch("in/broken.blp red.png -o named", 1), tally(1, 0, 1));
}

TEST_F(TexturePreviews, OutputsAmongTheInputsGetNone) {
    write_uploads({"a.mdl"});
    EXPECT_EQ(textures_tally("in -o in --each-sequence"), tally(1, 0, 0));
    EXPECT_EQ(textures_tally("in -o in --each-sequence"), tally(0, 1, 0));
}

TEST_F(TexturePreviews, OneOfAnotherCommandIsKeptAndStopsNothing) {
    scratch.write("ann/skin.png", red_skin);
    scratch.write("bob/skin.png", blue_skin);
    scratch.write("bob/b.mdl", upload());
    batch("ann -o out");
    EXPECT_EQ(textures_tally("bob -o out"), tally(0, 0, 1));
    EXPECT_EQ(pixel(picture("out/skin.png.png"), 0, 0), red);
    EXPECT_THAT(column("name"), ElementsAre("b.mdl"));
    EXPECT_THAT(manifest().at(0)["textures"], IsEmpty());
}

} // namespace
} // namespace diorama::test
