#include "support/system.hpp"
#include "vfs/fixtures.hpp"

#include <rapidcheck.h>
#include <sys/stat.h>

namespace diorama::vfs::fixtures {
namespace {

constexpr std::array<std::string_view, 2> texture_extensions{".blp", ".dds"};

TEST_F(Vfs, PathsAreBlindToCaseAndSlashesInEveryKindOfLayer) {
    for (const auto& path : {folder("data", {{"Units/Imp.mdx", "imp"}}),
                             scratch.write("a.mpq", mpq({{"Units\\Imp.mdx", "imp"}})),
                             scratch.write("a.zip", zip({{"Units/Imp.mdx", "imp"}}))}) {
        files = diorama::Files{}.system();
        must(files.mount(path));
        EXPECT_EQ(text_of(".\\UNITS\\\\x/../imp.MDX"), "imp") << path;
        EXPECT_EQ(files.find("units/imp.mdx")->path, "Units/Imp.mdx");
        EXPECT_EQ(text_of("Units"), "(none)");
    }
}

TEST_F(Vfs, LaterLayersWinAndTheMapIsAboveAll) {
    files.mount(memory("low", {{"a", "low"}, {"b", "low"}}));
    must(files.set_map(scratch.write("one.w3x", map({{"a", "one"}, {"c", "one"}}))));
    files.mount(memory("high", {{"a", "high"}}));
    EXPECT_EQ(text_of("a"), "one");
    EXPECT_EQ(files.find("b")->layer_name(), "low");

    must(files.set_map(folder("two", {{"a", "two"}})));
    EXPECT_FALSE(files.set_map(scratch / "absent.w3x"));
    EXPECT_EQ(text_of("a"), "two");
    EXPECT_EQ(text_of("c"), "(none)");

    must(files.set_map({}));
    EXPECT_EQ(text_of("a"), "high");
    EXPECT_THAT(files.layer_names(), testing::ElementsAre("high", "low"));
}

TEST_F(Vfs, NamesThatDifferOnlyByCasePreferTheExactSpelling) {
    DIORAMA_SKIP_ON_WINDOWS("a folder holds no two such names");
    must(files.mount(folder("data", {{"t/a", "lower"}, {"t/A", "upper"}, {"T/b", "other"}})));
    EXPECT_EQ(text_of("t/a"), "lower");
    EXPECT_EQ(text_of("t/A"), "upper");
    EXPECT_EQ(text_of("t/b"), "other");
}

TEST_F(Vfs, Windows1252PathsAndUtf8NamesFindEachOther) {
    must(files.mount(folder("data", {{"Épée.blp", "disk"}})));
    must(files.mount(scratch.write("a.mpq", mpq({{"\xC9t\xE9.blp", "packed"}}))));
    EXPECT_EQ(text_of("\xC9p\xE9\x65.blp"), "disk");
    EXPECT_EQ(text_of("Été.blp"), "packed");
}

TEST_F(Vfs, CallbackGetsLowerCasePathsWithSlashes) {
    files.mount(callback_layer("host", [](std::string_view path) {
        return path == "units/imp.mdx" ? std::optional{core::Bytes{'!'}} : std::nullopt;
    }));
    EXPECT_EQ(text_of("Units\\Imp.MDX"), "!");
    EXPECT_EQ(text_of("Units\\Orc.MDX"), "(none)");
}

TEST_F(Vfs, RulesApplyFromTheSurestToTheLoosest) {
    files.mount(memory("game", {{"t/a.blp", "exact"}, {"t/b.dds", "extension"}, {"e.blp", "far"}}));
    const auto download = memory("download", {{"m/Imp.mdx", ""},
                                              {"t/a.dds", "no"},
                                              {"m/b.blp", "no"},
                                              {"m/c.blp", "no"},
                                              {"u/c.blp", "longer"},
                                              {"m/d.dds", "beside"}});
    files.mount(download);
    const Location model{download, "m/Imp.mdx"};
    const auto find = [&](std::string_view path) {
        return files.find({path, texture_extensions, &model});
    };
    EXPECT_EQ(text_at(find("t/a.blp")), "exact");
    EXPECT_EQ(text_at(find("t/b.blp")), "extension");
    EXPECT_EQ(text_at(find("t/u/c.blp")), "longer");
    EXPECT_EQ(text_at(find("C:\\Users\\x\\d.tif")), "beside");
    EXPECT_EQ(text_at(find("..\\d.blp")), "beside");
    EXPECT_EQ(text_at(find("t/e.blp")), "(none)");
    EXPECT_EQ(find("t/a.blp")->rule, MatchRule::exact);
    EXPECT_EQ(find("t/b.blp")->rule, MatchRule::other_extension);
    EXPECT_EQ(find("t/u/c.blp")->rule, MatchRule::trailing_path);
}

TEST_F(Vfs, FileAtThePathThatIsNamedIsNoLooseMatchWhereverTheRootIs) {
    const Files pack{{"Pack/Units/Imp/Imp.mdx", ""},
                     {"Pack/Units/Imp/skin.blp", ""},
                     {"Pack/Units/Imp/t/eye.dds", ""}};
    for (const auto& [file, member] :
         {std::pair{folder("tree", pack) / "Pack/Units/Imp/Imp.mdx", ""},
          std::pair{scratch.write("a.zip", zip(pack)), "Pack/Units/Imp/Imp.mdx"}}) {
        files = diorama::Files{}.system();
        const Location model = must(files.open(core::text_of(file), member));
        const auto rule = [&](std::string_view path) {
            return files.find({path, texture_extensions, &model}).value().rule;
        };
        EXPECT_EQ(rule("skin.blp"), MatchRule::exact);
        EXPECT_EQ(rule("t\\eye.blp"), MatchRule::other_extension);
        EXPECT_EQ(rule("units\\imp\\skin.blp"), MatchRule::exact);
        EXPECT_EQ(rule("../Imp/skin.blp"), MatchRule::exact);
        EXPECT_EQ(rule("../skin.blp"), MatchRule::trailing_path);
        EXPECT_EQ(rule("Units/Orc/skin.blp"), MatchRule::trailing_path);
        EXPECT_EQ(rule("mp/skin.blp"), MatchRule::trailing_path);
        EXPECT_EQ(rule("C:/Imp/skin.blp"), MatchRule::trailing_path);
    }
}

TEST_F(Vfs, NoPathOrLinkLeadsOutOfALayer) {
    const auto outside = scratch.write("outside", "outside");
    const auto data = folder("data", {{"in/file", "inside"}});
    if (!test::on_windows()) {
        std::filesystem::create_symlink(outside, data / "link");
        std::filesystem::create_symlink("..", data / "up");
        std::filesystem::create_symlink("in/file", data / "near");
    }
    must(files.mount(data));
    EXPECT_EQ(text_of(test::on_windows() ? "in/file" : "near"), "inside");
    EXPECT_EQ(text_of(core::text_of(outside)), "(none)");

    const Location from = *files.find("in/file");
    const auto piece =
        rc::gen::element<std::string>("../", "..\\", "up/", "in/", "/", "C:\\", "./");
    EXPECT_TRUE(rc::check([&] {
        std::string path;
        for (const auto& part :
             *rc::gen::resize(4, rc::gen::container<std::vector<std::string>>(piece))) {
            path += part;
        }
        RC_ASSERT(!files.find({path + "outside", {}, &from}));
        RC_ASSERT(!files.find({path + "link", {}, &from}));
    }));
}

TEST_F(Vfs, OnlyRegularFilesAreRead) {
#ifdef _WIN32
    const char* const special = "NUL";
#else
    const char* const special = "pipe";
    ASSERT_EQ(mkfifo((scratch / special).c_str(), 0600), 0);
#endif
    must(files.mount(scratch.path()));
    EXPECT_EQ(text_of(special), "(none)");
    EXPECT_EQ(failure(files.open(scratch.name_of(special))).code, "file-unreadable");
    EXPECT_THAT(failure(files.open(core::text_of(scratch.path()))).message, HasSubstr("folder"));
}

TEST_F(Vfs, MountedArchiveCanBeSavedOverAndNeverGivesAMixOfBoth) {
    const auto map = scratch.write("a.mpq", mpq({{"name", "old"}, {"other", "old"}}));
    must(files.mount(map));
    EXPECT_EQ(text_of("name"), "old");
    std::error_code cause;
    std::filesystem::rename(scratch.write("saved", mpq({{"other", "newer"}})), map, cause);
    EXPECT_FALSE(cause);
    const auto other = files.read(*files.find("other"));
    EXPECT_TRUE(other ? other->text() == "old" : other.error().code == "file-unreadable");
}

TEST_F(Vfs, SizeLimitHoldsForFilesButNotForTheArchiveAroundThem) {
    const Files contents{{"big", std::string(101, 'x')}, {"small", std::string(100, 'x')}};
    for (const auto& path : {folder("data", contents), scratch.write("a.mpq", mpq(contents)),
                             scratch.write("a.zip", zip(contents))}) {
        files = diorama::Files{{.file_bytes = 100}}.system();
        must(files.mount(path));
        EXPECT_EQ(failure(files.read(*files.find("big"))).code, "over-limit") << path;
        EXPECT_EQ(text_of("small").size(), 100U);
    }
}

} // namespace
} // namespace diorama::vfs::fixtures
