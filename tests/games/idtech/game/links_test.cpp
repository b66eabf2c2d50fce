// Targets, binds and attachments, and the models of every game.
#include "staged.hpp"
#include "support/dungeon.hpp"

namespace diorama::test {
namespace {

Vec3 drawn_middle(const Staged& staged, std::string_view name) {
    const Box box = staged.stage.bounds(staged[name].instance()).value();
    return core::plain((core::to_glm(box.minimum) + core::to_glm(box.maximum)) / 2.0F);
}

TEST(Targets, KeepKeyOrderAndDropWhatIsNotThere) {
    Staged staged{
        {.entities =
             map_entity("thing", "name=a; target9=c; target1=nobody; TARGETx=b; target2=a") +
             map_entity("thing", "name=b") + map_entity("thing", "name=c")}};
    EXPECT_THAT(staged["a"].targets(), ElementsAre(&staged["c"], &staged["b"]));
    EXPECT_THAT(staged.warnings(), ElementsAre("self-target"));
}

TEST(Targets, EndlessTriggeringIsStopped) {
    Staged staged{
        {.entities = map_entity("trigger_count", "name=a; repeat=1; target=b; target1=b") +
                     map_entity("trigger_count", "name=b; repeat=1; target=a; target1=a")}};
    staged.run("sys.trigger($a);");
    EXPECT_THAT(staged.warnings(), Contains("trigger-cycle"));
}

TEST(Binding, ChildKeepsItsPlaceThenFollowsAndGoesWithItsMaster) {
    Staged staged{
        {.entities = map_entity("thing", "name=turns; bind=m; origin=15 0 0") +
                     map_entity("thing", "name=level; bind=m; origin=15 0 0; bindOrientated=0") +
                     map_entity("thing", "name=free; bind=nobody") +
                     map_entity("thing", "name=m; origin=10 0 0")}};
    EXPECT_TRUE(near(staged["turns"].world_origin(), {15, 0, 0}));
    staged.run("$m.setOrigin('0 0 7'); $m.setAngles('0 90 0');");
    EXPECT_TRUE(near(staged["turns"].world_origin(), {0, 5, 7}));
    EXPECT_TRUE(near(staged["turns"].origin(), {5, 0, 0}));
    EXPECT_TRUE(near(staged["level"].world_origin(), {5, 0, 7}));
    staged.run("$level.unbind(); $m.remove();");
    EXPECT_THAT(staged.names(), ElementsAre("world", "level", "free"));
    EXPECT_THAT(staged.warnings(), IsEmpty());
}

TEST(Binding, CyclesAndTheWorldAreRefused) {
    const Staged staged{
        {.entities = map_entity("thing", "name=a; bind=b") + map_entity("thing", "name=b")}};
    EXPECT_FALSE(staged["b"].bind(staged["a"]));
    EXPECT_FALSE(staged["a"].bind(staged["a"]));
    EXPECT_FALSE(staged["world"].bind(staged["a"]));
    EXPECT_EQ(staged["a"].master(), &staged["b"]);
}

Sources armed() {
    return {.entities = map_entity("armed", "name=u; origin=0 0 5; angle=90; model_scale=2"),
            .defs =
                def("armed", "spawnclass=idAnimatedEntity; model=unit.mdl; def_attach=sword") +
                def("sword",
                    "spawnclass=idEntity; name=s; model=unit.mdl; joint=hand left; origin=3 0 0")};
}

TEST(Attachments, HangOnAnMdxAttachmentPointInStepWithThePose) {
    Staged staged{armed()};
    EXPECT_TRUE(near(staged["s"].world_origin(), {-40, 3, 5}));
    staged.at(250ms);
    EXPECT_TRUE(near(staged["s"].world_origin(), {-40, 3, 55}));
    EXPECT_TRUE(near(drawn_middle(staged, "s"), {-40, 3, 55}));
    EXPECT_NEAR(staged.stage.bounds(staged["s"].instance())->maximum.z, 65, 0.01)
        << "at its own scale";
}

TEST(Attachments, OutlastANewModelOfTheirMasterAndHideWithIt) {
    Staged staged{armed()};
    staged.at(250ms).run(R"($u.setModel("unit.mdl");)").at(350ms);
    EXPECT_TRUE(near(drawn_middle(staged, "s"), {-40, 3, 25}));
    staged.run("$u.hide();");
    EXPECT_TRUE(staged["s"].hidden());
}

TEST(Attachments, PositionAndTheChildsExtrasPlaceIt) {
    const Staged staged{
        {.entities = map_entity("table", "origin=0 0 10"),
         .defs =
             def("table",
                 "spawnclass=idEntity; def_attach1=cup; pos_attach1=top; def_attach2=-;"
                 "attach_pos_name_x=top; attach_pos_origin_x=1 0 30; attach_pos_angles_x=0 90 0") +
             def("cup", "spawnclass=idEntity; name=c; origin=9 9 9; origin_top=2 0 0; angles_top=0 "
                        "90 0")}};
    EXPECT_TRUE(near(staged["c"].world_origin(), {1, 2, 40}));
    EXPECT_TRUE(near(column(staged["c"].world_transform(), 0), Vec3{-1, 0, 0}));
    EXPECT_EQ(staged["c"].args().text("no_touch"), "1");
    EXPECT_EQ(staged.names().size(), 3);
}

TEST(Attachments, OverridesReachGrandchildrenAndHeadsAndOddOnesWarn) {
    Staged staged{
        {.entities =
             map_entity("guard", "set k on flame=1; set k on head=2; set all=3; set k on hat=4;"
                                 "name=g; add_link=self to g:attached:torch"),
         .defs = def("guard",
                     "spawnclass=idEntity; def_attach=torch; name_attach=torch; def_head=face") +
                 def("torch", "spawnclass=idEntity; name=t; def_attach=flame; name_attach=flame") +
                 def("flame", "spawnclass=idEntity; name=f; k=0") +
                 def("face", "spawnclass=idEntity; name=h")}};
    EXPECT_EQ(staged["f"].args().text("k"), "1");
    EXPECT_EQ(staged["h"].args().text("k"), "2");
    EXPECT_EQ(staged["t"].args().text("k"), "");
    EXPECT_EQ(staged["t"].args().text("all"), "3");
    EXPECT_THAT(staged["g"].targets(), ElementsAre(&staged["t"]));
    EXPECT_THAT(staged.warnings(), ElementsAre("attachment-override", "attachment-override"));
}

TEST(Attachments, DefThatAttachesItselfEnds) {
    Staged staged{{.entities = map_entity("loop", ""),
                   .defs = def("loop", "spawnclass=idEntity; def_attach=loop")}};
    EXPECT_EQ(staged.names().size(), 3);
    EXPECT_THAT(staged.warnings(), ElementsAre("attachment-cycle"));
}

TEST(Attachments, UnknownJointWarnsAndHoldsAtTheOrigin) {
    Sources sources = armed();
    sources.entities = map_entity("armed", "set joint=tail");
    Staged staged{sources};
    EXPECT_THAT(staged.warnings(), Contains("no-such-socket"));
    EXPECT_TRUE(near(staged["s"].world_origin(), {3, 0, 0}));
}

TEST(Models, BuildingStandsInYardsAndIsSolidUnlessToldNotToBe) {
    Carving carving;
    carving.carve(0, {{-4, -4, 1}, {4, 4, 4}});
    for (const auto& [keys, floor] :
         {std::pair{"", 36.0F}, {"model_scale=10", 10.0F}, {"solid=0", -1.0F}}) {
        const Staged staged{
            {.entities = map_entity("func_static", std::string{"model=dungeon.wmo;"} + keys),
             .files = Dungeon{carving}.files()}};
        EXPECT_NEAR(staged.stage.floor_height({1, 1, 39}).value_or(-1), floor, 0.01) << keys;
    }
}

TEST(Models, BrushesOfOneEntityServeAnotherAndMoveWithIt) {
    Staged staged{{.entities = map_entity("func_static", "name=a; model=a",
                                          box_brush({-8, -8, 0}, {8, 8, 4})) +
                               map_entity("func_mover", "name=b; model=a; origin=100 0 0")}};
    staged.run("$b.setOrigin('100 0 20'); $a.hide();");
    EXPECT_NEAR(staged.stage.floor_height({100, 0, 50}).value_or(0), 24, 0.01);
    EXPECT_FALSE(staged.stage.floor_height({0, 0, 50}));
}

} // namespace
} // namespace diorama::test
