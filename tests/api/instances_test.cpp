#include "support/playing.hpp"

namespace diorama::test {
namespace {

const std::string hands = R"(Attachment "Hand Right Ref" { } Attachment "Hand Left Ref  " { )" +
                          sliding() + track("Visibility", "DontInterp, 0: 1, 800: 0") + "}";

TEST(Sockets, TakeAnyNumberOfModelsByWords) {
    Playing playing{hands, {.instance = {.transform = placement({7, 0, 0})}}};
    const InstanceId first = must(playing.stage.add("boom.mdl"));
    const InstanceId second =
        must(playing.stage.add("boom.mdl", {.transform = placement({0, 0, 5})}));
    must(playing.stage.attach(first, playing.id, "left hand"));
    must(playing.stage.attach(second, playing.id, "HAND,LEFT"));
    EXPECT_TRUE(near(playing.origin_of(playing.at(300ms).items(Pass::solid).at(0)), {7, 30, 0}));
    EXPECT_TRUE(near(playing.origin_of(playing.items(Pass::solid).at(1)), {7, 30, 5}));
    EXPECT_TRUE(near(column(must(playing.stage.socket(playing.id, "hand left")), 3), {7, 30, 0}));

    playing.stage.detach(second);
    ASSERT_EQ(playing.at(900ms).items(Pass::solid).size(), 1) << "a hidden socket hides its models";
    EXPECT_TRUE(near(playing.origin_of(playing.items(Pass::solid).at(0)), {7, 30, 5}));
    playing.stage.remove(playing.id);
    EXPECT_EQ(playing.stage.model(first), nullptr);
    EXPECT_NE(playing.stage.model(second), nullptr);
}

TEST(Sockets, RefuseCyclesAndUnknownNames) {
    Playing playing{hands};
    const InstanceId other = must(playing.stage.add("model.mdl"));
    must(playing.stage.attach(other, playing.id, "hand"));
    EXPECT_EQ(failure(playing.stage.attach(playing.id, other, "hand")).code, "attachment-cycle");
    EXPECT_EQ(failure(playing.stage.attach(other, other, "hand")).code, "attachment-cycle");
    EXPECT_THAT(failure(playing.stage.attach(other, playing.id, "foot")).advice,
                testing::HasSubstr("Hand Left Ref"));
}

TEST(Sockets, PassOnHidingAndFading) {
    Playing playing{hands};
    must(playing.stage.attach(must(playing.stage.add("boom.mdl")), playing.id, "hand"));
    playing.stage.tint(playing.id, {1, 1, 1, 0.25F});
    EXPECT_EQ(playing.items(Pass::blended).at(0).material.opacity, 0.25F);
    playing.stage.show(playing.id, false);
    EXPECT_THAT(playing.items(Pass::blended), testing::IsEmpty());
}

TEST(Instances, StaleHandleChangesNothing) {
    Playing playing{hands + quad(0)};
    Stage& stage = playing.stage;
    const InstanceId stale = playing.id;
    EXPECT_TRUE(stage.remove(stale));
    const InstanceId fresh = must(stage.add("model.mdl"));
    const std::array answers{stage.remove(stale),
                             stage.move(stale, {}),
                             stage.set_speed(stale, 2),
                             stage.tint(stale, {}),
                             stage.set_team(stale, 1),
                             stage.show(stale, false),
                             stage.clear_effects(stale),
                             stage.detach(stale),
                             stage.model(stale) != nullptr,
                             stage.sequence(stale).has_value(),
                             stage.bounds(stale).has_value(),
                             !stage.pose(stale).empty()};
    EXPECT_THAT(answers, testing::Each(false));
    const std::vector errors{
        failure(stage.play(stale, {})), failure(stage.attach(fresh, stale, "hand")),
        failure(stage.socket(stale, "hand")), failure(stage.camera(stale, "", 1))};
    EXPECT_THAT(codes(errors), testing::Each("no-such-instance"));
    EXPECT_EQ(playing.items(Pass::solid).size(), 1);
}

TEST(Instances, FailedAddLeavesNothing) {
    Playing playing{""};
    EXPECT_EQ(failure(playing.stage.add("gone.mdx")).code, "file-missing");
    EXPECT_EQ(failure(playing.stage.add("white.png")).code, "not-a-model");
    EXPECT_EQ(failure(playing.stage.add("model.mdl", {.play = {.sequence = "Fly"}})).code,
              "no-such-sequence");
    EXPECT_EQ(playing.stage.census().instances, 1);
}

TEST(Instances, BoundsAreMeasuredFromWhatShows) {
    Playing playing{
        R"(Model "m" { MinimumExtent { 900, 900, 900 }, MaximumExtent { 901, 901, 901 }, }
            Bone "b" { )" +
            sliding() + "}" + quad(0, 0, 10, bound_to("0")) + quad(0, 0, 500) +
            "GeosetAnim { GeosetId 1, static Alpha 0, }",
        {.instance = {.transform = placement({1, 0, 0}, 0, 2)}}};
    EXPECT_TRUE(
        near(playing.at(500ms).stage.bounds(playing.id).value(), {{1, 80, -20}, {1, 120, 20}}));
}

TEST(Instances, ClearEffectsRemovesOnlyTheirOwn) {
    Playing playing{event("SPNxBOOM", "0") + event("SPLxMARK", "0") + emitter(burst(5))};
    must(playing.stage.add("model.mdl"));
    playing.at(100ms).stage.clear_effects(playing.id);
    const Census census = playing.stage.census();
    EXPECT_EQ(census.children, 1);
    EXPECT_EQ(census.decals, 1);
    EXPECT_EQ(census.particles, 5);
}

TEST(Instances, GlideEvenlyToWhereTheyAreMoved) {
    Playing playing{R"(Helper "Root" { ObjectId 0, })"};
    ASSERT_TRUE(playing.stage.move(playing.id, placement({100, 0, 0}), 400ms));
    EXPECT_TRUE(near(playing.at(100ms).node(0), {25, 0, 0}));
    EXPECT_TRUE(near(playing.at(900ms).node(0), {100, 0, 0}));
}

TEST(Instances, TellWhatTheirModelOffers) {
    const Playing playing{R"(Attachment "Head Ref" { ObjectId 0, })" +
                          emitter("ObjectId 1, LifeSpan 2, static EmissionRate 1,")};
    const ModelInfo& info = *playing.stage.model(playing.id);
    EXPECT_THAT(info.sockets, testing::ElementsAre("Head Ref"));
    EXPECT_THAT(info.showcase, testing::ElementsAre(0, 1));
    EXPECT_EQ(info.effect_life, 2s);
}

} // namespace
} // namespace diorama::test
