#include "games/warcraft/map/format/object_data.hpp"
#include "games/warcraft/map/format/script.hpp"
#include "games/warcraft/map/relief.hpp"
#include "support/check.hpp"
#include "support/w3_maps.hpp"

namespace diorama::test {
namespace {

using namespace w3x;
using core::as_bytes;
using testing::ElementsAre;
using testing::IsEmpty;

std::string terrain_file(int version, const std::string& corner) {
    return fields("W3E!", version, "L", 0, 1, "Ldrt", 0, 2, 2, -64.0F, 8.0F, corner, corner, corner,
                  corner);
}

TEST(MapTerrain, BothVersionsGiveTheSameCorner) {
    for (const std::string& file : {terrain_file(11, "\x65\x23\x65\x69\x55\x30\x14"),
                                    terrain_file(12, "\x65\x23\x65\x69\x45\x01\x30\x14")}) {
        const Corner corner = must(read_terrain(as_bytes(file), "t")).at({1, 1});
        EXPECT_EQ(corner.z(), 473.25F);
        EXPECT_EQ(corner.water, 601.25F);
        EXPECT_EQ(std::tuple(corner.ground, corner.variation, corner.cliff_variation, corner.cliff),
                  std::tuple(5, 16, 1, 1));
        EXPECT_TRUE(corner.is_edge && corner.has_water && corner.is_ramp && !corner.has_blight);
    }
}

TEST(MapTerrain, DamageIsAnErrorWithItsPlace) {
    const std::string whole = terrain_file(11, std::string(7, 0));
    EXPECT_EQ(failure(read_terrain(as_bytes(whole.substr(0, whole.size() - 1)), "t")).offset,
              whole.size() - 1);
    EXPECT_EQ(failure(read_terrain(as_bytes(terrain_file(13, "")), "t")).code, "map-unsupported");
    EXPECT_THAT(
        failure(read_terrain(as_bytes(fields("W3E!", 11, "L", 0, 0, 0, 9999, 2, 0, 0)), "t"))
            .message,
        testing::HasSubstr("9999 x 2"));
}

TEST(MapPlacements, SkinsAreToldByWhereTheFileEnds) {
    const std::string record = fields("LTlt", 3, 1.0F, 2.0F, 3.0F, 0.5F, 1.0F, 1.0F, 1.0F, "WTst",
                                      "\2", ended(""), -1, 1, 1, "ratf", 100, 7);
    for (const bool expects_skins : {false, true}) {
        core::Warnings warnings;
        const Placements read = read_placements(
            as_bytes(fields("W3do", 8, 11, 2, record, record, 0, 1, "YCx1", 0, 4, 5)),
            Placed::doodads, expects_skins, "d", warnings);
        ASSERT_EQ(read.all.size(), 2);
        EXPECT_EQ(read.all[1].skin, "WTst");
        EXPECT_TRUE(read.all[1].is_dead);
        EXPECT_EQ(read.on_terrain.at(0).tile, glm::ivec2(4, 5));
        EXPECT_THAT(warnings.take(), IsEmpty());
    }
}

TEST(MapPlacements, UnitsHaveTheirPlayersAndACutFileKeepsTheWholeOnes) {
    const std::string record =
        fields("hfoo", 0, 1.0F, 2.0F, 3.0F, 0.5F, 1.0F, 1.0F, 1.0F, "\2", 4, "ab", -1, -1, -1, 0, 0,
               0, 1, 0, 0, 0, 1, 0, "ratf", 1, "Adef", 0, 0, 2, 1, "nbrg", 50, 6, -1, 9);
    core::Warnings warnings;
    const Placements read =
        read_placements(as_bytes(fields("W3do", 8, 11, 3, record, record, "hfoo")), Placed::units,
                        false, "u", warnings);
    ASSERT_EQ(read.all.size(), 2);
    EXPECT_EQ(read.all[1].player, 4);
    EXPECT_EQ(read.all[1].color, 6);
    EXPECT_THAT(codes(warnings.take()), ElementsAre("map-file-unreadable"));
}

TEST(MapObjects, Version3HasSetsAndNumbersAreSpelledOut) {
    core::Warnings warnings;
    const std::vector<Object> objects =
        read_objects(as_bytes(fields(3, 1, "LRrk", 0, 1, 0, 2, "ddes", 2, 0, 0, 1.5F, 0, "dvr1", 0,
                                     2, 0, 200, 0, 0)),
                     true, "o", warnings);
    EXPECT_EQ(objects.at(0).id, "LRrk");
    EXPECT_EQ(objects[0].changes.at(0).value, "1.5");
    EXPECT_EQ(std::pair(objects[0].changes.at(1).level, objects[0].changes[1].value),
              std::pair(2, std::string{"200"}));
    EXPECT_THAT(warnings.take(), IsEmpty());
}

TEST(MapInfoFile, FogCountsOnlyWithItsFlag) {
    EXPECT_FALSE(read_map_info(as_bytes(map_info({}))).fog);
    const MapInfo info = read_map_info(as_bytes(map_info({1, 2, 3, 4}, "a.mdx", 0x2000)));
    EXPECT_EQ(info.fog.value().color, glm::vec3(255, 32, 16) / 255.0F);
    EXPECT_EQ(info.loading_screen, "a.mdx");
    EXPECT_EQ(info.players.at(0).start, glm::vec2(128, 0));
    EXPECT_EQ(resolve_string(info.name, "STRING 70\n{\nno\n}\nSTRING 7\n// note\n{\nVale\n}\n"),
              "Vale");
}

TEST(MapScript, UnitsComeFromLiteralCallsThatMainReaches) {
    const Script script = read_script(R"(
        function never takes nothing returns nothing
            call CreateUnit(Player(0), 'hpea', 1, 1, 1)
        endfunction
        function x1 takes nothing returns nothing
            local player p=Player($A)
            set u=CreateUnit(p,1751543663,- 55.2,.5,180.)
            // call CreateUnit(p, 'hkni', 1, 1, 1)
            call CreateUnit(p, 'hrif', x, 1, 1)
            call BlzCreateItemWithSkin('ratf', 3, 4, 'rat6')
        endfunction
        function main takes nothing returns nothing
            call ExecuteFunc("x1")
            call main()
        endfunction)",
                                      Language::jass);
    ASSERT_EQ(script.units.size(), 2);
    EXPECT_EQ(script.units[0].type, "hfoo");
    EXPECT_EQ(script.units[0].player, 10);
    EXPECT_EQ(script.units[0].position, glm::vec3(-55.2F, 0.5F, 0));
    EXPECT_FLOAT_EQ(script.units[0].angle, core::pi);
    EXPECT_EQ(script.units[1].skin, "rat6");
}

TEST(MapScript, LuaHasItsOwnQuotesCommentsAndJoins) {
    const Script script = read_script(R"(--[[ "gone.mdx"
        ]] u = BlzCreateUnitWithSkin(Player(PLAYER_NEUTRAL_PASSIVE), FourCC("ngol"), 1, 2, 270, FourCC("ngol"))
        f('a\\b.mdx', [[c\d.blp]], "fx" .. n))",
                                      Language::lua);
    EXPECT_EQ(script.units.at(0).player, Placement::neutral);
    ASSERT_EQ(script.literals.size(), 5);
    EXPECT_EQ(script.literals[2].text, "a\\b.mdx");
    EXPECT_EQ(script.literals[3].text, "c\\d.blp");
    EXPECT_EQ(script.literals[3].line, 3);
    EXPECT_TRUE(script.literals[4].is_continued);
}

TEST(MapRelief, ARampClimbsOneLevelOverTwoTilesBetweenCliffs) {
    Terrain terrain = flat_terrain();
    for (int i = 0; Corner & corner : terrain.corners) {
        const glm::ivec2 at{i % 9, i / 9};
        corner.level = at.y >= 5 ? 3 : 2;
        corner.is_ramp = at.x >= 3 && at.x <= 5 && at.y >= 3 && at.y <= 5;
        ++i;
    }
    const warcraft::Relief relief{terrain};
    EXPECT_EQ(std::string({relief.letter({3, 3}), relief.letter({3, 4}), relief.letter({3, 5}),
                           relief.letter({2, 5})}),
              "LRHB");
    EXPECT_TRUE(relief.is_cliff({0, 4}));
    EXPECT_TRUE(relief.is_ramp({3, 4}));
    EXPECT_EQ(relief.standing_height({0, 0}), 64);
    EXPECT_EQ(relief.step_height({3, 3}, {0.5F, 0.5F}, false), 32);
    for (const float y : {0.2F, 0.5F, 0.7F}) {
        EXPECT_NEAR(relief.step_height({1, 4}, {1, y}, false),
                    relief.step_height({2, 4}, {0, y}, false), 1e-3);
    }
}

} // namespace
} // namespace diorama::test
