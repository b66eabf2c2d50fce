#include "diorama/mixer.hpp"

#include "audio/length.hpp"
#include "core/sound_length.hpp"
#include "support/check.hpp"
#include "support/scratch.hpp"

#include <rapidcheck.h>
#include <sndfile.h>

#include <cmath>
#include <fstream>
#include <map>
#include <numbers>
#include <random>

namespace diorama::audio {
namespace {

using namespace std::literals;
using Stereo = std::vector<float>;

constexpr int float_wav = SF_FORMAT_WAV | SF_FORMAT_FLOAT;

std::shared_ptr<const Sound> encode(const std::vector<float>& values, int channels = 1,
                                    int format = float_wav, int rate = Mixer::sample_rate) {
    const test::Scratch scratch;
    SF_INFO info{.samplerate = rate, .channels = channels, .format = format};
    SNDFILE* file = sf_open(scratch.name_of("sound").c_str(), SFM_WRITE, &info);
    EXPECT_EQ(sf_write_float(file, values.data(), std::ssize(values)), std::ssize(values));
    sf_close(file);
    return std::make_shared<Sound>(Sound{"sound", scratch.read("sound")});
}

/// `tone(11025)` at 22,050 Hz. It is stored, since the libsndfile for Windows encodes no MP3.
std::shared_ptr<const Sound> mp3_tone() {
    std::ifstream file{DIORAMA_TONE, std::ios::binary};
    return std::make_shared<Sound>(Sound{"sound", {std::istreambuf_iterator<char>{file}, {}}});
}

/// 100 ms at one level.
std::shared_ptr<const Sound> steady(float level = 0.5F) {
    return encode(std::vector(4800, level));
}

std::vector<float> tone(int count) {
    std::vector<float> values(count);
    for (int i = 0; i < count; ++i) {
        values[i] = 0.5F * std::sin(0.1F * i);
    }
    return values;
}

Mixer new_mixer(const Limits& limits = {}) {
    return test::must(Mixer::create(limits));
}

Stereo mix(const std::vector<SoundCue>& cues, Time end = 50ms, const Listener& listener = {}) {
    Mixer mixer = new_mixer();
    mixer.set_listener(listener);
    for (const SoundCue& cue : cues) {
        mixer.play(cue);
    }
    Stereo stereo;
    mixer.mix_until(end, stereo);
    return stereo;
}

std::ptrdiff_t first_heard(const Stereo& stereo) {
    return (std::ranges::find_if(stereo, [](float x) { return x != 0; }) - stereo.begin()) / 2;
}

float peak(std::span<const float> stereo) {
    return std::max(std::ranges::max(stereo), -std::ranges::min(stereo));
}

TEST(Mixer, CueStartsAtTheSampleOfItsTime) {
    const Stereo stereo = mix({{12'345us, steady()}});
    EXPECT_EQ(stereo.size(), 2U * 2400);
    EXPECT_EQ(first_heard(stereo), 593);
}

TEST(Mixer, LateCueStartsAtOnce) {
    Mixer mixer = new_mixer();
    Stereo stereo;
    mixer.mix_until(10ms, stereo);
    mixer.play({1ms, steady()});
    mixer.mix_until(5ms, stereo);
    mixer.mix_until(20ms, stereo);
    EXPECT_EQ(first_heard(stereo), 480);
}

TEST(Mixer, HowTimeIsCutDoesNotMatter) {
    const auto sound = encode(tone(2000), 1, float_wav, 22050);
    const std::vector<SoundCue> cues{{1ms, sound, {0, 9, 0}, 3, 1.3F}, {20'011us, sound}};
    const Stereo whole = mix(cues);
    EXPECT_EQ(whole, mix(cues));
    EXPECT_TRUE(rc::check([&] {
        Mixer mixer = new_mixer();
        mixer.play(cues[0]);
        mixer.play(cues[1]);
        Stereo cut;
        for (Time time{}; time < 50ms; time += Time{*rc::gen::inRange(100, 20'000)}) {
            mixer.mix_until(time, cut);
        }
        mixer.mix_until(50ms, cut);
        RC_ASSERT(cut == whole);
    }));
}

TEST(Mixer, GainFallsInverselyBetweenTheDistances) {
    const auto level_at = [](float distance, float nearest = 100) {
        return mix({{0ms, steady(), {-distance, 0, 0}, 1, 1, nearest, 400, 1000}}).back();
    };
    const float full = level_at(100);
    EXPECT_GT(full, 0.2F);
    EXPECT_NEAR(level_at(10), full, 1e-4);
    EXPECT_NEAR(level_at(200), full / 2, 1e-4);
    EXPECT_NEAR(level_at(900), full / 4, 1e-4);
    EXPECT_EQ(level_at(1001), 0);
    EXPECT_NEAR(level_at(900, 0), full, 1e-4);
}

TEST(Mixer, SoundComesFromItsSideOfTheListener) {
    const SoundCue cue{0ms, steady(), {0, 50, 0}};
    const Stereo facing_back = mix({cue});
    const Stereo facing_front = mix({cue}, 50ms, {.forward = {1, 0, 0}});
    EXPECT_GT(facing_back[101], 2 * std::abs(facing_back[100]));
    EXPECT_GT(facing_front[100], 2 * std::abs(facing_front[101]));
}

TEST(Mixer, PanningFollowsItsTable) {
    for (const auto& [degrees, left, right] : {std::tuple{0.0F, 0.5957F, 0.5957F},
                                               {20, 0.3328F, 0.8328F},
                                               {60, 0, 1},
                                               {140, 0.1053F, 0.7481F},
                                               {180, 0.4043F, 0.4043F}}) {
        const float angle = degrees * std::numbers::pi_v<float> / 180;
        const Stereo stereo = mix({{0ms, steady(1), {-std::cos(angle), std::sin(angle), 0}}});
        EXPECT_NEAR(stereo[0], left, 1e-4) << degrees;
        EXPECT_NEAR(stereo[1], right, 1e-4) << degrees;
    }
}

TEST(Mixer, GainGlidesWhenTheListenerMoves) {
    Mixer mixer = new_mixer();
    mixer.play({0ms, steady(1), {0, 9, 0}});
    Stereo stereo;
    mixer.mix_until(10ms, stereo);
    mixer.set_listener({.forward = {1, 0, 0}});
    mixer.mix_until(40ms, stereo);
    EXPECT_NEAR(stereo[2 * (480 + 400)], 0.5F, 1e-3);
    EXPECT_NEAR(stereo[2 * (480 + 800)], 1, 1e-5);
}

/// So many waves in 1,000 samples, which loop in the right ear.
Stereo looped_sine(int waves, int rate, float pitch) {
    std::vector<float> values(1000);
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] = 0.5 * std::sin(2 * std::numbers::pi * waves * i / 1000);
    }
    return mix({{.sound = encode(values, 1, float_wav, rate),
                 .position = {0, 9, 0},
                 .pitch = pitch,
                 .loops = true}},
               200ms);
}

TEST(Mixer, ResampledLoopIsWithin70DecibelsOfItsTrueWave) {
    for (const auto& [rate, pitch] : {std::pair{11025, 1.0F}, {44100, 0.75F}, {44100, 1.25F}}) {
        const Stereo stereo = looped_sine(300, rate, pitch);
        for (std::size_t i = 200; i < stereo.size() / 2; ++i) {
            const double phase = 2 * std::numbers::pi * 0.3 * i * rate * pitch / Mixer::sample_rate;
            ASSERT_NEAR(stereo[2 * i + 1], 0.5 * std::sin(phase), 1.6e-4) << rate << ' ' << i;
        }
    }
}

TEST(Mixer, WhatIsPitchedPastHearingDoesNotFoldBack) {
    EXPECT_LT(peak(std::span<const float>{looped_sine(400, 48000, 2)}.subspan(400)), 1.6e-4F);
}

TEST(Mixer, StereoIsKeptUnlessTheSoundIsPlaced) {
    std::vector<float> left_only(2 * 4800);
    for (std::size_t i = 0; i < left_only.size(); i += 2) {
        left_only[i] = 0.5F;
    }
    const auto sound = encode(left_only, 2);
    const Stereo kept = mix({{.sound = sound, .positional = false}});
    EXPECT_NEAR(kept[100], 0.5F, 1e-4);
    EXPECT_NEAR(kept[101], 0, 1e-4);
    EXPECT_EQ(mix({{0ms, sound}}), mix({{0ms, steady(0.25F)}}));
}

TEST(Mixer, VolumeScalesAndPitchShortens) {
    const Stereo stereo = mix({{0ms, steady(), {}, 0.5F, 2}}, 60ms);
    EXPECT_NEAR(stereo[2 * 2300], mix({{0ms, steady()}}).back() / 2, 1e-3);
    EXPECT_EQ(peak(std::span{stereo}.subspan(2 * 2500)), 0);
}

TEST(Mixer, LoudMixIsTurnedDownAndKeepsItsShape) {
    const SoundCue cue{0ms, encode(tone(4800))};
    const Stereo one = mix({cue});
    const Stereo many = mix(std::vector(20, cue));
    EXPECT_LE(peak(many), 1);
    for (std::size_t i = 200; i < one.size(); ++i) {
        ASSERT_NEAR(many[i], one[i] / peak(one), 0.01);
    }
}

TEST(Mixer, FullPoolDropsTheOldestVoice) {
    std::vector<SoundCue> cues(64, {10ms, steady(0)});
    cues[0] = {0ms, steady()};
    EXPECT_GT(mix(cues).back(), 0.2F);
    cues.push_back(cues.back());
    EXPECT_EQ(mix(cues).back(), 0);
}

TEST(Mixer, PlaysEachEncodingAtItsOwnRate) {
    std::map<int, std::shared_ptr<const Sound>> sounds{{SF_FORMAT_MPEG, mp3_tone()}};
    for (const int format : {SF_FORMAT_WAV | SF_FORMAT_PCM_16, SF_FORMAT_WAV | SF_FORMAT_IMA_ADPCM,
                             SF_FORMAT_FLAC | SF_FORMAT_PCM_16, SF_FORMAT_OGG | SF_FORMAT_VORBIS}) {
        sounds[format] = encode(tone(11025), 1, format, 22050);
    }
    for (const auto& [format, sound] : sounds) {
        const Stereo stereo = mix({{0ms, sound}}, 700ms);
        EXPECT_NEAR(length_of(*sound).value() / 1ms, 500, 50) << format;
        if (format != SF_FORMAT_MPEG && (format & SF_FORMAT_TYPEMASK) != SF_FORMAT_FLAC) {
            EXPECT_NEAR(core::stated_length(sound->bytes).value() / 1ms, 500, 15) << format;
        }
        EXPECT_GT(peak(std::span{stereo}.subspan(2 * 48 * 450)), 0.2F) << format;
        EXPECT_EQ(peak(std::span{stereo}.subspan(2 * 48 * 600)), 0) << format;
    }
}

TEST(Mixer, Mp3PlaysAlikeBehindATagAndInsideAWav) {
    const auto mp3 = mp3_tone();
    for (const std::string_view start :
         {"ID3\3\0\0\0\0\0\2ab"sv, "RIFF\0\0\0\0WAVEfmt \2\0\0\0\x55\0data\xFF\xFF\0\0"sv}) {
        auto wrapped = std::make_shared<Sound>(*mp3);
        wrapped->bytes.insert(wrapped->bytes.begin(), start.begin(), start.end());
        EXPECT_EQ(mix({{0ms, wrapped}}), mix({{0ms, mp3}}));
    }
}

TEST(Mixer, DamagedMp3PrintsNothing) {
    const auto whole = mp3_tone();
    std::mt19937 random{1};
    testing::internal::CaptureStderr();
    for (int round = 0; round < 20; ++round) {
        auto damaged = std::make_shared<Sound>(*whole);
        for (int i = 0; i < 40; ++i) {
            damaged->bytes[4 + random() % (damaged->bytes.size() - 4)] = random();
        }
        mix({{0ms, damaged}});
        length_of(*damaged);
    }
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(Mixer, SoundThatCannotBeUsedWarnsOnceAndIsSilent) {
    const auto junk = std::make_shared<Sound>(Sound{"junk.wav", {1, 2, 3}});
    Mixer mixer = new_mixer({.file_bytes = 10'000});
    for (const auto& sound : std::vector<std::shared_ptr<const Sound>>{junk, junk, steady(), {}}) {
        mixer.play({0ms, sound});
    }
    Stereo stereo;
    mixer.mix_until(10ms, stereo);
    EXPECT_EQ(peak(stereo), 0);
    EXPECT_THAT(test::codes(mixer.take_warnings()),
                testing::ElementsAre("sound-undecodable", "over-limit"));
    EXPECT_EQ(length_of(*junk), std::nullopt);
    EXPECT_EQ(core::stated_length(junk->bytes), std::nullopt);
}

TEST(Mixer, AbsurdValuesGiveSamplesInRange) {
    const auto sound = encode({0.5F, NAN, INFINITY, -1e30F, 0.5F}, 1, float_wav, 8000);
    const auto odd = rc::gen::element(NAN, INFINITY, -INFINITY, 0.0F, -1.0F, 1.0F, 1e-30F, 1e30F);
    EXPECT_TRUE(rc::check([&] {
        const auto point = [&] { return Vec3{*odd, *odd, *odd}; };
        const Time time = *rc::gen::element(Time::min(), Time{}, Time::max());
        const Stereo stereo = mix({{time, sound, point(), *odd, *odd, *odd, *odd, *odd}}, 2ms,
                                  {point(), point(), point()});
        RC_ASSERT(std::ranges::all_of(stereo, [](float x) { return std::abs(x) <= 1; }));
    }));
    EXPECT_TRUE(mix({}, Time::max()).empty());
}

} // namespace
} // namespace diorama::audio
