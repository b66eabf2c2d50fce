// What a host's own classes and code can ask of an Entity and a Level.
#include "games/idtech/game/staged.hpp"

namespace diorama::test {
namespace {

class Diarist : public Entity {
public:
    void think() override { ++thoughts; }
    void on_trigger(Entity* activator) override { note("trigger", activator); }
    void on_timer(std::string_view timer, Entity* activator) override { note(timer, activator); }

    int thoughts = 0;
    std::vector<std::string> notes;

private:
    void note(std::string_view what, const Entity* who) {
        notes.push_back(fmt::format("{} {} {}", what, who ? who->name() : "nobody",
                                    level().time().count() / 1000));
    }
};

class Hosted : public testing::Test {
protected:
    static LevelOptions with_diarist() {
        LevelOptions options;
        options.classes.add<Diarist>("Diarist");
        return options;
    }

    Staged staged{{.entities = map_entity("diarist", "name=a") +
                               map_entity("diarist", "name=b; origin=10 0 0; angle=90"),
                   .defs = def("diarist", "spawnclass=Diarist"),
                   .files = {{"more.script", "float twice(float x) { return 2 * x; }"}}},
                  with_diarist()};
    Diarist& a = *staged.level.find<Diarist>("a");
    Diarist& b = *staged.level.find<Diarist>("b");
};

TEST_F(Hosted, ThinksOnEachTickWhileItIsToldTo) {
    staged.at(160ms);
    a.set_thinking(true);
    staged.at(320ms);
    a.set_thinking(false);
    staged.at(480ms);
    EXPECT_EQ(a.thoughts, 10);
}

TEST_F(Hosted, TimersFallOnTicksAndCanBeReplacedOrCancelled) {
    a.set_timer("egg", 500ms);
    a.set_timer("egg", 40ms, &b);
    a.set_timer("tea", 60ms);
    a.cancel_timer("tea");
    staged.at(1s);
    EXPECT_THAT(a.notes, ElementsAre("egg b 48"));
}

TEST_F(Hosted, TriggersItselfOrItsTargets) {
    a.add_target(b);
    a.trigger_targets(&a);
    a.trigger(nullptr);
    EXPECT_THAT(a.notes, ElementsAre("trigger nobody 0"));
    EXPECT_THAT(b.notes, ElementsAre("trigger a 0"));
}

TEST_F(Hosted, IsRenamedOnlyToAFreeName) {
    EXPECT_FALSE(a.rename("b"));
    EXPECT_TRUE(a.rename("c"));
    EXPECT_EQ(staged.level.find("c"), &a);
    EXPECT_EQ(staged.level.find("a"), nullptr);
}

TEST_F(Hosted, IsPlacedFromItsMasterOrInTheWorld) {
    must(a.bind(b));
    a.set_origin({5, 0, 0});
    EXPECT_TRUE(near(a.world_origin(), {10, 5, 0}));
    b.set_angles({0, 180, 0});
    EXPECT_TRUE(near(a.world_origin(), {5, 0, 0}));
    a.set_world_origin({10, 3, 0});
    EXPECT_TRUE(near(a.origin(), {0, -3, 0}));

    must(a.bind(b, {}, false));
    b.set_angles({0, 0, 0});
    b.glide({20, 0, 0});
    EXPECT_TRUE(near(a.world_origin(), {20, 3, 0}));
}

TEST_F(Hosted, WearsTintsHidesAndDropsAModel) {
    const auto drawn = [&] { return frame_of(staged.stage).views[0].items(Pass::solid); };
    a.set_model("unit.mdl");
    a.set_color({1, 0, 0, 1});
    ASSERT_EQ(drawn().size(), 1U);
    EXPECT_TRUE(near(drawn()[0].material.color, Color{1, 0, 0, 1}));
    a.set_hidden(true);
    EXPECT_THAT(drawn(), IsEmpty());
    a.set_model("");
    EXPECT_EQ(a.instance(), InstanceId::none);
}

TEST_F(Hosted, SoundsOnAChannelUntilItIsStopped) {
    EXPECT_FALSE(a.play_sound("absent.wav"));
    EXPECT_TRUE(a.play_sound("cry.wav", 2));
    a.stop_sound(2);
    staged.at(16ms);
    const std::span<const SoundCue> cues = staged.stage.sounds();
    ASSERT_EQ(cues.size(), 2U);
    EXPECT_NE(cues[0].sound, nullptr);
    EXPECT_EQ(cues[1].sound, nullptr);
    EXPECT_EQ(cues[1].channel, cues[0].channel);
}

TEST_F(Hosted, WarnsUnderItsOwnName) {
    b.warn("too-cold", "it shivers");
    const std::vector<Diagnostic> warnings = staged.stage.take_warnings();
    ASSERT_THAT(codes(warnings), ElementsAre("too-cold"));
    EXPECT_THAT(warnings[0].message, testing::AllOf(HasSubstr("\"b\""), HasSubstr("it shivers")));
}

TEST_F(Hosted, LoadsFurtherScripts) {
    EXPECT_FALSE(staged.level.load_script("absent.script"));
    must(staged.level.load_script("more.script"));
    EXPECT_EQ(staged.run("sys.print(twice(4));").at(16ms).printed, "8");
}

TEST(Host, MakesBrushesSolidOrNot) {
    Staged staged{{.entities = map_entity("func_static", "name=box; model=box",
                                          box_brush({-9, -9, -9}, {9, 9, 9}))}};
    EXPECT_FALSE(staged.stage.line_of_sight({20, 0, 0}, {-20, 0, 0}));
    staged["box"].set_solid(false);
    EXPECT_TRUE(staged.stage.line_of_sight({20, 0, 0}, {-20, 0, 0}));
}

TEST(Host, ChangesTheSkinOfAMesh) {
    Staged staged{{.entities = map_entity("func_static", "name=sign; model=sign.obj"),
                   .defs = "skin painted { * red }",
                   .files = {{"sign.obj", "v 0 0 0\nv 9 0 0\nv 0 9 9\nf 1 2 3\n"},
                             {"red.png", png(1, {red})}}}};
    staged["sign"].set_skin("painted");
    const Frame frame = frame_of(staged.stage);
    const Texture* worn = frame.views[0].items(Pass::solid).at(0).material.base.texture;
    ASSERT_NE(worn, nullptr);
    EXPECT_THAT(worn->name, HasSubstr("red"));
}

} // namespace
} // namespace diorama::test
