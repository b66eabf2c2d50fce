#include "command.hpp"

namespace diorama::test {
namespace {

TEST_F(Command, RendersAFramedPictureWithNoOptions) {
    ASSERT_EQ(run("render m.mdl -o out/a.png").status, 0);
    const Image image = picture("out/a.png");
    EXPECT_EQ(image.width, 512);
    EXPECT_EQ(pixel(image, 256, 256), (Rgba{255, 0, 0, 255}));
    EXPECT_EQ(pixel(image, 2, 256), (Rgba{0x2B, 0x2F, 0x36, 255}));
}

TEST_F(Command, RendersJpegAndTransparentPng) {
    ASSERT_EQ(run("render m.mdl -o a.JPG --size 48x32 --background 0000ff").status, 0);
    EXPECT_EQ(picture("a.JPG").height, 32);
    EXPECT_GT(pixel(picture("a.JPG"), 0, 0)[2], 240);
    ASSERT_EQ(run("render m.mdl -o a.png --size 32 --background transparent").status, 0);
    EXPECT_EQ(pixel(picture("a.png"), 0, 0)[3], 0);
}

TEST_F(Command, ReportedChoicesRepeatThePicture) {
    const json made = run("render m.mdl -o a.png --size 64 --samples 1 --json").lines().at(0);
    const auto point = [&](const char* key) {
        return fmt::format("{},{},{}", made[key][0].dump(), made[key][1].dump(),
                           made[key][2].dump());
    };
    run(fmt::format("render m.mdl -o b.png --size 64 --samples 1 --sequence {} --time {} --eye={} "
                    "--target={} --fov {}",
                    made["sequence"].dump(), made["time_ms"].dump(), point("eye"), point("target"),
                    made["fov"].dump()));
    EXPECT_TRUE(picture("a.png") == picture("b.png"));
}

TEST_F(Command, SameBytesOnAnyNumberOfThreads) {
    for (const int threads : {1, 2}) {
        ASSERT_EQ(
            run(fmt::format("render m.mdl -o {0}.webp --size 32 --fps 5 --copies 100 --threads {0}",
                            threads))
                .status,
            0);
    }
    EXPECT_EQ(text("1.webp"), text("2.webp"));
}

TEST_F(Command, ClipHoldsOnePassOfFrames) {
    ASSERT_EQ(run("render m.mdl -o a.gif --size 32 --fps 10").status, 0);
    EXPECT_EQ(
        shell(
            "ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0 a.gif")
            .out,
        "10\n");
}

TEST_F(Command, SoundIsInStepInEveryFormatThatHasIt) {
    for (const char* name : {"a.wav", "a.mp4", "a.webm"}) {
        ASSERT_EQ(run(fmt::format("render m.mdl -o {} --size 32 --sequence death --time 200 "
                                  "--duration 600 --stand-ins",
                                  name))
                      .status,
                  0);
        const std::string bytes =
            shell(fmt::format("ffmpeg -v error -i {} -ac 1 -ar 8000 -f s8 -", name)).out;
        const auto onset =
            std::ranges::find_if(bytes, [](signed char level) { return std::abs(level) > 5; });
        EXPECT_NEAR(static_cast<double>(onset - bytes.begin()) / 8, 300, 10) << name;
    }
}

TEST_F(Command, HeightMapRisesWhereItsPictureIsWhite) {
    scratch.write(
        "hill.png",
        png(2, {{255, 255, 255, 255}, {255, 255, 255, 255}, {0, 0, 0, 255}, {0, 0, 0, 255}}));
    ASSERT_EQ(run("render m.mdl -o a.png --size 64 --time 900 --ground hill.png --ground-size 100 "
                  "--ground-relief 100 "
                  "--eye=0,-200,0 --target=0,0,0 --background 000000")
                  .status,
              0);
    // The slope runs from (y, z) = (-50, -50) up to (50, 50), which is 11 degrees above the eye.
    EXPECT_GT(pixel(picture("a.png"), 32, 19)[1], 60);
    EXPECT_EQ(pixel(picture("a.png"), 32, 14)[1], 0);
}

TEST_F(Command, RendersTheOnlyModelOfAnArchive) {
    ASSERT_EQ(
        shell(
            "mkdir Textures && mv red.png Textures && "
            "cmake -E tar cf 'up load[1].zip' --format=zip m.mdl Textures && rm -r m.mdl Textures")
            .status,
        0);
    ASSERT_EQ(run("render 'up load[1].zip' -o 演示.png --size 16 --strict").status, 0);
    EXPECT_EQ(pixel(picture("演示.png"), 8, 8), (Rgba{255, 0, 0, 255}));
    EXPECT_EQ(run("info 'up load[1].zip' --json").lines().at(0)["counts"]["files"], 2);
}

TEST_F(Command, EmptyModelGivesAPictureAndSaysThatNothingShows) {
    scratch.write("empty.mdl", mdl(""));
    const Outcome outcome = run("render empty.mdl -o a.png --size 8");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("nothing-visible"));
    EXPECT_EQ(picture("a.png").width, 8);
}

} // namespace
} // namespace diorama::test
