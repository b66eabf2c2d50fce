#include "command.hpp"
#include "support/dungeon_visit.hpp"

namespace diorama::test {
namespace {

class BakeCommand : public Command {
protected:
    BakeCommand() {
        Dungeon dungeon{row_of_rooms(2)};
        dungeon.add_doodad_set("Set_$DefaultGlobal", {.position = {3, 3, 1}}, {0});
        dungeon.write_to(scratch.path());
    }

    Outcome bake(const std::string& arguments) const {
        return run("bake --quality draft --texel-size 0.5 " + arguments);
    }

    Image inside(const std::string& arguments) const {
        const Outcome outcome =
            run("render --eye 1,3,2 --target 2,3,2 --fov 90 --size 48x48 -o in.png " + arguments);
        EXPECT_EQ(outcome.err, "");
        return picture("in.png");
    }
};

TEST_F(BakeCommand, WritesACopyThatRendersByItselfAndLeavesTheInput) {
    const std::string group = text("dungeon_000.wmo");
    const json report = bake("dungeon.wmo -o lit/keep.wmo --json").lines().at(0);
    EXPECT_EQ(report["outputs"].back(), "lit/keep.wmo");
    EXPECT_EQ(report["lamps"], 2);
    EXPECT_EQ(report["warnings"][0]["code"], "lamps-added");
    EXPECT_EQ(text("dungeon_000.wmo"), group);
    EXPECT_FALSE(exists("dungeon.wmo.lightmap"));

    const json info = run("info lit/keep.wmo --strict --json").lines().at(0);
    EXPECT_EQ(info["has_lightmap"], true);
    EXPECT_EQ(info["has_visibility"], true);
    EXPECT_FALSE(inside("lit/keep.wmo") == inside("lit/keep.wmo --lightmaps off"));
}

TEST_F(BakeCommand, CopiesNothingThatTheDataHas) {
    ASSERT_EQ(bake("dungeon.wmo --data . -o lit/keep.wmo").status, 0);
    EXPECT_FALSE(exists("lit/stone0.tga"));
}

TEST_F(BakeCommand, RefusesToReplaceADifferentFileThatIsInTheWay) {
    scratch.write("lit/stone0.tga", "mine");
    EXPECT_THAT(bake("dungeon.wmo -o lit/keep.wmo").err, HasSubstr("output-taken"));
    EXPECT_FALSE(exists("lit/keep.wmo"));
    EXPECT_EQ(text("lit/stone0.tga"), "mine");
}

TEST_F(BakeCommand, ReplacesTheInputOnlyWhenItIsNamedAndThenChangesNoMore) {
    const std::string group = text("dungeon_000.wmo");
    for (const char* output : {"", "-o dungeon_000.wmo", "-o keep.png"}) {
        EXPECT_EQ(bake(std::string{"dungeon.wmo "} + output).status, 2) << output;
    }
    if (!on_windows()) { // There, this names the input.
        EXPECT_EQ(bake("dungeon.wmo -o dungeon.WMO").status, 2);
    }
    EXPECT_EQ(text("dungeon_000.wmo"), group);

    ASSERT_EQ(bake("dungeon.wmo -o ./dungeon.wmo").status, 0);
    const std::string lightmap = text("dungeon.wmo.lightmap");
    EXPECT_NE(text("dungeon_000.wmo"), group);
    EXPECT_EQ(bake("dungeon.wmo -o dungeon.wmo --threads 1").err, "");
    EXPECT_TRUE(text("dungeon.wmo.lightmap") == lightmap);
}

TEST_F(BakeCommand, ABrokenFileOfLightsStopsItBeforeAnythingIsWritten) {
    scratch.write("dungeon.wmo.lights",
                  R"({"format": "diorama-lights", "version": 1, "light": []})");
    const Outcome outcome = bake("dungeon.wmo -o lit/keep.wmo");
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.err, HasSubstr("dungeon.wmo.lights"));
    EXPECT_FALSE(exists("lit"));
}

TEST_F(BakeCommand, RefusesOptionsThatMakeNoSense) {
    for (const char* option : {"--sun 10", "--sun 0,100", "--quality best", "--bounces -1"}) {
        EXPECT_EQ(run(std::string{"bake dungeon.wmo -o keep.wmo "} + option).status, 2) << option;
    }
}

} // namespace
} // namespace diorama::test
