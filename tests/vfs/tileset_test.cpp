#include "vfs/fixtures.hpp"

namespace diorama::vfs::fixtures {
namespace {

std::string terrain(char tileset) {
    return std::string{"W3E!\x0B\0\0\0", 8} + tileset + std::string(9'000, '\0');
}

Files classic_game() {
    return {{"War3.mpq", mpq({{"cliff", "Lordaeron"},
                              {"water", "Lordaeron"},
                              {"A.mpq", mpq({{"cliff", "old Ashenvale"}})}})},
            {"War3x.mpq",
             mpq({{"A.mpq",
                   mpq({{"cliff", "Ashenvale"}, {"water", "Ashenvale"}, {"loose", "Ashenvale"}})},
                  {"Z.mpq", mpq({{"cliff", "Ruins"}})},
                  {"N.mpq", "no archive"}})},
            {"War3Patch.mpq", mpq({{"cliff", "patched Lordaeron"}})},
            {"loose", "loose"}};
}

TEST_F(Vfs, AMapsTilesetLiesBetweenItAndTheGameUntilTheMapChanges) {
    must(files.mount(folder("game", classic_game())));
    must(files.set_map(
        scratch.write("a.w3x", map({{"war3map.w3e", terrain('A')}, {"water", "map"}}))));
    EXPECT_EQ((std::vector{text_of("cliff"), text_of("water"), text_of("loose")}),
              (std::vector<std::string>{"Ashenvale", "map", "loose"}));
    must(files.set_map(folder("z", {{"war3map.w3e", terrain('Z')}})));
    EXPECT_EQ(text_of("cliff"), "Ruins");
    EXPECT_EQ(text_of("water"), "Lordaeron");
    must(files.set_map({}));
    EXPECT_EQ(text_of("cliff"), "patched Lordaeron");
}

TEST_F(Vfs, AMapThatIsOpenedForAMemberBringsItsTilesetUnlessOneIsChosen) {
    must(files.mount(folder("game", classic_game())));
    must(open(map({{"war3map.w3e", terrain('Z')}, {"a.mdx", "MDLX"}})));
    EXPECT_EQ(text_of("cliff"), "Ruins");
    files.set_edition({.tileset = 'a'});
    EXPECT_EQ(text_of("cliff"), "Ashenvale");
    files.set_edition({.tileset = 'n'});
    EXPECT_EQ(text_of("cliff"), "patched Lordaeron");
    EXPECT_EQ(files.notes().at(0).code, "archive-unknown");
}

TEST_F(Vfs, AnExtractedGameHasItsTilesetsAsOverlays) {
    must(files.mount(scratch.write("a.w3x", map({{"war3map.w3e", terrain('A')}}))));
    must(files.mount(
        folder("war3.w3mod", {{"cliff", "Lordaeron"}, {"_tilesets/a.w3mod/cliff", "Ashenvale"}})));
    EXPECT_EQ(text_of("cliff"), "Ashenvale");
    for (const char* letter : {"E", "AB", "?"}) {
        EXPECT_EQ(failure(diorama::Files{}.set_tileset(letter)).code, "unknown-tileset");
    }
}

} // namespace
} // namespace diorama::vfs::fixtures
