#include "support/playing.hpp"

namespace diorama::test {
namespace {

/// A bone with this translation track, and a global sequence of 400 ms and one of no length.
Playing mover(std::string_view keys, const std::string& blocks = {}) {
    return Playing{blocks + R"(GlobalSequences 2 { Duration 400, Duration 0, } Bone "b" { )" +
                   track("Translation", keys) + "}"};
}

/// Where a rotation track takes the point (10, 0, 0).
Vec3 turned_by(std::string_view keys, Time time) {
    Playing playing{R"(Bone "b" { )" + track("Rotation", keys) + R"(} Helper "tip" { Parent 0, }
        PivotPoints 2 { { 0, 0, 0 }, { 10, 0, 0 }, })"};
    return playing.at(time).node(1);
}

constexpr std::string_view both_sequences =
    "Linear, 0: { 0, 0, 0 }, 1000: { 100, 0, 0 }, 2000: { 200, 0, 0 }, 3000: { 300, 0, 0 }";

TEST(Tracks, StepHoldsEachKeyAndShowsTheLastBeforeTheFirst) {
    Playing playing = mover("DontInterp, 200: { 1, 0, 0 }, 500: { 2, 0, 0 }");
    EXPECT_EQ(playing.at(100ms).node(0).x, 2);
    EXPECT_EQ(playing.at(499ms).node(0).x, 1);
    EXPECT_EQ(playing.at(500ms).node(0).x, 2);
}

TEST(Tracks, LinearRunsFromTheLastKeyToTheFirstOutsideThem) {
    Playing playing = mover("Linear, 200: { 10, 0, 0 }, 800: { 40, 0, 0 }");
    EXPECT_FLOAT_EQ(playing.at(100ms).node(0).x, 47.5F);
    EXPECT_FLOAT_EQ(playing.at(400ms).node(0).x, 20);
    EXPECT_FLOAT_EQ(playing.at(900ms).node(0).x, 32.5F);
}

TEST(Tracks, HermiteAndBezierUseTheTangentsThatFaceEachOther) {
    const std::string keys = R"(0: { 2, 0, 0 }, InTan { 99, 0, 0 }, OutTan { 8, 0, 0 },
                             1000: { 10, 0, 0 }, InTan { 4, 0, 0 }, OutTan { 99, 0, 0 })";
    EXPECT_FLOAT_EQ(mover("Hermite, " + keys).at(250ms).node(0).x, 4.1875F);
    EXPECT_FLOAT_EQ(mover("Bezier, " + keys).at(250ms).node(0).x, 4.9375F);
}

TEST(Tracks, RotationTakesTheShorterArcAtAnEvenPace) {
    EXPECT_TRUE(
        near(turned_by("Linear, 0: { 0, 0, 0, 1 }, 1000: { 0, 0, -0.707107, -0.707107 }", 250ms),
             {9.239F, 3.827F, 0}));
}

TEST(Tracks, CurvedRotationBendsTowardsItsTangents) {
    const std::string key = "{ 0, 0, 0, 1 }, InTan { 0, 0, 0.707107, 0.707107 }, "
                            "OutTan { 0, 0, 0.707107, 0.707107 }";
    const std::string keys = "0: " + key + ", 1000: " + key;
    EXPECT_TRUE(near(turned_by("Hermite, " + keys, 500ms), {7.071F, 7.071F, 0}));
    EXPECT_TRUE(near(turned_by("Bezier, " + keys, 500ms), {7.071F, 7.071F, 0}));
}

TEST(Tracks, RotationKeysAreNotNormalised) {
    EXPECT_TRUE(near(turned_by("Linear, 0: { 0, 0, 1, 1 }", 0ms), {-10, 20, 0}));
}

TEST(Tracks, OnlyKeysInsideTheSequenceExist) {
    Playing playing = mover("Linear, 300: { 7, 0, 0 }, 1500: { 99, 0, 0 }");
    EXPECT_EQ(playing.at(900ms).node(0).x, 7);
    EXPECT_EQ(playing.play("Death").node(0).x, 0);
}

TEST(Tracks, KeysOutOfOrderPlayInOrderWithAWarning) {
    Playing playing = mover("Linear, 1000: { 100, 0, 0 }, 0: { 0, 0, 0 }");
    EXPECT_FLOAT_EQ(playing.at(250ms).node(0).x, 25);
    EXPECT_THAT(playing.warnings(), testing::ElementsAre("unsorted-keys"));
}

TEST(Tracks, GlobalSequenceRunsOnThroughChangesOfSequence) {
    Playing playing = mover("Linear, GlobalSeqId 0, 0: { 0, 0, 0 }, 400: { 40, 0, 0 }");
    EXPECT_FLOAT_EQ(playing.at(500ms).node(0).x, 10);
    EXPECT_FLOAT_EQ(playing.play("Death").at(700ms).node(0).x, 30);
}

TEST(Tracks, GlobalSequenceOfNoLengthIsSampledAtZero) {
    EXPECT_EQ(mover("Linear, GlobalSeqId 1, 0: { 3, 0, 0 }, 100: { 9, 0, 0 }").at(50ms).node(0).x,
              3);
}

TEST(Tracks, FirstKeyPastTheEndOfItsGlobalSequenceIsHeld) {
    EXPECT_EQ(
        mover("Linear, GlobalSeqId 0, 500: { 3, 0, 0 }, 600: { 9, 0, 0 }").at(550ms).node(0).x, 3);
}

TEST(Sequences, LoopKeepsItsOvershoot) {
    EXPECT_FLOAT_EQ(mover(both_sequences).at(3250ms).node(0).x, 25);
}

TEST(Sequences, OneThatPlaysOnceHoldsItsEnd) {
    EXPECT_FLOAT_EQ(mover(both_sequences).play("Death").at(5250ms).node(0).x, 300);
}

TEST(Sequences, LoopAndOffsetCanBeOverridden) {
    Playing playing = mover(both_sequences);
    must(playing.stage.play(playing.id, {.sequence = "death", .loop = true, .offset = 900ms}));
    EXPECT_FLOAT_EQ(playing.at(350ms).node(0).x, 225);
}

TEST(Sequences, LoopOfNoLengthHoldsItsOneMoment) {
    Playing playing =
        mover(both_sequences, R"(Sequences 1 { Anim "Stand" { Interval { 1000, 1000 }, } })");
    EXPECT_EQ(playing.at(77ms).node(0).x, 100);
}

TEST(Sequences, CrossFadeTakesTheBlendTime) {
    Playing playing = mover(both_sequences, R"(Model "m" { BlendTime 200, })");
    EXPECT_FLOAT_EQ(playing.at(500ms).play("Death").node(0).x, 50);
    EXPECT_FLOAT_EQ(playing.at(600ms).node(0).x, (50 + 210) / 2.0F);
    EXPECT_FLOAT_EQ(playing.play("Stand").node(0).x, 130) << "a fade from a fade does not jump";
    EXPECT_FLOAT_EQ(playing.at(800ms).node(0).x, 20);
    must(playing.stage.play(playing.id, {.sequence = "Death", .cross_fade = 0ms}));
    EXPECT_FLOAT_EQ(playing.node(0).x, 200);
}

TEST(Sequences, SpeedScalesTheClockAndZeroPauses) {
    Playing playing = mover(both_sequences);
    playing.at(100ms).stage.set_speed(playing.id, 2);
    EXPECT_FLOAT_EQ(playing.at(300ms).node(0).x, 50);
    playing.stage.set_speed(playing.id, 0);
    EXPECT_FLOAT_EQ(playing.at(7777ms).node(0).x, 50);
}

TEST(Sequences, AreChosenByWordsOrIndexAndPlainStandIsTheDefault) {
    Playing playing{R"(Sequences 4 { Anim "Death Spell" { Interval { 0, 10 }, }
        Anim "Stand Ready" { Interval { 20, 30 }, } Anim "Stand - 2" { Interval { 40, 50 }, }
        Anim "Death" { Interval { 60, 70 }, } })"};
    EXPECT_EQ(playing.stage.sequence(playing.id), 2);
    EXPECT_EQ(playing.play("spell DEATH").stage.sequence(playing.id), 0);
    EXPECT_EQ(playing.play("death").stage.sequence(playing.id), 3);
    EXPECT_EQ(playing.play("1").stage.sequence(playing.id), 1);
    EXPECT_THAT(failure(playing.stage.play(playing.id, {.sequence = "Walk"})).advice,
                testing::HasSubstr("Stand Ready"));
    EXPECT_EQ(playing.play("none").stage.sequence(playing.id), std::nullopt);
}

TEST(Sequences, ModelWithNoneShowsItsRestPose) {
    const std::string text = textures({"white.png"}) + materials({layer("None", 0)}) +
                             quad(0, 0, 10, bound_to("0")) + R"(Bone "b" { )" + sliding() + "}";
    Stage stage{files_of({{"bare.mdl", text}})};
    const InstanceId id = must(stage.add("bare.mdl"));
    stage.advance(500ms);
    EXPECT_TRUE(near(stage.bounds(id).value(), {{0, -10, -10}, {0, 10, 10}}));
}

} // namespace
} // namespace diorama::test
