#include "games/idtech/format/map.hpp"

#include "support/check.hpp"

namespace diorama::idtech {
namespace {

using test::must;

Result<Map> map_of(std::string_view text) {
    core::Warnings warnings;
    return read_map({{nullptr, "maps/a.map"}, "a.map", {text.begin(), text.end()}}, warnings);
}

constexpr std::string_view every_primitive = R"(Version 2
{ "classname" "worldspawn" }
{ "classname" "func_group" "origin" "0 0 10" "a" "1"
  "A " "2  "
  { brushDef3 { ( 0 0 1 -16 ) ( ( 1 2 3 ) ( 4 5 -6 ) ) "t/a" 0 0 0
    "editor" "pair"
    ( 0 0 -1 0 ) ( ( 1 0 0 ) ( 0 1 0 ) ) t/b-2 } }
  { brushDef { ( 1 0 16 ) ( 0 0 16 ) ( 0 1 16 ) ( ( 1 0 0 ) ( 0 1 0 ) ) t/c 0 0 0 } }
  { ( 1 0 16 ) ( 0 0 16 ) ( 0 1 16 ) t/d 0 0 0 0.5 0.5 }
  { patchDef3 { "t/e" ( 3 3 4 5 0 0 0 ) (
    ( ( 0 0 0 0 0 ) ( 0 1 0 0 1 ) ( 0 2 0 0 2 ) )
    ( ( 1 0 0 1 0 ) ( 1 1 0 1 1 ) ( 1 2 0 1 2 ) )
    ( ( 2 0 0 2 0 ) ( 2 1 0 2 1 ) ( 2 2 0 2 2 ) ) ) } }
})";

TEST(MapFile, EveryKindOfPrimitiveIsRelativeToItsOrigin) {
    const MapEntity entity = must(map_of(every_primitive)).entities.at(1);
    EXPECT_EQ(entity.args.text("a"), "2");
    EXPECT_EQ(entity.args.find("a")->origin, "maps/a.map:4");
    ASSERT_EQ(entity.brushes.size(), 3);
    EXPECT_EQ(entity.brushes[0].sides[0].plane, glm::vec4(0, 0, 1, -16));
    EXPECT_EQ(entity.brushes[0].sides[0].texture[1], glm::vec3(4, 5, -6));
    EXPECT_EQ(entity.brushes[0].sides.at(1).material, "t/b-2");
    EXPECT_EQ(entity.brushes[1].sides[0].plane, glm::vec4(0, 0, 1, -6));
    EXPECT_EQ(entity.brushes[2].sides[0].texture[0].x, 1.0F / 32);
    const Patch& patch = entity.patches.at(0);
    EXPECT_EQ(patch.subdivisions, (std::array{4, 5}));
    EXPECT_EQ(patch.points.at(5).position, glm::vec3(2, 1, -10));
    EXPECT_EQ(patch.points.at(5).uv, glm::vec2(2, 1));
}

TEST(MapFile, NulThatHidesEntitiesWarns) {
    const std::string text = std::string{"{ }\n"} + '\0' + "{ }";
    core::Warnings warnings;
    EXPECT_EQ(
        must(read_map({{nullptr, "a"}, "a", {text.begin(), text.end()}}, warnings)).entities.size(),
        1);
    EXPECT_EQ(warnings.take().at(0).line, 2);
}

TEST(MapFile, VersionOnePrefixesMaterials) {
    const Map map = must(map_of(every_primitive.substr(every_primitive.find('\n'))));
    EXPECT_EQ(map.version, 1);
    EXPECT_EQ(map.entities[1].patches[0].material, "textures/t/e");
}

TEST(MapFile, CutAnywhereInAnEntityIsAnErrorWithALine) {
    for (std::size_t size = every_primitive.find("func_"); size < every_primitive.size(); ++size) {
        const Diagnostic error = test::failure(map_of(every_primitive.substr(0, size)));
        EXPECT_EQ(error.file, "a.map");
        EXPECT_GE(error.line, 3);
    }
    EXPECT_EQ(test::failure(map_of("{\n\"key\"\n\"value\" }")).line, 2);
    EXPECT_FALSE(map_of("{ { patchDef2 { m ( 999999999 999999999 0 0 0 ) ( ( ) ) } } }"));
}

TEST(MapFile, WorldKeysEditTheMap) {
    Map map = must(
        map_of(std::string{every_primitive} + R"({ "classname" "Light" } { "classname" "x" })"));
    map.entities[0].args = {{"classname", "worldspawn"},
                            {"removeEntities2", "light"},
                            {"moveFuncGroups", "1"},
                            {"forceEntityNames", "1"},
                            {"overrideMaterial", "plain"}};
    apply_world_keys(map);
    ASSERT_EQ(map.entities.size(), 2);
    EXPECT_EQ(map.entities[1].args.text("name"), "x2");
    EXPECT_EQ(map.entities[0].brushes.at(0).sides[0].plane.w, -26);
    EXPECT_EQ(map.entities[0].patches.at(0).points[0].position.z, 0);
    EXPECT_THAT(materials_of(map), testing::ElementsAre("plain"));
}

TEST(MapFile, IsToldFromJsonAndMdl) {
    const auto sniffs = [](std::string_view text) {
        return is_map(core::Bytes{text.begin(), text.end()});
    };
    EXPECT_TRUE(sniffs("\xEF\xBB\xBF// entity 0\r\n{\r\n\"classname\" \"worldspawn\" }"));
    EXPECT_TRUE(sniffs("Version 3 {"));
    EXPECT_FALSE(sniffs(R"({ "asset": {} })"));
    EXPECT_FALSE(sniffs("Version { FormatVersion 800, }"));
}

TEST(MapFile, ABrushOfEndlessSidesIsRefusedWithItsLine) {
    std::string sides;
    for (int i = 0; i < 1024; ++i) {
        sides += "( 0 0 1 -16 ) ( ( 1 0 0 ) ( 0 1 0 ) ) t/a\n";
    }
    const auto with = [](const std::string& inside) {
        return map_of("{ { brushDef3 { " + inside + "} } }");
    };
    EXPECT_EQ(must(with(sides)).entities.at(0).brushes.at(0).sides.size(), 1024);
    EXPECT_EQ(test::failure(with(sides + sides)).line, 1025);
}

TEST(Map, Valve220SideHasAxesThatAreDividedByItsScales) {
    const std::string side = "( 1 0 16 ) ( 0 0 16 ) ( 0 1 16 ) *t/a [ 1 6e-17 -0 8 ] [ 0 -1 0 4 ] ";
    const Map map = must(map_of("{ {\n" + side + "30 0.5 -2\n" + side + "0 0 0 0 0 0\n} }"));
    const std::vector<Brush::Side>& sides = map.entities.at(0).brushes.at(0).sides;
    EXPECT_EQ(sides.at(0).material, "textures/t/a");
    EXPECT_EQ(sides[0].texel_axes.value()[0], glm::vec4(2, 12e-17F, 0, 8));
    EXPECT_EQ(sides[0].texel_axes.value()[1], glm::vec4(0, 0.5F, 0, 4));
    EXPECT_EQ(sides.at(1).texel_axes.value()[1], glm::vec4(0, -1, 0, 4));
    EXPECT_EQ(test::failure(map_of("{ {\n" + side + "0 1 }\n}")).line, 2);
}

} // namespace
} // namespace diorama::idtech
