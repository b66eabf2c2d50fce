// The command's jobs, each as one call of the public API.
#include "diorama/diorama.hpp"
#include "support/playing.hpp"
#include "support/scratch.hpp"

namespace diorama::test {
namespace {

std::size_t covered_pixels(const Image& image) {
    std::size_t count = 0;
    for (std::size_t alpha = 3; alpha < image.pixels.size(); alpha += 4) {
        count += image.pixels[alpha] > 128 ? 1 : 0;
    }
    return count;
}

TEST(Jobs, ThumbnailFramesAModelThatIsAllParticles) {
    const Files files =
        files_of({{"sparks.mdl",
                   model(emitter("static EmissionRate 40, static Speed 5, static Latitude 90,"))}});
    const Image image =
        must(render_picture({.input = {.file = "sparks.mdl", .mounted = &files},
                             .picture = {.width = 64, .height = 64, .background = {0, 0, 0, 0}}}));
    EXPECT_GT(covered_pixels(image), 64U * 64 / 8);
    EXPECT_EQ(pixel(image, 0, 0)[3], 0);
}

TEST(Jobs, ModelIsDescribedConvertedCheckedAndRecorded) {
    const Scratch scratch;
    scratch.write("white.png", png(1, {white}));
    const Request request{.input = {.file = core::text_of(scratch.write("m.mdl", model(quad(0))))},
                          .picture = {.width = 32, .height = 32}};
    EXPECT_EQ(must(describe_file(request)).format, "mdl");

    must(convert_file(request, scratch / "m.mdx"));
    const std::string converted = scratch.name_of("m.mdx");
    EXPECT_EQ(must(describe_file({.input = {.file = converted}})).version, 800);
    const Checked checked = must(check_files({}, {.paths = {converted}}));
    EXPECT_EQ(checked.files, 1U);
    EXPECT_TRUE(std::ranges::any_of(checked.findings, [](const Finding& finding) {
        return finding.subject.kind == Subject::Kind::mesh;
    }));

    EXPECT_EQ(must(render_file(request, scratch / "m.webp")).frames, 30U);
    EXPECT_TRUE(core::as_text(scratch.read("m.webp")).starts_with("RIFF"));
}

TEST(Jobs, MeshIsBuiltAndBaked) {
    const Scratch scratch;
    const auto mesh = scratch.write("yard.obj", "v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\nf 1 2 3 4\n");
    const Built built =
        must(build_building({.input = {.file = core::text_of(mesh)}}, scratch / "yard.wmo"));
    ASSERT_EQ(built.groups.size(), 1U);
    EXPECT_EQ(built.groups[0].triangles, 2U);
    const Baked baked =
        must(bake_building({.input = {.file = scratch.name_of("yard.wmo")}}, scratch / "lit.wmo",
                           {.light = {.quality = BakeQuality::draft, .texel_size = 1}}));
    EXPECT_GE(baked.light.value().texels, 16U);
}

TEST(Jobs, VersionMacrosAgree) {
    EXPECT_EQ(std::string{DIORAMA_VERSION_TEXT}, std::to_string(DIORAMA_VERSION / 10000) + '.' +
                                                     std::to_string(DIORAMA_VERSION / 100 % 100) +
                                                     '.' + std::to_string(DIORAMA_VERSION % 100));
}

TEST(Poses, NodeHasItsNameAndItsFrameInTheWorld) {
    const Playing playing{R"(Bone "Neck" { ObjectId 0, )" + quarter_turned() +
                              R"( } PivotPoints 1 { { 1, 2, 3 }, })",
                          {.instance = {.transform = placement({100, 0, 0})}}};
    const NodePosition neck = playing.stage.pose(playing.id).at(0);
    EXPECT_EQ(neck.name, "Neck");
    EXPECT_TRUE(near(column(neck.transform, 0), Vec3{0, 1, 0}));
    EXPECT_TRUE(near(column(neck.transform, 3), Vec3{101, 2, 3}));
}

} // namespace
} // namespace diorama::test
