// What a moving listener hears of a model's events and a map's speaker.
#include "diorama/mixer.hpp"
#include "pinned/describe.hpp"
#include "pinned/pin.hpp"
#include "support/check.hpp"

#include <fmt/core.h>

#include <cmath>

namespace diorama::test {
namespace {

/// Its loudness, and a hash of its samples in their order, which rounding moves only a little.
std::string describe_channel(std::span<const float> stereo, std::size_t channel) {
    double squares = 0;
    double hash = 0;
    for (std::size_t i = channel; i < stereo.size(); i += 2) {
        const auto place = static_cast<double>(i);
        squares += stereo[i] * stereo[i];
        hash += stereo[i] * std::sin(place * place / 10'000); // A sweep over all pitches.
    }
    const double samples = static_cast<double>(stereo.size()) / 2;
    return fmt::format("level {} hash {}", rounded(std::sqrt(squares / samples), 3),
                       rounded(hash / std::sqrt(samples), 3));
}

TEST(PinnedSound, OfAMap) {
    using namespace std::chrono_literals;
    const std::filesystem::path folder = std::filesystem::path{DIORAMA_TESTS_FOLDER} / "pinned";
    Files files;
    must(files.mount(folder / "assets"));
    must(files.mount(folder / "../stored/1/fant"));
    Stage stage{files, {.seed = 7}};
    Level level{stage};
    must(level.load_map("maps/yard.map"));
    must(stage.add("crier.fan", {.transform = placement({0, -90, 0}, 0, 0.1F), .play = {"Ring"}}));
    Mixer mixer = must(Mixer::create());

    std::string text;
    while (level.time() < 3600ms) {
        mixer.set_listener({.position = {200, static_cast<float>(level.time() / 10ms) - 180, 60}});
        level.advance(100ms);
        for (const SoundCue& cue : stage.sounds()) {
            mixer.play(cue);
        }
        std::vector<float> stereo;
        mixer.mix_until(level.time(), stereo);
        text += fmt::format("until {} ms, {} samples: left {} right {}\n", level.time() / 1ms,
                            stereo.size() / 2, describe_channel(stereo, 0),
                            describe_channel(stereo, 1));
    }
    expect_pinned(folder / "pins/map-sound.txt", text);
    EXPECT_THAT(codes(mixer.take_warnings()), testing::IsEmpty());
}

} // namespace
} // namespace diorama::test
