#include "media/media.hpp"
#include "platform/child.hpp"
#include "support/check.hpp"
#include "support/scratch.hpp"
#include "support/system.hpp"

#include <webp/demux.h>

#include <cmath>
#include <csignal>
#include <cstdlib>
#include <numeric>

namespace diorama::media {
namespace {

Image flat_frame(const ClipOptions& options, std::uint8_t red, std::uint8_t alpha) {
    Image frame{options.width, options.height};
    for (int i = 0; i < frame.width * frame.height; ++i) {
        frame.pixels.insert(frame.pixels.end(), {red, 40, 90, alpha});
    }
    return frame;
}

class Clips : public testing::Test {
protected:
    /// Red fades by 2 a frame from 200.
    core::Bytes write(const std::string& name, const ClipOptions& options, int frames,
                      std::uint8_t alpha = 255) const {
        const auto clip = test::must(open_clip({scratch / name}, options));
        for (int i = 0; i < frames; ++i) {
            test::must(clip->add(flat_frame(options, 200 - 2 * i, alpha)));
        }
        test::must(clip->finish());
        return scratch.read(name);
    }

    /// What ffmpeg reads from a clip, in the raw form that `after` asks for.
    core::Bytes read_back(std::vector<std::string> before, const std::string& name,
                          const std::vector<std::string>& after) const {
        before.insert(before.begin(), {"ffmpeg", "-y"});
        before.insert(before.end(), {"-i", scratch.name_of(name)});
        before.insert(before.end(), after.begin(), after.end());
        before.push_back(scratch.name_of("raw"));
        platform::ChildProgram ffmpeg;
        EXPECT_FALSE(ffmpeg.start(before));
        EXPECT_EQ(ffmpeg.finish(), "");
        return scratch.read("raw");
    }

    core::Bytes pixels_of(const std::string& name, std::vector<std::string> before = {}) const {
        return read_back(std::move(before), name, {"-f", "rawvideo", "-pix_fmt", "rgba"});
    }

    test::Scratch scratch;
};

struct Animation {
    std::vector<int> ends_ms;
    std::vector<core::Bytes> first_pixels;
    std::uint32_t loop_count = 1;
};

Animation play_webp(const core::Bytes& file) {
    const WebPData data{file.data(), file.size()};
    WebPAnimDecoder* decoder = WebPAnimDecoderNew(&data, nullptr);
    WebPAnimInfo info{};
    EXPECT_TRUE(WebPAnimDecoderGetInfo(decoder, &info));
    Animation animation{.loop_count = info.loop_count};
    std::uint8_t* pixels = nullptr;
    for (int end_ms = 0; WebPAnimDecoderGetNext(decoder, &pixels, &end_ms) != 0;) {
        animation.ends_ms.push_back(end_ms);
        animation.first_pixels.emplace_back(pixels, pixels + 4);
    }
    WebPAnimDecoderDelete(decoder);
    return animation;
}

std::vector<int> gif_delays(const core::Bytes& gif) {
    const std::string_view text = core::as_text(gif);
    const std::string_view control = "\x21\xF9\x04";
    std::vector<int> delays;
    for (auto at = text.find(control); at != text.npos; at = text.find(control, at + 1)) {
        delays.push_back(gif.at(at + 4));
    }
    return delays;
}

TEST_F(Clips, WebpLoopsAndItsTimesDoNotDrift) {
    const Animation animation = play_webp(write("a.webp", {17, 9, 30}, 4));
    EXPECT_EQ(animation.loop_count, 0U);
    EXPECT_THAT(animation.ends_ms, testing::ElementsAre(33, 67, 100, 133));
}

TEST_F(Clips, WebpFollowsASlowFadeAndKeepsAlphaWhenAsked) {
    const Animation animation = play_webp(write("a.webp", {16, 16, 30, true}, 20, 70));
    for (int i = 0; i < 20; ++i) {
        EXPECT_NEAR(animation.first_pixels.at(i)[0], 200 - 2 * i, 3);
        EXPECT_EQ(animation.first_pixels.at(i)[3], 70);
    }
    EXPECT_EQ(play_webp(write("b.webp", {16, 16}, 2, 70)).first_pixels.at(1)[3], 255);
}

TEST_F(Clips, FastClipsDropFramesAndKeepTheirLength) {
    EXPECT_THAT(play_webp(write("a.webp", {4, 4, 200}, 10)).ends_ms,
                testing::ElementsAre(15, 30, 50));
    EXPECT_EQ(gif_delays(write("a.gif", {4, 4, 100}, 10)), std::vector(5, 2));
}

TEST_F(Clips, GifLastsAsLongAsItsFrames) {
    const std::vector<int> delays = gif_delays(write("a.gif", {5, 5, 30}, 30));
    EXPECT_EQ(delays.size(), 30U);
    EXPECT_EQ(std::accumulate(delays.begin(), delays.end(), 0), 100);
}

TEST_F(Clips, OddSizesKeepTheirColoursUpToTheEdge) {
    const char* const awkward = test::on_windows() ? "-a b.mp4" : "-a:b.mp4";
    for (const auto& [name, area] : {std::pair{awkward, 34U * 18}, {"a.webm", 33U * 17}}) {
        write(name, {33, 17}, 1);
        const core::Bytes pixels = pixels_of(name);
        ASSERT_EQ(pixels.size(), area * 4);
        for (std::size_t i = 0; i < pixels.size(); i += 4) {
            ASSERT_NEAR(pixels[i], 200, 5) << name << i / 4;
            ASSERT_NEAR(pixels[i + 1], 40, 5) << name << i / 4;
        }
    }
}

TEST_F(Clips, GifsPaletteHoldsTheColoursOfItsLastFrameToo) {
    write("a.gif", {4, 4}, 90);
    const core::Bytes pixels = pixels_of("a.gif");
    EXPECT_NEAR(pixels.front(), 200, 4);
    EXPECT_NEAR(pixels.at(pixels.size() - 4), 22, 4);
}

TEST_F(Clips, TransparencyStaysInWebmAndIsFlattenedInMp4) {
    write("a.webm", {17, 17, 30, true}, 2, 128);
    write("a.mp4", {16, 16, 30, true}, 2, 128);
    EXPECT_NEAR(pixels_of("a.webm", {"-c:v", "libvpx-vp9"}).at(3), 128, 3);
    EXPECT_NEAR(pixels_of("a.mp4").at(0), 100, 5);
}

TEST_F(Clips, SoundIsInStepAndBytesRepeat) {
    constexpr int onset = 4800;
    SoundTrack sound{.samples = std::vector<float>(4 * onset)};
    for (int i = 2 * onset; i < 4 * onset; ++i) {
        sound.samples[i] = 0.5F * std::cos(0.03F * (i - 2 * onset));
    }
    for (const std::string name : {"a.mp4", "a.webm"}) {
        const ClipOptions options{16, 16, 30, false, &sound};
        EXPECT_EQ(write(name, options, 6), write("again-" + name, options, 6));
        const core::Bytes heard = read_back({}, name, {"-f", "u8", "-ac", "1"});
        const auto loud = std::ranges::find_if(heard, [](int level) { return level > 160; });
        EXPECT_NEAR(loud - heard.begin(), onset, 96) << name;
    }
}

TEST_F(Clips, UnfinishedClipLeavesNothing) {
    for (const char* name : {"new/a.webp", "new/a.mp4"}) {
        test::must(test::must(open_clip({scratch / name}, {2, 2}))->add(flat_frame({2, 2}, 0, 0)));
        EXPECT_TRUE(std::filesystem::is_empty(scratch.path())) << name;
    }
}

TEST_F(Clips, MisuseIsTheCallersFault) {
    const auto clip = test::must(open_clip({scratch / "a.webp"}, {2, 2}));
    EXPECT_EQ(test::failure(clip->add(flat_frame({3, 2}, 0, 0))).blame, Blame::caller);
    EXPECT_EQ(test::failure(clip->finish()).blame, Blame::caller);
    EXPECT_EQ(test::failure(open_clip({scratch / "a.gif"}, {2, 2, NAN})).blame, Blame::caller);
}

TEST_F(Clips, MissingFfmpegIsAnErrorWithAdvice) {
    const test::Variable path{"PATH", core::text_of(scratch.path())};
    const Diagnostic error = test::failure(open_clip({scratch / "a.gif"}, {2, 2}));
    EXPECT_EQ(error.blame, Blame::machine);
    EXPECT_THAT(error.advice, testing::HasSubstr("install ffmpeg"));
    EXPECT_TRUE(std::filesystem::is_empty(scratch.path()));
}

TEST_F(Clips, NoFailureOfFfmpegLeavesAFile) {
    DIORAMA_SKIP_ON_WINDOWS(test::needs_sh);
    const std::string real = "ffmpeg \"$@\"";
    const test::Variable path{"PATH", core::text_of(scratch.path()) + ':' + std::getenv("PATH")};
    for (const std::string& script :
         std::vector<std::string>{"exit 0", "cat >/dev/null", "cat >/dev/null; printf start >$last",
                                  "kill -KILL $$", real + "; truncate -s -9 $last",
                                  "head -c 1024 | " + real, real + "; echo bad; exit 1"}) {
        const auto fake =
            scratch.write("ffmpeg", "#!/bin/sh\nPATH=${PATH#*:}; for last; do :; done\n" + script);
        std::filesystem::permissions(fake, std::filesystem::perms::owner_all);
        for (const char* name : {"a.gif", "a.mp4", "a.webm"}) {
            const auto clip = test::must(open_clip({scratch / name}, {16, 16}));
            static_cast<void>(clip->add(flat_frame({16, 16}, 0, 255)));
            static_cast<void>(clip->add(flat_frame({16, 16}, 9, 255)));
            EXPECT_EQ(test::failure(clip->finish()).blame, Blame::machine) << script << name;
            EXPECT_FALSE(std::filesystem::exists(scratch / name)) << script << name;
        }
    }
}

#ifdef SIGCHLD
TEST_F(Clips, HostThatIgnoresItsChildrenLearnsOfFailureByItsWords) {
    const auto earlier = std::signal(SIGCHLD, SIG_IGN);
    for (const auto& [script, ending] :
         {std::pair{"true", ""}, {"echo bad", "ended with an unknown status: bad"}}) {
        platform::ChildProgram program;
        EXPECT_FALSE(program.start({"sh", "-c", script}));
        EXPECT_EQ(program.finish(), ending);
    }
    std::signal(SIGCHLD, earlier);
}
#endif

/// Starts a program that takes 80 MiB, says so, and waits.
void hoard_for_parent() {
    platform::Channel channel;
    platform::ChildProgram hoarder;
    ASSERT_FALSE(platform::WorkerProcess::join_parent(channel));
    ASSERT_FALSE(hoarder.start({"sh", "-c", "tail -c 100000000; true"}));
    for (int i = 0; i < 80; ++i) {
        hoarder.feed(core::Bytes(1 << 20));
    }
    core::Bytes signal(1);
    channel.send(signal);
    channel.receive(signal);
}

TEST(Workers, MemoryIncludesTheProgramsThatTheyStarted) {
    DIORAMA_SKIP_ON_WINDOWS(test::needs_sh);
    // The worker is this test once more.
    if (std::getenv("DIORAMA_TEST_WORKER") != nullptr) {
        return hoard_for_parent();
    }
    const test::Variable as_worker{"DIORAMA_TEST_WORKER", "1"};
    platform::WorkerProcess worker;
    ASSERT_FALSE(worker.start({"--gtest_filter=Workers.MemoryIncludes*"}));
    core::Bytes signal(1);
    ASSERT_TRUE(worker.channel().receive(signal));
    EXPECT_GT(worker.resident_bytes(), 75U << 20);
}

TEST_F(Clips, DyingFfmpegIsAnErrorWithItsLastWords) {
    DIORAMA_SKIP_ON_WINDOWS(test::needs_sh);
    const auto fake = scratch.write("ffmpeg", "#!/bin/sh\necho no encoder >&2\nexit 7\n");
    std::filesystem::permissions(fake, std::filesystem::perms::owner_all);
    const test::Variable path{"PATH", core::text_of(scratch.path())};
    const auto clip = test::must(open_clip({scratch / "a.mp4"}, {1024, 1024}));
    const Diagnostic error = test::failure(clip->add({1024, 1024, core::Bytes(4 << 20)}));
    EXPECT_EQ(error.blame, Blame::machine);
    EXPECT_THAT(error.message, testing::HasSubstr("status 7: no encoder"));
    EXPECT_FALSE(clip->finish());
    EXPECT_FALSE(std::filesystem::exists(scratch / "a.mp4"));
}

} // namespace
} // namespace diorama::media
