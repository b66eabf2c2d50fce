#include "support/playing.hpp"

#include "diorama/mixer.hpp"
#include "support/scratch.hpp"

#include <algorithm>
#include <set>

namespace diorama::test {
namespace {

std::string heard(const SoundCue& cue) {
    return {cue.sound->bytes.begin(), cue.sound->bytes.end()};
}

const std::string every_family = event("SNDxCRY", "10") + event("SPNxBOOM", "10") +
                                 event("SPLxMARK", "10") + event("FPTxMARK", "10") +
                                 event("UBRxMARK", "10");

TEST(EventSounds, ClassicRowPlaysAtTheAnimatedNode) {
    Playing playing{
        event("SNDxCRY", "250", sliding()),
        {.files = with_tables(
             {{"Units/Imp/a.wav", "a"},
              {"Units/Imp/b.wav", "b"},
              {"UI/SoundInfo/AnimSounds.slk",
               table({"Cry FileNames=a.wav,b.wav DirectoryBase=Units\\Imp\\ Volume=63.5 "
                      "Pitch=2 PitchVariance=0.25 MinDistance=600 MaxDistance=9000 "
                      "DistanceCutoff=3000"})}})}};
    const std::span<const SoundCue> cues = playing.at(60s).stage.sounds();
    ASSERT_EQ(cues.size(), 60);
    EXPECT_EQ(cues[0].time, 250ms);
    EXPECT_TRUE(near(cues[0].position, {0, 25, 0}));
    EXPECT_FLOAT_EQ(cues[0].volume, 0.5F);
    EXPECT_TRUE(near({cues[0].min_distance, cues[0].max_distance, cues[0].cutoff_distance},
                     Vec3{600, 9000, 3000}));
    EXPECT_NEAR(std::ranges::min(cues, {}, &SoundCue::pitch).pitch, 1.8, 0.05);
    EXPECT_NEAR(std::ranges::max(cues, {}, &SoundCue::pitch).pitch, 2.2, 0.05);
    std::set<std::string> files;
    std::ranges::transform(cues, std::inserter(files, files.end()), heard);
    EXPECT_THAT(files, testing::ElementsAre("a", "b"));
}

TEST(EventSounds, ReforgedRowIsFoundByItsCodeAndFollowsDialogueLabels) {
    Playing playing{
        event("SNDxDIMP", "0"),
        {.files = {
             {"UI/SoundInfo/AnimSounds.slk",
              table({"ImpDeath AnimationEventCode=DIMP FileNames=Old,New Volume=0.8"})},
             {"UI/SoundInfo/DialogueOrcBase.slk",
              table({"Old Filepath=sd.flac Flags=SD_ONLY", "New Filepath=hd.flac Flags=HD_ONLY"})},
             {"sd.flac", "classic"},
             {"hd.flac", "reforged"}}}};
    ASSERT_EQ(playing.at(9s).stage.sounds().size(), 10);
    for (const SoundCue& cue : playing.stage.sounds()) {
        EXPECT_EQ(heard(cue), "classic");
        EXPECT_FLOAT_EQ(cue.volume, 0.8F);
    }
}

TEST(EventSounds, OnsetInTheMixIsWithinAFrameOfItsKey) {
    Mixer mixer = must(Mixer::create());
    Playing playing{event("SNDxCRY", "310")};
    std::vector<float> stereo;
    for (Time time{}; time < 500ms; time += 40ms) {
        for (const SoundCue& cue : playing.at(time).stage.sounds()) {
            mixer.play(cue);
        }
        mixer.mix_until(time, stereo);
    }
    const auto onset = std::ranges::find_if(stereo, [](float sample) { return sample > 0.05F; });
    EXPECT_NEAR(static_cast<double>(onset - stereo.begin()) / 2 / Mixer::sample_rate, 0.310, 0.004);
}

TEST(EventTables, EveryFamilyResolvesWithoutAWarning) {
    Playing playing{every_family};
    EXPECT_EQ(std::ranges::count(playing.at(10ms).stage.events(), true, &Event::resolved), 5);
    EXPECT_EQ(playing.stage.census().decals, 3);
    EXPECT_THAT(playing.warnings(), testing::IsEmpty());
}

TEST(EventTables, MapOverridesTheBaseUntilTheMapChanges) {
    const Scratch map;
    map.write("splats/SPAWNDATA.slk", table({"BOOM Model=big.mdl"}));
    map.write("big.mdl", model(quad(0, 0, 30)));
    Playing playing{event("SPNxBOOM", "100")};
    EXPECT_EQ(box_around(playing.at(200ms).corners(Pass::solid)).maximum.z, 10);
    must(playing.stage.change_map(map.path()));
    EXPECT_EQ(box_around(playing.at(1200ms).corners(Pass::solid)).maximum.z, 30);
    must(playing.stage.change_map({}));
    EXPECT_EQ(box_around(playing.at(2200ms).corners(Pass::solid)).maximum.z, 10);
}

TEST(EventTables, ChangeOfMapClearsEffectsModelsAndWarnings) {
    Playing playing{every_family + event("SPNxNONE", "10") + emitter(burst(5))};
    const std::weak_ptr<const Mesh> borrowed =
        playing.at(20ms).view().parts.at(0).mesh->weak_from_this();
    EXPECT_THAT(playing.warnings(), testing::ElementsAre("event-row-missing"));
    must(playing.stage.change_map({}));
    const Census census = playing.stage.census();
    EXPECT_EQ(census.children + census.decals + census.particles, 0);
    EXPECT_EQ(census.instances, 1);
    EXPECT_TRUE(borrowed.expired());
    EXPECT_THAT(playing.at(3s).warnings(), testing::ElementsAre("event-row-missing"));
}

TEST(EventWarnings, EachComesOncePerKey) {
    Playing playing{event("Point01", "1") + event("Point02", "2") + event("ABCxD", "3") +
                    event("SNDxNONE", "4") + event("SNDynone", "5") + event("UBRxNONE", "6") +
                    event("SPNxKID", "7")};
    EXPECT_THAT(playing.at(5s).warnings(),
                testing::ElementsAre("unknown-event-family", "unknown-event-family",
                                     "event-row-missing", "event-row-missing", "model-missing"));
    EXPECT_THAT(playing.at(9s).warnings(), testing::IsEmpty());
}

TEST(EventWarnings, FullCacheSaysSoOnce) {
    Playing playing{event("SPNxA", "1") + event("SPNxB", "2") + event("SPNxC", "3") +
                        event("SPNxD", "4"),
                    {.limits = {.warnings = 2}}};
    EXPECT_THAT(playing.at(5s).warnings(),
                testing::ElementsAre("event-row-missing", "event-row-missing", "warnings-full"));
}

TEST(WithoutTables, EventsAreStillReportedWithOneHint) {
    Playing playing{every_family, {.files = {}}};
    EXPECT_EQ(std::ranges::count(playing.at(1010ms).stage.events(), false, &Event::resolved), 10);
    EXPECT_EQ(playing.stage.census().children + playing.stage.census().decals, 0);
    const std::vector<Diagnostic> warnings = playing.stage.take_warnings();
    ASSERT_THAT(codes(warnings), testing::ElementsAre("no-event-tables"));
    EXPECT_THAT(warnings[0].advice, testing::HasSubstr("--data"));
}

TEST(WithoutTables, StandInsShowEachFamily) {
    FrameOptions over_grey = top_view();
    over_grey.background = {0.5F, 0.5F, 0.5F, 1};
    for (const char* name : {"SNDxA", "SPNxA", "SPLxA", "FPTxA", "UBRxA"}) {
        Playing playing{event(name, "0"), {.files = {}, .options = {.stand_ins = true}}};
        EXPECT_FALSE(near(pixel(playing.at(50ms).picture(over_grey), 32, 32), {128, 128, 128, 255}))
            << name;
        EXPECT_EQ(playing.stage.sounds().size(), name[1] == 'N' ? 1 : 0);
        EXPECT_THAT(playing.warnings(), testing::ElementsAre("no-event-tables"));
    }
}

} // namespace
} // namespace diorama::test
