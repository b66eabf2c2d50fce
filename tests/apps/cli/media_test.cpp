// What must not pass unseen on the way to a picture, a clip or the terminal.
#include "command.hpp"

namespace diorama::test {
namespace {

using testing::Not;

TEST_F(Command, CutOffTextureIsNamedByEveryCommandAndFailsStrict) {
    Image noise{32, 32, core::Bytes(32 * 32 * 4, 255)};
    for (std::size_t i = 0; i < noise.pixels.size(); i += 4) {
        noise.pixels[i] = i * i % 251;
    }
    const std::string whole{core::as_text(must(image::encode_jpeg(noise)))};
    scratch.write("red.png", whole.substr(0, whole.size() - 200) + "\xFF\xD9");
    for (const std::string command :
         {"render m.mdl --size 16 -o a.png", "info red.png", "convert red.png -o b.blp"}) {
        EXPECT_EQ(run(command + " --strict").status, 3) << command;
        const Outcome outcome = run(command);
        EXPECT_EQ(outcome.status, 0) << command;
        EXPECT_THAT(outcome.err, HasSubstr("[image-part-unreadable]")) << command;
    }
    EXPECT_THAT(run("check red.png").out, HasSubstr("[damaged]"));
}

TEST_F(Command, FfmpegsFailureIsSeenWhenTheParentIgnoresItsChildren) {
    const auto fake =
        scratch.write("bin/ffmpeg", "#!/bin/sh\nPATH=${PATH#*:} ffmpeg \"$@\"; exit 1\n");
    std::filesystem::permissions(fake, std::filesystem::perms::owner_all);
    const std::string render = "render m.mdl --size 16 --fps 2 -o a.mp4";
    EXPECT_EQ(run(render, "env --ignore-signal=CHLD PATH=\"$PWD/bin:$PATH\"").status, 4);
    EXPECT_FALSE(exists("a.mp4"));
    EXPECT_EQ(run(render, "env --ignore-signal=CHLD").status, 0);
}

TEST_F(Command, ControlsInNamesReachNoStream) {
    const std::string name = "a\xC2\x9B"
                             "1m\xE2\x80\xAE\xE2\x80\xAC.mdl";
    scratch.write(name, text("m.mdl"));
    for (const char* command : {"info a*.mdl", "info a*.mdl --json", "check a*.mdl --json",
                                "info m.mdl a*.mdl", "info no-such-$(echo a*.mdl)"}) {
        const Outcome outcome = run(command);
        EXPECT_THAT(outcome.out + outcome.err, HasSubstr("1m")) << command;
        EXPECT_THAT(outcome.out + outcome.err, Not(HasSubstr("\x9B"))) << command;
        EXPECT_THAT(outcome.out + outcome.err, Not(HasSubstr("\xE2\x80\xAE\xE2\x80\xAC")))
            << command;
    }
    EXPECT_EQ(run("info a*.mdl --json").lines().at(0)["file"], name);
}

} // namespace
} // namespace diorama::test
