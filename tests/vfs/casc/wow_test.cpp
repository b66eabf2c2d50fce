#include "vfs/casc/fixture.hpp"

namespace diorama::test {
namespace {

constexpr std::uint32_t english = 0x2;
constexpr std::uint32_t german = 0x20;

TEST_F(Casc, EveryLayoutOfTheRootGivesFilesByNameAndById) {
    for (const RootLayout layout :
         {RootLayout::of_6_0, RootLayout::of_8_2, RootLayout::of_10_1, RootLayout::of_11_1}) {
        files = Files{};
        mount(StorageWriter{}.add_wow({{"World/A.wmo", "a", 100},
                                       {"World/B.m2", "b", 101},
                                       {"", "nameless", 7},
                                       {"", "far", 4'000'000'000}},
                                      "wow", layout));
        EXPECT_THAT((std::vector{text_of("world\\a.WMO"), text_of("id:101"), text_of("ID:7"),
                                 text_of("id:4000000000")}),
                    ElementsAre("a", "b", "nameless", "far"));
        for (const char* path : {"id:8", "id:0", "id:7.vis", "7.blp", "id:", "world/c.m2"}) {
            EXPECT_EQ(text_of(path), "(none)");
        }
        EXPECT_THAT(listed(), ElementsAre("id:7", "id:100", "id:101", "id:4000000000"));
    }
}

TEST_F(Casc, TheVersionOfAFileIsTheInstalledOneThatTheGameWouldLoad) {
    StorageWriter writer;
    writer.locale = "deDE";
    mount(writer.add_wow({{.bytes = "low violence", .id = 1, .content_flags = 0x80},
                          {.bytes = "not to be loaded", .id = 1, .content_flags = 0x100},
                          {.bytes = "last", .id = 1, .content_flags = 0x80000000},
                          {.bytes = "not here", .id = 1, .presence = Presence::not_installed},
                          {.bytes = "usual", .id = 1, .locale_flags = english | german},
                          {.bytes = "yes", .id = 2, .locale_flags = english},
                          {.bytes = "only English", .id = 3, .locale_flags = english},
                          {.bytes = "ja", .id = 2, .locale_flags = german},
                          {.bytes = "seulement", .id = 4, .locale_flags = 0x10}}));
    EXPECT_THAT((std::vector{text_of("id:1"), text_of("id:2"), text_of("id:3"), text_of("id:4")}),
                ElementsAre("usual", "ja", "only English", "(none)"));
    files = Files{};
    must(files.set_locale("enGB"));
    must(files.mount(game));
    EXPECT_EQ(text_of("id:2"), "yes");
}

TEST_F(Casc, AListFileNamesTheNamelessWhetherItIsGivenOrLiesWithTheGame) {
    StorageWriter{}.add_wow({{"a.blp", "hashed", 1}, {"", "two", 2}, {"", "three", 3}}).write(game);
    const std::string list = "2;World/Two.m2\n3;a.blp\n9;absent.m2\n";
    must(files.set_list_file(core::text_of(scratch.write("names.csv", list))));
    for (int round = 0; round < 2; ++round) {
        must(files.mount(game));
        EXPECT_THAT((std::vector{text_of("world/two.m2"), text_of("a.blp"), text_of("id:3"),
                                 text_of("absent.m2")}),
                    ElementsAre("two", "hashed", "three", "(none)"));
        EXPECT_THAT(listed(), ElementsAre("id:1", "World/Two.m2", "id:3"));
        files = Files{};
        scratch.write("game/community-listfile.csv", list);
    }
}

TEST_F(Casc, ProductsOfOneStorageHaveTheirOwnFiles) {
    StorageWriter{}
        .add_wow({{"", "era", 1}}, "wow_classic_era", RootLayout::of_6_0)
        .add_wow({{"", "classic", 1}}, "wow_classic")
        .write(game);
    must(files.mount(game));
    EXPECT_EQ(text_of("id:1"), "era");
    EXPECT_EQ(files.notes().at(0).advice, "for another, pass --product wow_classic");
    scratch.write("game/_classic_/Wow.exe", "");
    must(files.mount(game / "_classic_"));
    EXPECT_EQ(text_of("id:1"), "classic");
}

} // namespace
} // namespace diorama::test
