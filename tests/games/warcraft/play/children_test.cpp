#include "support/playing.hpp"

#include <algorithm>

namespace diorama::test {
namespace {

Setup with_kid(std::string_view blocks, const Limits& limits = {}) {
    return {.files = with_tables({{"kid.mdl", model(blocks)}}), .limits = limits};
}

/// A PREM emitter of kid.mdl; later `fields` win.
std::string launcher(const std::string& fields) {
    return R"(ParticleEmitter "launcher" { Path "kid.mdl", static LifeSpan 1, )" + fields + "}";
}

/// A rate that gives one birth, at 100 ms.
const std::string one_launch = track("EmissionRate", "DontInterp, 0: 10, 150: 0");

std::string carrier(std::string_view visibility) {
    return R"(Attachment "Head Ref" { Path "kid.mdl", )" + sliding() +
           track("Visibility", visibility) + "}";
}

TEST(Spawns, StartAtASnapshotOfTheNodeAndItsPivot) {
    Playing playing{
        event("SPNxBOOM", "200",
              sliding() + quarter_turned() + track("Scaling", "Linear, 0: { 2, 2, 2 }")) +
            "PivotPoints 1 { { 3, 0, 4 }, }",
        {.instance = {.transform = placement({100, 0, 0})}}};
    playing.at(300ms).stage.move(playing.id, placement({-500, 0, 0}));
    EXPECT_TRUE(
        near(box_around(playing.at(600ms).corners(Pass::solid)), {{83, 20, -16}, {123, 20, 24}}));
}

TEST(Spawns, PlaySequenceZeroOnceFromItsFirstFrame) {
    Playing playing{
        event("SPNxKID", "2100"), with_kid(
                                      R"(Sequences 2 { Anim "Birth" { Interval { 500, 900 }, }
            Anim "Stand" { Interval { 0, 400 }, } }
            Bone "b" { )" + track("Translation", "Linear, 500: { 0, 0, 0 }, 900: { 40, 0, 0 }") +
                                      "}" + quad(0, 0, 10, bound_to("0")))};
    EXPECT_FLOAT_EQ(playing.play("Death").at(350ms).corners(Pass::solid).at(0).position.x, 25);
    EXPECT_EQ(playing.at(499ms).stage.census().children, 1);
    EXPECT_EQ(playing.at(500ms).stage.census().children, 0);
    EXPECT_THAT(playing.items(Pass::solid), testing::IsEmpty());
}

TEST(Spawns, OutliveTheirParent) {
    Playing playing{event("SPNxBOOM", "100")};
    playing.at(150ms).stage.remove(playing.id);
    EXPECT_TRUE(near(pixel(playing.at(550ms).picture(), 32, 32), white));
}

TEST(Spawns, LandMineShowsItsBlastAndItsLingeringFire) {
    Playing mine{R"(Sequences 2 { Anim "Death" { Interval { 0, 1000 }, NonLooping, }
        Anim "Death Spell" { Interval { 2000, 5000 }, NonLooping, } }
        PivotPoints 2 { { 0, -20, 0 }, { 0, 20, 0 }, })" +
                 event("SPNxBOOM", "2000") +
                 emitter("static EmissionRate 20, ParticleScaling { 5, 5, 5 },")};
    const Image blast = mine.play("Death Spell").at(200ms).picture();
    EXPECT_TRUE(near(pixel(blast, 12, 32), white));
    EXPECT_TRUE(near(pixel(blast, 52, 32), white));
    const Image later = mine.at(2s).picture();
    EXPECT_TRUE(near(pixel(later, 12, 32), black));
    EXPECT_TRUE(near(pixel(later, 52, 32), white));
}

TEST(Spawns, FireTheirOwnEventsFromTheirOwnPlace) {
    Playing playing{event("SPNxKID", "200", sliding()),
                    with_kid(event("SNDxCRY", "0, 300", sliding()) + event("UBRxMARK", "400"))};
    ASSERT_THAT(playing.at(700ms).fired(), testing::ElementsAre(200, 200, 500, 600));
    const Event& cry = playing.stage.events()[2];
    EXPECT_TRUE(near(cry.position, {0, 50, 0}));
    EXPECT_EQ(cry.depth, 1);
    EXPECT_EQ(cry.instance, playing.id);
    EXPECT_TRUE(near(box_around(playing.corners(Pass::decal)), {{-10, 10, 0}, {10, 30, 0}}));
}

TEST(Spawns, NestFourLevelsAndWarnOnce) {
    Playing playing{quad(0) + event("SPNxSELF", "10")};
    EXPECT_EQ(playing.at(900ms).stage.census().children, 4);
    EXPECT_EQ(playing.items(Pass::solid).size(), 5);
    EXPECT_THAT(playing.at(5s).warnings(), testing::ElementsAre("nesting-limit"));
}

TEST(Spawns, FullPoolReplacesItsOldest) {
    Playing playing{event("SPNxBOOM", "100, 200, 300", sliding()), {.limits = {.children = 2}}};
    EXPECT_TRUE(
        near(box_around(playing.at(350ms).corners(Pass::solid)), {{0, 10, -10}, {0, 40, 10}}));
    EXPECT_THAT(playing.warnings(), testing::ElementsAre("pool-limit"));
}

TEST(Spawns, KeepTheirParentsSpeedAndLeaveTheirLastParticles) {
    Playing playing{
        event("SPNxKID", "2000"),
        with_kid(quad(0) + emitter("Squirt, " + track("EmissionRate", "DontInterp, 800: 3")))};
    playing.play("Death").stage.set_speed(playing.id, 2);
    EXPECT_THAT(playing.at(500ms).items(Pass::solid), testing::IsEmpty());
    EXPECT_EQ(playing.at(899ms).sprites().size(), 3);
    EXPECT_EQ(playing.at(900ms).sprites().size(), 0);
}

TEST(ModelEmitters, ChildFliesBallisticallyForItsLifeWithTracksSampledAtBirth) {
    Playing playing{launcher(one_launch + sliding() +
                             track("InitVelocity", "Linear, 0: 0, 1000: 1000") +
                             track("Gravity", "Linear, 0: 0, 1000: 400") +
                             track("LifeSpan", "Linear, 0: 0.5, 1000: 1.5")),
                    with_kid(quad(0))};
    EXPECT_TRUE(
        near(playing.origin_of(playing.at(600ms).items(Pass::solid).at(0)), {0, 10, 50 - 5}));
    EXPECT_EQ(playing.at(699ms).stage.census().children, 1);
    EXPECT_EQ(playing.at(701ms).stage.census().children, 0);
}

TEST(ModelEmitters, LatitudeAndLongitudeAreRadians) {
    Playing playing{launcher("static EmissionRate 200, static InitVelocity 100, " +
                             track("Latitude", "Linear, 0: 0.5") +
                             track("Longitude", "Linear, 0: 0.25")),
                    with_kid(quad(0))};
    float tilt = 0;
    float turn = 0;
    for (const Item& item : playing.at(902ms).items(Pass::solid)) {
        const Vec3 at = playing.origin_of(item);
        tilt = std::max(tilt, std::atan2(std::hypot(at.x, at.y), at.z));
        turn = std::max(turn, std::atan2(std::abs(at.y), std::abs(at.x)));
    }
    EXPECT_NEAR(tilt, 0.48, 0.021);
    EXPECT_NEAR(turn, 0.24, 0.011);
}

TEST(ModelEmitters, EmitOnlyWhileVisibleAndChildrenFireEvents) {
    Playing playing{
        launcher("static EmissionRate 10, " + track("Visibility", "DontInterp, 0: 1, 350: 0")),
        with_kid(event("SNDxCRY", "50"))};
    EXPECT_EQ(playing.at(900ms).stage.sounds().size(), 3);
}

TEST(ModelEmitters, ChildLoopsALoopingSequenceForAllItsLife) {
    Playing playing{launcher(one_launch + "static LifeSpan 0.75,"),
                    with_kid(R"(Sequences 1 { Anim "Stand" { Interval { 0, 200 }, } })" +
                             event("SNDxCRY", "100"))};
    EXPECT_EQ(playing.at(990ms).stage.sounds().size(), 4);
}

TEST(ModelEmitters, ImagesAreSpritesThatFaceTheCamera) {
    Playing playing{
        launcher(one_launch + R"(EmitterUsesTGA, Path "red.tga", static InitVelocity 40,)"),
        {.files = {{"red.png", png(1, {red})}}}};
    EXPECT_TRUE(near(playing.at(600ms).sprites().at(0).center, {0, 0, 20}));
    EXPECT_EQ(playing.stage.census().children, 0);
    EXPECT_TRUE(near(pixel(playing.picture(), 32, 12), red));
}

TEST(CarriedModels, FollowTheirNodeAndRestartWhenTheyReappear) {
    Playing playing{carrier("DontInterp, 0: 1, 300: 0, 600: 1"),
                    with_kid(quad(0) + event("SNDxCRY", "100"))};
    EXPECT_TRUE(near(playing.origin_of(playing.at(200ms).items(Pass::solid).at(0)), {0, 20, 0}));
    EXPECT_THAT(playing.at(400ms).items(Pass::solid), testing::IsEmpty());
    EXPECT_THAT(playing.at(1200ms).fired(), testing::ElementsAre(700));
    EXPECT_THAT(playing.play("Death").at(3s).fired(), testing::ElementsAre(1700, 2700));
    playing.stage.remove(playing.id);
    EXPECT_EQ(playing.stage.census().carried, 0);
}

TEST(CarriedModels, ShareTheNestingLimit) {
    Playing playing{R"(Attachment "a" { Path "model.mdl", } Attachment "b" { Path "model.mdl", })"};
    EXPECT_EQ(playing.at(0ms).stage.census().carried, 2 + 4 + 8 + 16);
    EXPECT_THAT(playing.warnings(), testing::ElementsAre("nesting-limit"));
}

TEST(CarriedModels, OneDroppedDuringAPauseStillFreesItsPlace) {
    Playing playing{carrier("DontInterp, 0: 1, 2000: 0"),
                    with_kid(emitter(burst(1)), {.carried = 1})};
    playing.at(100ms).stage.set_speed(playing.id, 0);
    playing.play("Death").at(200ms).stage.set_speed(playing.id, 1);
    EXPECT_EQ(playing.at(5s).play("Stand").at(5100ms).stage.census().carried, 1);
    EXPECT_THAT(playing.warnings(), testing::IsEmpty());
}

} // namespace
} // namespace diorama::test
