#include "vfs/fixtures.hpp"

namespace diorama::vfs::fixtures {
namespace {

TEST_F(Vfs, LooseFilesBeatTheLastPackWhichBeatsTheFirst) {
    must(files.mount(folder("base", {{"a.pk4", zip({{"x", "a"}, {"y", "a"}, {"z", "a"}})},
                                     {"B.PK4", zip({{"x", "b"}, {"y", "b"}})},
                                     {"empty.pk4", ""},
                                     {"deep/c.pk4", zip({{"z", "c"}})},
                                     {"x", "loose"}})));
    EXPECT_EQ(text_of("x") + text_of("y") + text_of("z"), "looseba");
}

TEST_F(Vfs, ListingIsByMountThenByNameWithoutWhatIsHidden) {
    must(files.mount(folder("base", {{"def/b", "hidden"},
                                     {"def/c", "c"},
                                     {"def/deep/d", "deep"},
                                     {"a.pk4", zip({{"Def/A", "a"}, {"def/C", "hidden"}})}})));
    files.mount(memory("mod", {{"def/B", "b"}, {"def/_", "_"}, {"other", "other"}}));
    std::string texts;
    for (const std::vector<Location>& mount : files.list("def/")) {
        for (const Location& location : mount) {
            texts += text_at(location);
        }
        texts += ' ';
    }
    EXPECT_EQ(texts, " _b ac ");
}

TEST_F(Vfs, OnlyAMapInMapsBringsThePacksBesideIt) {
    const auto base =
        folder("base", {{"maps/a.map", ""}, {"b.map", ""}, {"a.pk4", zip({{"x", "x"}})}});
    must(files.open(core::text_of(base / "b.map")));
    EXPECT_EQ(text_of("x"), "(none)");
    must(files.open(core::text_of(base / "maps/a.map")));
    EXPECT_EQ(text_of("x"), "x");
}

TEST_F(Vfs, MapIsPickedFromAnArchiveWithTheFolderAboveMapsAsItsRoot) {
    const Location picked = must(open(zip({{"Mod/maps/a.map", "map"},
                                           {"Mod/def/a.def", "def"},
                                           {"Mod/models/a.lwo", ""},
                                           {"Mod/a.pk4", zip({{"x", "x"}})}})));
    EXPECT_EQ(text_of(picked.path) + text_of("def/a.def") + text_of("x"), "mapdefx");
    EXPECT_THAT(picked.name(), testing::EndsWith("download:Mod/maps/a.map"));
    EXPECT_EQ(files.list("def/").at(1).at(0).path, "def/a.def");
}

} // namespace
} // namespace diorama::vfs::fixtures
