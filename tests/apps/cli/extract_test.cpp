#include "command.hpp"
#include "vfs/casc/storage_writer.hpp"
#include "vfs/fixtures.hpp"

namespace diorama::test {
namespace {

using vfs::fixtures::mpq;
using vfs::fixtures::zip;

class Extract : public Command {
protected:
    /// Every file under a folder, by its path there.
    FileMap tree(const std::string& folder = "out") const {
        FileMap files;
        for (const auto& entry : std::filesystem::recursive_directory_iterator{scratch / folder}) {
            if (entry.is_regular_file() && !entry.is_symlink()) {
                files[entry.path().lexically_relative(scratch / folder)] =
                    text(entry.path().string());
            }
        }
        return files;
    }
};

TEST_F(Extract, WritesEveryMemberAndLeavesThemAloneTheSecondTime) {
    const FileMap members{{"Units/Imp.mdx", "imp"}, {"empty", ""}, {"война.txt", "text"}};
    scratch.write("a.zip", zip(members));
    EXPECT_EQ(run("extract a.zip -o out").out, "out: 3 files written\n");
    EXPECT_EQ(tree(), members);
    const json again = json::parse(run("extract a.zip -o out --json").out);
    EXPECT_EQ(again["files"][0], (json{{"member", "Units/Imp.mdx"},
                                       {"size", 3},
                                       {"status", "unchanged"},
                                       {"output", "out/Units/Imp.mdx"}}));
}

TEST_F(Extract, ListsAndTakesWhatAPatternMatches) {
    scratch.write("a.zip", zip({{"game/Units/Imp.mdx", "imp"},
                                {"game/Units/Imp.blp", "skin"},
                                {"game/SubUnits/я.mdx", "other"}}));
    for (const auto& [pattern, count] :
         {std::pair{"*.MDX", 2}, {"units", 2}, {"Units\\*.blp", 1}, {"?.mdx", 1}, {"game/", 3}}) {
        const Outcome outcome = run(fmt::format("extract a.zip --list --only '{}'", pattern));
        EXPECT_EQ(std::ranges::count(outcome.out, '\n'), count) << pattern;
    }
    EXPECT_EQ(run("extract a.zip --list --only imp.blp").out, "         4  game/Units/Imp.blp\n");
    EXPECT_EQ(run("extract a.zip --only imp -o out").status, 3);
    EXPECT_EQ(run("extract a.zip").status, 2);
    EXPECT_EQ(run("extract a.zip --only '*.blp' -o out").status, 0);
    EXPECT_EQ(tree(), (FileMap{{"game/Units/Imp.blp", "skin"}}));
}

TEST_F(Extract, OneMemberGoesToOneFileEvenFromAnArchiveWithin) {
    const std::string map = vfs::fixtures::map({{"Units\\Imp.mdx", "imp"}});
    scratch.write("a.zip", zip({{"Maps/One.w3x", map}}));
    EXPECT_EQ(run("extract a.zip --member maps/one.w3x/units/imp.mdx -o imp").status, 0);
    EXPECT_EQ(text("imp"), "imp");
    EXPECT_EQ(run("extract a.zip --member maps/one.w3x -o out/").status, 0);
    EXPECT_EQ(tree(), (FileMap{{"One.w3x", map}}));
    EXPECT_EQ(run("extract a.zip --member absent -o b").status, 3);
    EXPECT_FALSE(exists("b"));
}

TEST_F(Extract, NoNameLeadsOutOfTheFolderOrOntoAnother) {
    const std::string outside = (scratch / "absolute").string();
    scratch.write("a.zip", zip({{"../up", "1"},
                                {outside, "2"},
                                {"C:\\drive", "3"},
                                {"C:bare", "4"},
                                {"A.txt", "5"},
                                {"a.TXT", "6"},
                                {"a~2.txt", "7"},
                                {"both", "8"},
                                {"both/in", "9"},
                                {"BOTH/too", "10"},
                                {"nul.txt", "11"},
                                {std::string(300, 'x') + ".mdx", "12"},
                                {"bell\a/.. ", "13"}}));
    const Outcome outcome = run("extract a.zip -o deep/out");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr("member-renamed"));
    EXPECT_EQ(tree("deep"), (FileMap{{"out/up", "1"},
                                     {"out" + outside, "2"},
                                     {"out/drive", "3"},
                                     {"out/C_bare", "4"},
                                     {"out/A.txt", "5"},
                                     {"out/a~2.TXT", "6"},
                                     {"out/a~2~2.txt", "7"},
                                     {"out/both~2", "8"},
                                     {"out/BOTH/in", "9"},
                                     {"out/BOTH/too", "10"},
                                     {"out/_nul.txt", "11"},
                                     {"out/" + std::string(236, 'x') + ".mdx", "12"},
                                     {"out/bell_/.._", "13"}}));
    EXPECT_FALSE(exists("absolute"));
}

TEST_F(Extract, ALinkInTheFolderIsNeverFollowed) {
    DIORAMA_SKIP_ON_WINDOWS(needs_links);
    scratch.write("a.zip",
                  zip({{"folder/a", "new"}, {"file", "new"}, {"dangling", "new"}, {"z", "z"}}));
    scratch.write("elsewhere/file", "mine");
    shell("mkdir out && ln -s ../elsewhere out/folder && ln -s ../elsewhere/file out/file && "
          "ln -s ../elsewhere/b out/dangling");
    EXPECT_EQ(run("extract a.zip -o out --overwrite").status, 2);
    EXPECT_EQ(tree("elsewhere"), (FileMap{{"file", "mine"}}));
    EXPECT_EQ(tree(), (FileMap{{"z", "z"}}));
}

TEST_F(Extract, AUsersFileIsReplacedOnlyWhenAskedAndTheSourceNever) {
    const std::string archive = zip({{"a.zip", "inner"}, {"b", "packed"}, {"c", "c"}});
    scratch.write("out/a.zip", archive);
    scratch.write("out/b", "edited");
    const Outcome outcome = run("extract out/a.zip -o out");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("--overwrite"));
    EXPECT_EQ(tree(), (FileMap{{"a.zip", archive}, {"b", "edited"}, {"c", "c"}}));
    EXPECT_EQ(run("extract out/a.zip -o out --overwrite").status, 2);
    EXPECT_EQ(run("extract out/a.zip --member b -o out/a.zip").status, 2);
    EXPECT_EQ(tree(), (FileMap{{"a.zip", archive}, {"b", "packed"}, {"c", "c"}}));
}

TEST_F(Extract, ABombIsRefusedBeforeAnythingIsWritten) {
    const std::string zeros(500'000, '\0');
    scratch.write("a.zip", zip({{"a", zeros}, {"b", zeros}, {"c", zeros}}));
    const Outcome outcome = run("extract a.zip -o out --limit file_bytes=500000");
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.err, HasSubstr("--limit expansion="));
    EXPECT_FALSE(exists("out"));
    EXPECT_EQ(run("extract a.zip -o out --limit file_bytes=500000 --limit expansion=1000").status,
              0);
}

TEST_F(Extract, AGamesArchivesGiveTheFilesThatWin) {
    scratch.write("game/War3.mpq", mpq({{"a", "base"}, {"b", "base"}}));
    scratch.write("game/War3Patch.mpq", mpq({{"B", "patch"}}, false));
    EXPECT_EQ(run("extract game -o out").status, 0);
    EXPECT_EQ(tree(),
              (FileMap{{"a", "base"}, {"b", "patch"}, {"War3Patch/File00000000.xxx", "patch"}}));
    EXPECT_EQ(run("extract game --member War3Patch/File00000000.xxx -o c").status, 0);
    EXPECT_EQ(text("c"), "patch");
    EXPECT_EQ(run("extract out -o again").status, 3);
}

TEST_F(Extract, AStoragesNamelessFilesGoByNumberAndAnEncryptedOneCostsOnlyItself) {
    StorageWriter{}
        .add_wow({{"", "secret", 1, Packing::encrypted}, {"", "BLP2", 2}, {"", "named", 3}})
        .write(scratch / "game");
    scratch.write("list.csv", "3;World/A.txt\n");
    const Outcome outcome = run("extract game --listfile list.csv -o out");
    EXPECT_EQ(outcome.status, 3);
    EXPECT_EQ(outcome.out, "out: 2 files written, 1 failed\n");
    EXPECT_THAT(outcome.err, HasSubstr("0123456789ABCDEF"));
    EXPECT_EQ(tree(), (FileMap{{"2.blp", "BLP2"}, {"World/A.txt", "named"}}));
    EXPECT_EQ(run("extract game --member id:3 -o three").status, 0);
    EXPECT_EQ(text("three"), "named");
}

} // namespace
} // namespace diorama::test
