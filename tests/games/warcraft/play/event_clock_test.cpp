#include "support/playing.hpp"

namespace diorama::test {
namespace {

using Times = std::vector<double>;

TEST(EventClock, KeyFiresOnceAtItsOwnTime) {
    Playing playing{event("SNDxCRY", "300, 1500")};
    EXPECT_EQ(playing.at(299'999us).fired(), Times{});
    EXPECT_EQ(playing.at(300ms).fired(), Times{300});
    EXPECT_EQ(playing.at(300ms).fired(), Times{});
    EXPECT_EQ(playing.at(1290ms).fired(), Times{});
}

TEST(EventClock, KeyAtSequenceStartFiresOncePerLoop) {
    Playing playing{event("SNDxCRY", "0")};
    EXPECT_EQ(playing.at(0ms).fired(), Times{0});
    EXPECT_EQ(playing.at(999ms).fired(), Times{});
    EXPECT_EQ(playing.at(1001ms).fired(), Times{1000});
}

TEST(EventClock, StepLongerThanALoopFiresEveryCrossingInOrder) {
    Playing playing{event("SNDxCRY", "900") + event("SNDxCRY", "100")};
    EXPECT_EQ(playing.at(500ms).at(3200ms).fired(), (Times{900, 1100, 1900, 2100, 2900, 3100}));
}

TEST(EventClock, WrapFiresTheEndKeyFromTheEndAndThenTheStartKey) {
    Playing playing{event("SNDxCRY", "0, 1000", sliding())};
    ASSERT_EQ(playing.at(990ms).at(1010ms).fired(), (Times{1000, 1000}));
    EXPECT_TRUE(near(playing.stage.events()[0].position, {0, 100, 0}));
    EXPECT_TRUE(near(playing.stage.events()[1].position, {0, 0, 0}));
}

TEST(EventClock, NewSequenceIncludesItsStartAndItsEndOnce) {
    Playing playing{event("SNDxCRY", "600, 2000, 3000")};
    EXPECT_EQ(playing.at(500ms).play("Death").at(9s).fired(), (Times{500, 1500}));
    EXPECT_EQ(playing.play("Death").at(9100ms).fired(), Times{9000});
}

TEST(EventClock, OffsetPassesOverEarlierKeys) {
    Playing playing{event("SNDxCRY", "100, 700"), {.instance = {.play = {.offset = 500ms}}}};
    EXPECT_EQ(playing.at(700ms).fired(), (Times{200, 600}));
}

TEST(EventClock, GlobalKeysIgnoreChangesOfSequence) {
    Playing playing{"GlobalSequences 1 { Duration 400, }" +
                    event("SNDxCRY", "GlobalSeqId 0, 100, 450")};
    EXPECT_EQ(playing.at(500ms).fired(), (Times{100, 500}));
    EXPECT_EQ(playing.play("Death").at(1400ms).fired(), (Times{900, 1300}));
}

TEST(EventClock, SpeedMovesKeysOnTheStagesClock) {
    Playing playing{event("SNDxCRY", "500")};
    playing.at(100ms).stage.set_speed(playing.id, 4);
    EXPECT_EQ(playing.at(500ms).fired(), (Times{200, 450}));
}

TEST(EventClock, HiddenInstanceFiresNothingAndDoesNotCatchUp) {
    Playing playing{event("SPNxBOOM", "300, 700")};
    playing.stage.show(playing.id, false);
    EXPECT_EQ(playing.at(500ms).fired(), Times{});
    EXPECT_EQ(playing.stage.census().children, 0);
    playing.stage.show(playing.id, true);
    EXPECT_EQ(playing.at(900ms).fired(), Times{700});
}

TEST(EventClock, FiresOutOfSightAndOnceHoweverOftenItIsDrawn) {
    Playing playing{event("SPNxBOOM", "100") + event("SNDxCRY", "100"),
                    {.instance = {.transform = placement({5000, 0, 0})}}};
    playing.at(200ms);
    for (const FrameOptions& options : {front_view(), top_view(), front_view()}) {
        const Frame frame = frame_of(playing.stage, options);
        EXPECT_EQ(frame.events.size(), 2);
        EXPECT_EQ(frame.sounds.size(), 1);
        EXPECT_EQ(playing.stage.census().children, 1);
    }
}

TEST(EventClock, RemovedAndAddedInstanceStartsAFreshClock) {
    Playing playing{event("SNDxCRY", "0, 600")};
    playing.at(500ms).stage.remove(playing.id);
    EXPECT_NE(must(playing.stage.add("model.mdl")), playing.id);
    EXPECT_EQ(playing.at(1200ms).fired(), (Times{500, 1100}));
}

TEST(EventClock, NameGivesTheFamilyAndATrimmedRowKey) {
    Playing playing{event("spn_boom  ", "10") + event("SN", "20")};
    const std::span<const Event> events = playing.at(20ms).stage.events();
    ASSERT_EQ(events.size(), 2);
    EXPECT_EQ(events[0].family, "SPN");
    EXPECT_EQ(events[0].id, "boom");
    EXPECT_EQ(events[0].instance, playing.id);
    EXPECT_TRUE(events[0].resolved);
    EXPECT_EQ(events[1].id, "");
    EXPECT_FALSE(events[1].resolved);
}

TEST(EventClock, AStepListsABoundedNumberOfEvents) {
    Playing playing{"GlobalSequences { Duration 1, }" + event("SNDxNONE", "GlobalSeqId 0, 0")};
    EXPECT_EQ(playing.at(251s).stage.events().size(), 250'000U);
    EXPECT_THAT(playing.warnings(), testing::Contains("event-limit"));
    EXPECT_EQ(playing.at(252s).stage.events().size(), 1'000U);
}

} // namespace
} // namespace diorama::test
