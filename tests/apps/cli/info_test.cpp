#include "command.hpp"

namespace diorama::test {
namespace {

TEST_F(Command, InfoDescribesAModel) {
    const json info = run("info m.mdl --json").lines().at(0);
    EXPECT_EQ(info["format"], "mdl");
    EXPECT_EQ(info["version"], 800);
    EXPECT_EQ(info["counts"]["triangles"], 4);
    EXPECT_EQ(info["sequences"][1]["start"], 2000);
    EXPECT_EQ(info["events"][0]["keys"], json({2000, 2500}));
    EXPECT_EQ(info["geosets"][0]["material"], 1);
    EXPECT_EQ(info["geosets"][0]["priority"], -2);
    EXPECT_EQ(info["geosets"][0]["layers"][0]["filter_name"], "Additive");
    EXPECT_EQ(info["geosets"][0]["layers"][0]["textures"][0], "Textures\\red.png");
    EXPECT_EQ(info["dependencies"][0]["rule"], "trailing_path");
    EXPECT_EQ(info["diagnostics"][0]["code"], "loose-match");
    EXPECT_EQ(info["diagnostics"][1]["code"], "no-event-tables");
    EXPECT_THAT(run("info m.mdl").out, testing::ContainsRegex("-2 +3 Additive Textures"));
}

TEST_F(Command, InfoSaysWhichLayerGaveAFileAndTheLastDataWins) {
    for (const char* layer : {"base/TEXTURES/Red.png", "patch/textures/RED.PNG"}) {
        scratch.write(layer, text("red.png"));
    }
    const auto layer = [&](const std::string& arguments, const std::string& environment) {
        return run("info --json " + arguments + " m.mdl", environment)
            .lines()
            .at(0)["dependencies"][0]["layer"];
    };
    EXPECT_EQ(layer("--data base --data patch", ""), "patch");
    EXPECT_EQ(layer("", on_windows() ? "DIORAMA_DATA='patch;base'" : "DIORAMA_DATA=patch:base"),
              "base");
    EXPECT_EQ(layer("--data patch", "DIORAMA_DATA=base"), "patch");
}

TEST_F(Command, InfoKnowsAFileByItsContent) {
    scratch.write("texture.mdx", text("red.png"));
    scratch.write("table.txt", "ID;P\r\nC;X1;Y1;K\"Name\"\r\nC;X1;Y2;K\"ROW\"\r\nE\r\n");
    EXPECT_EQ(run("info texture.mdx --json").lines().at(0)["format"], "png");
    EXPECT_EQ(run("info table.txt --json").lines().at(0)["counts"]["rows"], 1);
}

TEST_F(Command, InfoReadsNamesThatAreNotUtf8AsWindows1252) {
    scratch.write("odd.mdl", mdl("Sequences 1 { Anim \"Caf\xE9\" { Interval { 0, 9 }, } }"));
    EXPECT_EQ(run("info odd.mdl --json").lines().at(0)["sequences"][0]["name"], "Café");
}

} // namespace
} // namespace diorama::test
