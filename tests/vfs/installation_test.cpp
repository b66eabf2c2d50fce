#include "vfs/fixtures.hpp"

namespace diorama::vfs::fixtures {
namespace {

const Files& reforged_tree() {
    static const Files tree{{"war3.w3mod/units/a.mdx", "classic"},
                            {"war3.w3mod/skin.dds", "classic skin"},
                            {"war3.w3mod/_hd.w3mod/units/a.mdx", "hd"},
                            {"war3.w3mod/_hd.w3mod/skin.dds", "hd skin"},
                            {"war3.w3mod/_hd.w3mod/only.dds", "only hd"},
                            {"war3.w3mod/_locales/enus.w3mod/a.flac", "voice"}};
    return tree;
}

TEST_F(Vfs, WarcraftInstallationMountsInPatchOrderUnderItsLooseFiles) {
    must(files.mount(
        folder("game", {{"war3.MPQ", mpq({{"a", "base"}, {"b", "base"}, {"c", "base"}})},
                        {"War3x.mpq", mpq({{"b", "expansion"}, {"c", "expansion"}})},
                        {"War3Patch.mpq", mpq({{"c", "patch"}, {"d", "patch"}})},
                        {"Stray.mpq", mpq({{"a", "stray"}})},
                        {"d", "loose"}})));
    EXPECT_EQ((std::vector{text_of("a"), text_of("b"), text_of("c"), text_of("d")}),
              (std::vector<std::string>{"base", "expansion", "patch", "loose"}));
    EXPECT_EQ(files.find("c")->layer_name(), scratch.name_of("game/War3Patch.mpq"));
}

TEST_F(Vfs, WowDataMountsInPatchOrder) {
    const std::vector<std::string> order{"patch-A",          "patch-2",  "patch", "enUS/patch-enUS",
                                         "enUS/locale-enUS", "lichking", "common"};
    std::vector<std::string> expected{scratch.name_of("wow")};
    for (const std::string& name : order) {
        expected.push_back(
            core::text_of(scratch.write("wow/Data/" + name + ".MPQ", mpq({{"a", name}}))));
    }
    must(files.mount(scratch / "wow"));
    EXPECT_EQ(files.layer_names(), expected);

    files = diorama::Files{}.system();
    must(files.mount(scratch / "wow/Data"));
    EXPECT_EQ(text_of("a"), "patch-A");
}

TEST_F(Vfs, HdOverlayComesFirstOnlyWhenPreferred) {
    must(files.mount(folder("extracted", reforged_tree())));
    EXPECT_EQ(text_of("Units/A.mdx"), "classic");
    EXPECT_EQ(text_of("only.dds"), "only hd");
    EXPECT_EQ(text_of("a.flac"), "voice");
    files.prefer_hd(true);
    EXPECT_EQ(text_of("Units/A.mdx"), "hd");
}

TEST_F(Vfs, MapOverridesTheGameInEitherArt) {
    must(files.mount(folder("extracted", reforged_tree())));
    must(files.set_map(scratch.write(
        "a.w3x", map({{"skin.dds", "map skin"}, {"_hd.w3mod\\units\\a.mdx", "map hd"}}))));
    EXPECT_EQ(text_of("units/a.mdx"), "classic");
    files.prefer_hd(true);
    EXPECT_EQ(text_of("units/a.mdx"), "map hd");
    EXPECT_EQ(text_of("skin.dds"), "map skin");
}

TEST_F(Vfs, FileInAnHdTreeFindsItsHdTexturesUnaided) {
    const auto path = folder("extracted", reforged_tree()) / "war3.w3mod/_hd.w3mod/units/a.mdx";
    const Location model = must(files.open(core::text_of(path)));
    EXPECT_EQ(text_at(files.find({"skin.dds", {}, &model})), "hd skin");
    EXPECT_EQ(text_at(files.find({"a.flac", {}, &model})), "voice");
}

TEST_F(Vfs, MountNeedsAFolderOrAnArchive) {
    EXPECT_EQ(failure(files.mount(scratch / "absent")).code, "file-missing");
    EXPECT_EQ(failure(files.mount(scratch.write("a.txt", "text"))).code, "archive-unknown");
}

} // namespace
} // namespace diorama::vfs::fixtures
