#include "command.hpp"

namespace diorama::test {
namespace {

TEST_F(Command, HelpListsCommandsAndOptions) {
    EXPECT_THAT(run("--help").out, HasSubstr("render"));
    const Outcome help = run("render --help");
    EXPECT_EQ(help.status, 0);
    EXPECT_THAT(help.out, HasSubstr("--turntable"));
}

TEST_F(Command, WrongUsageIsStatusTwoAndNamesWhatIsWrong) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "Usage"},
        {"paint m.mdl", "paint"},
        {"render m.mdl", "--output"},
        {"render m.mdl -o a.bmp", ".webp"},
        {"render m.mdl -o a.png --size 0x4", "--size"},
        {"render m.mdl -o a.png --size 20000x20000", "image_pixels"},
        {"render m.mdl -o a.png --eye 1,2", "--eye"},
        {"render m.mdl -o a.png --time nan", "--time"},
        {"render m.mdl -o a.png --background red", "--background"},
        {"render m.mdl -o a.png --sequence walk", "1 \"Death\""},
        {"render m.mdl -o a.png --camera 0", "no camera"},
        {"render m.mdl -o a.png --limit joy=3", "clip_frames"},
        {"render m.mdl -o a.webp --duration 9000000", "clip_frames"},
        {"render m.mdl -o red.png", "output-is-input"},
        {"trace m.mdl --show all", "--show"},
    };
    for (const auto& [arguments, complaint] : cases) {
        const Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.status, 2) << arguments;
        EXPECT_THAT(outcome.err, HasSubstr(complaint)) << arguments;
    }
    EXPECT_FALSE(exists("a.png"));
}

TEST_F(Command, BadInputIsStatusThreeWithFilePlaceAndCause) {
    scratch.write("typo.mdl", "Version { FormatVersion 800, }\n\nBone \"b\" { ObjectId one, }");
    scratch.write("cut.mdx", std::string_view{"MDLXVERS\4\0\0\0\x20\3\0\0GEOS\xFF\0\0\0", 24});
    scratch.write("empty.mdx", "");
    scratch.write("page.mdx", "<html>Not found</html>");
    const std::vector<std::pair<std::string, std::string>> cases{
        {"typo.mdl", "typo.mdl: line 3: error"}, {"cut.mdx", "cut.mdx: offset"},
        {"empty.mdx", "the file is empty"},      {"page.mdx", "starts with \"<htm\""},
        {"absent.mdx", "absent.mdx: error"},     {"red.png", "holds no model"},
    };
    for (const auto& [file, complaint] : cases) {
        const Outcome outcome = run(fmt::format("render {} -o a.png", file));
        EXPECT_EQ(outcome.status, 3) << file;
        EXPECT_THAT(outcome.err, HasSubstr(complaint));
    }
    EXPECT_FALSE(exists("a.png"));
}

TEST_F(Command, FailingMachineIsStatusFour) {
    EXPECT_EQ(run("render m.mdl -o red.png/a.png --size 8").status, 4);
    EXPECT_EQ(run("trace m.mdl --show pose >/dev/full").status, 4);

    const Outcome no_ffmpeg = run("render m.mdl -o a.gif --size 8", "PATH=/nowhere");
    EXPECT_EQ(no_ffmpeg.status, 4);
    EXPECT_THAT(no_ffmpeg.err, HasSubstr("ffmpeg"));
    EXPECT_FALSE(exists("a.gif"));
}

TEST_F(Command, WithoutADriverRenderSaysWhatToInstallAndTraceStillWorks) {
    DIORAMA_SKIP_ON_WINDOWS("it hides libraries of Linux");
    const std::string no_driver = "__EGL_VENDOR_LIBRARY_FILENAMES=/nowhere.json";
    const Outcome outcome = run("render m.mdl -o a.png", no_driver);
    EXPECT_EQ(outcome.status, 4);
    EXPECT_THAT(outcome.err, HasSubstr("libgl1-mesa-dri"));
    EXPECT_EQ(run("trace m.mdl --show draws,stats", no_driver).status, 0);
}

TEST_F(Command, MissingTextureWarnsOnceAndHintsUnlessStrict) {
    std::filesystem::remove(scratch / "red.png");
    const Outcome lenient = run("render m.mdl -o a.png --size 8");
    EXPECT_EQ(lenient.status, 0);
    EXPECT_THAT(core::split(lenient.err, "\n"),
                testing::ElementsAre(HasSubstr("Textures\\red.png"), HasSubstr("--data")));
    EXPECT_EQ(run("render m.mdl -o a.png --size 8 --quiet").err, "");

    EXPECT_EQ(run("render m.mdl -o b.png --size 8 --strict").status, 3);
    EXPECT_FALSE(exists("b.png"));
}

} // namespace
} // namespace diorama::test
