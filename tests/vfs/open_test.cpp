#include "support/system.hpp"
#include "vfs/fixtures.hpp"

namespace diorama::vfs::fixtures {
namespace {

TEST_F(Vfs, FileOnDiskKeepsItsTypedNameAndMountsOnlyItsFolder) {
    files.mount(memory("game", {{"skin.blp", "game"}}));
    folder("down", {{"Imp.mdx", "imp"}, {"skin.blp", "own"}, {"War3.mpq", mpq({{"a", "a"}})}});
    const std::string typed = core::text_of(scratch.path()) + "/./down//Imp.mdx";
    const Location model = must(files.open(typed));
    EXPECT_EQ(model.name(), typed);
    EXPECT_EQ(text_at(model), "imp");
    EXPECT_EQ(text_of("skin.blp"), "own");
    EXPECT_EQ(text_of("a"), "(none)");
    must(files.open(typed));
    EXPECT_EQ(files.layer_names().size(), 2U);
}

TEST_F(Vfs, NamedFileMayBeALinkToAnywhere) {
    DIORAMA_SKIP_ON_WINDOWS(test::needs_links);
    const auto link = folder("down", {{"other", ""}}) / "Imp.mdx";
    std::filesystem::create_symlink(scratch.write("elsewhere", "imp"), link);
    EXPECT_EQ(text_at(must(files.open(core::text_of(link)))), "imp");
}

TEST_F(Vfs, MapInMapsMountsTheFolderAbove) {
    const auto base = folder("base", {{"maps/game/a.map", "map"}, {"def/a.def", "def"}});
    EXPECT_EQ(text_at(must(files.open(core::text_of(base / "maps/game/a.map")))), "map");
    EXPECT_EQ(text_of("def/a.def"), "def");
}

TEST_F(Vfs, FileThatIsNotOnDiskIsAGamePath) {
    files.mount(memory("game", {{"Units/Imp.mdx", "imp"}}));
    EXPECT_EQ(must(files.open("units\\imp.mdl")).name(), "game:Units/Imp.mdx");
    const Diagnostic error = failure(files.open("Units/Orc.mdx"));
    EXPECT_EQ(error.code, "file-missing");
    EXPECT_EQ(error.blame, Blame::input);
    EXPECT_EQ(error.file, "Units/Orc.mdx");
}

TEST_F(Vfs, ArchiveYieldsItsOnlyModelThatIsNotAPortrait) {
    const Location model = must(open(zip({{"Imp/Imp.MDX", "imp"},
                                          {"Imp/Imp_Portrait.mdx", "face"},
                                          {"__MACOSX/Imp/._Imp.MDX", "fork"},
                                          {"Imp/skin.blp", "skin"}})));
    EXPECT_EQ(model.name(), scratch.name_of("download") + ":Imp/Imp.MDX");
    EXPECT_EQ(text_at(files.find({"Textures\\skin.blp", {}, &model})), "skin");
    EXPECT_EQ(files.layer_names().size(), 1U);
}

TEST_F(Vfs, SeveralModelsAreListedForTheCallerToChoose) {
    const std::string archive = map({{"b.mdl", "b"}, {"Units\\a.mdx", "a"}});
    const Diagnostic error = failure(open(archive));
    EXPECT_EQ(error.blame, Blame::caller);
    EXPECT_THAT(error.message, HasSubstr("Units/a.mdx, b.mdl"));
    EXPECT_EQ(text_at(must(open(archive, "units/A.mdx"))), "a");
    EXPECT_EQ(failure(open(archive, "c.mdx")).code, "member-missing");
}

TEST_F(Vfs, ArchiveWithoutAModelIsTheInputsFault) {
    const Diagnostic error = failure(open(zip({{"readme.txt", "hello"}})));
    EXPECT_EQ(error.code, "archive-no-model");
    EXPECT_EQ(error.blame, Blame::input);
}

TEST_F(Vfs, MemberOfAPlainFileIsTheCallersFault) {
    EXPECT_EQ(failure(open("MDLX", "a.mdx")).blame, Blame::caller);
}

TEST_F(Vfs, NestedArchivesAreEnteredAndAllMounted) {
    const std::string campaign =
        zip({{"Maps/one.w3x", map({{"Units\\Imp.mdx", "imp"}})}, {"shared.blp", "shared"}});
    for (const char* member : {"", "maps/one.w3x", "Maps\\one.w3x/Units/Imp.mdx"}) {
        files = diorama::Files{}.system();
        const Location model = must(open(campaign, member));
        EXPECT_THAT(model.name(), testing::EndsWith("download:Maps/one.w3x:Units/Imp.mdx"));
        EXPECT_EQ(text_at(model), "imp");
        EXPECT_EQ(text_of("shared.blp"), "shared");
    }
}

TEST_F(Vfs, NestingIsBounded) {
    std::string archive = zip({{"a.mdx", "deep"}});
    for (int depth = 1; depth < 4; ++depth) {
        archive = zip({{"z.zip", archive}});
    }
    EXPECT_EQ(text_at(must(open(archive))), "deep");
    EXPECT_EQ(failure(open(zip({{"z.zip", archive}}), "z.zip/z.zip/z.zip/z.zip/a.mdx")).code,
              "archive-too-deep");
}

TEST_F(Vfs, LocateStopsAtTheArchive) {
    const std::string archive = zip({{"a.mdx", "a"}});
    EXPECT_EQ(text_at(must(files.locate(core::text_of(scratch.write("a.zip", archive))))), archive);
}

} // namespace
} // namespace diorama::vfs::fixtures
