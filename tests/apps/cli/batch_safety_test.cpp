// No upload reaches or stops another, and nothing of the user's is lost.
#include "batch.hpp"
#include "support/maps.hpp"

#include <sys/stat.h>

#include <set>

namespace diorama::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::Not;
using vfs::fixtures::zip;

TEST_F(Batch, NoUploadShowsAnothersPicture) {
    scratch.write("in/alice/u.mdl", upload("private.png"));
    scratch.write("in/alice/private.png", red_skin);
    scratch.write("in/alice.pk4", zip({{"packed.png", red_skin}}));
    const std::map<std::string, std::string> thieves{
        {"bob/by-path.mdl", "alice/private.png"},
        {"bob/by-parent.mdl", "../alice/private.png"},
        {"bob/by-whole-path.mdl", scratch / "in/alice/private.png"},
        {"bob/by-link.mdl", "link.png"},
        {"bob/by-linked-folder.mdl", "linked/private.png"},
        {"loose.mdl", "alice/private.png"},
        {"loose-by-link.mdl", "link.png"},
        {"loose-by-pack.mdl", "packed.png"},
        {"_hd.w3mod/overlay.mdl", "alice/private.png"}};
    for (const auto& [name, skin] : thieves) {
        scratch.write("in/" + name, upload(skin));
    }
    scratch.write("in/zoe.zip", zip({{"u.mdl", upload("alice/private.png")}}));
    if (!on_windows()) { // Wine shows a link as the file that it leads to.
        fs::create_symlink("../alice/private.png", scratch / "in/bob/link.png");
        fs::create_symlink("../alice", scratch / "in/bob/linked");
        fs::create_symlink("alice/private.png", scratch / "in/link.png");
    }

    // The shell gives `in/*` as several paths, of which some are files.
    for (const std::string paths : {"in", "in/*/ in/*.mdl in/*.zip"}) {
        EXPECT_EQ(batch(paths + " -o out --threads 1"), tally(11, 0, 0));
        EXPECT_EQ(middle("out/alice/u.mdl.png"), red);
        EXPECT_NE(middle("out/zoe.zip/u.mdl.png"), red);
        for (const auto& [name, skin] : thieves) {
            EXPECT_NE(middle("out/" + name + ".png"), red) << name << " in " << paths;
        }
        fs::remove_all(scratch / "out");
    }
    batch("in -o out --no-isolate");
    for (const std::string name : {"bob/by-path.mdl", "loose.mdl", "_hd.w3mod/overlay.mdl"}) {
        EXPECT_EQ(middle("out/" + name + ".png"), red) << name;
    }
}

TEST_F(Batch, MapFindsItsGameFolderOnlyWithinItsUpload) {
    const std::string level = map_of("", "", box_brush({0, 0, 0}, {9, 9, 9}, "alice/private"));
    scratch.write("in/alice/private.png", red_skin);
    scratch.write("in/maps/a.map", level);
    scratch.write("in/mod/maps/b.map", level);
    scratch.write("in/mod/alice/private.png", blue_skin);
    batch("in -o out");
    const std::vector<json> entries = Outcome{.out = text("out/manifest.jsonl")}.lines();
    EXPECT_THAT(entries.at(0).dump(), HasSubstr("-missing"));
    EXPECT_THAT(entries.at(1).dump(), Not(HasSubstr("-missing")));
    batch("in -o out --no-isolate");
    EXPECT_THAT(text("out/manifest.jsonl"), Not(HasSubstr("-missing")));
}

TEST_F(Batch, HintForAMissingFileSaysHowToShareOnEveryRun) {
    scratch.write("in/Units/u.mdl", upload("Textures/skin.png"));
    scratch.write("in/Textures/skin.png", red_skin);
    for (int turn = 0; turn < 2; ++turn) {
        EXPECT_THAT(run("batch in -o out --size 32").err, HasSubstr("--no-isolate"));
    }
    EXPECT_THAT(text("out/manifest.jsonl"), HasSubstr("--no-isolate"));
    EXPECT_EQ(run("batch in -o out --size 32 --data in").err, "");
    EXPECT_EQ(middle("out/Units/u.mdl.png"), red);
}

TEST_F(Batch, NoAdviceSaysToMountTheFolderOfAllUploads) {
    scratch.write("in/ann/u.mdl", upload("../Art/skin.png"));
    scratch.write("in/bob/deep/u.mdl", mdl(R"(Attachment "a" { Path "child.mdl", })"));
    scratch.write("in/bob/child.mdl", upload("../Art/other.png"));
    batch("in -o out");
    for (const json& entry : manifest()) {
        for (const std::string& said : {entry.dump(), text("out/" + entry.value("page", ""))}) {
            EXPECT_THAT(said, Not(HasSubstr("so pass --data")));
        }
        EXPECT_THAT(entry.dump(), HasSubstr("the path leads out"));
    }
    EXPECT_THAT(run("render in/ann/u.mdl --size 8 -o u.png").err, HasSubstr("so pass --data in"));
}

TEST_F(Batch, NoNameStopsAnotherUploadOrTakesItsPlace) {
    DIORAMA_SKIP_ON_WINDOWS(needs_any_name);
    const std::string long_name(200, 'x');
    const std::vector<std::string> folders{"index.html",
                                           "Manifest.jsonl",
                                           "Gallery_files",
                                           "u.mdl.png",
                                           long_name + "1",
                                           long_name + "2",
                                           "a?",
                                           "a_",
                                           " a_",
                                           "\xE9",
                                           "é",
                                           "дом",
                                           "сад"};
    for (const std::string& folder : folders) {
        scratch.write("in/" + folder + "/u.mdl", upload());
    }
    scratch.write("in/u.mdl", upload());
    std::string deep;
    for (int i = 0; i < 10; ++i) {
        deep += std::string(100, '\x80') + '/';
    }
    scratch.write("in/z.zip", zip({{deep + "a.mdl", upload()}, {deep + "b.mdl", upload()}}));
    for (const std::string options : {"", " --each-sequence"}) {
        EXPECT_EQ(batch("in -o out" + options), tally(16, 0, 0));
        EXPECT_EQ(batch("in -o out" + options), tally(0, 16, 0));
        std::set<fs::path> places;
        for (const std::string& name : column("name")) {
            places.insert(fs::path{name}.parent_path());
        }
        EXPECT_EQ(places.size(), folders.size() + 2);
        EXPECT_TRUE(places.contains("a_") && places.contains("é") && places.contains("дом"));
    }
}

TEST_F(Batch, BrokenPackStopsNoOtherFileOfASharedFolder) {
    write_uploads({"a/u.mdl"});
    scratch.write("in/broken.pk4", "PK\x03\x04 cut off");
    EXPECT_EQ(batch("in -o out --no-isolate", 1), tally(1, 0, 1));
    EXPECT_EQ(middle("out/a/u.mdl.png"), red);
}

TEST_F(Batch, WorkersReadOneSharedArchiveSideBySide) {
    vfs::fixtures::Files skins;
    for (int i = 0; i < 40; ++i) {
        skins[fmt::format("{}.png", i)] = red_skin + std::string(i * 1000, 'x');
        scratch.write(fmt::format("in/{}.mdl", i), upload(fmt::format("{}.png", i)));
    }
    scratch.write("skins.zip", zip(skins));
    EXPECT_EQ(batch("in -o out --data skins.zip --threads 4 --strict"), tally(40, 0, 0));
}

TEST_F(Batch, SkippedFilesAreCountedAndNamed) {
    DIORAMA_SKIP_ON_WINDOWS(needs_links);
    scratch.write("in/.git/config", "");
    scratch.write("in/a.zip", zip({{"__MACOSX/._a", ""}, {"__MACOSX/._b", ""}}));
    fs::create_symlink("../m.mdl", scratch / "in/link.mdl");
    ASSERT_EQ(mkfifo((scratch / "in/pipe").c_str(), 0600), 0);
    const Outcome outcome = run("batch in -o in --json");
    const json result = json::parse(outcome.out);
    EXPECT_EQ(result["skipped"], 4);
    EXPECT_EQ(result["skipped_files"], json::parse(R"([
        {"file": "in/.git", "reason": "hidden"}, {"file": "in/a.zip:__MACOSX", "reason": "hidden"},
        {"file": "in/link.mdl", "reason": "link"}, {"file": "in/pipe", "reason": "special"}])"));
    EXPECT_THAT(outcome.err, HasSubstr("1 symbolic link was skipped: in/link.mdl"));
    EXPECT_THAT(run("batch in -o in").out, HasSubstr("4 skipped"));
}

TEST_F(Batch, UsersGalleryOrManifestIsNeverReplaced) {
    write_uploads({"u.mdl"});
    for (const std::string name : {"out/index.html", "out/manifest.jsonl"}) {
        fs::remove_all(scratch / "out");
        batch("in -o out");
        for (const std::string& own : {text(name) + "edited\n", std::string{"{\"name\": 1}\n"}}) {
            scratch.write(name, own);
            EXPECT_EQ(run("batch in -o out").status, 2);
            EXPECT_EQ(text(name), own);
        }
    }
}

TEST_F(Batch, UsersPictureIsNeitherReplacedNorDeleted) {
    write_uploads({"a.mdl", "b.mdl", "c.mdl"});
    scratch.write("out/a.mdl.png", blue_skin);
    EXPECT_EQ(batch("in -o out", 1), tally(2, 0, 1));
    scratch.write("out/b.mdl.png", blue_skin);
    EXPECT_EQ(batch("in -o out", 1), tally(0, 1, 2));
    EXPECT_THAT(text("out/manifest.jsonl"), HasSubstr("output-taken"));
    fs::remove(scratch / "in/a.mdl");
    fs::remove(scratch / "in/b.mdl");
    EXPECT_EQ(batch("in -o out"), tally(0, 1, 0));
    EXPECT_EQ(text("out/a.mdl.png"), blue_skin);
    EXPECT_EQ(text("out/b.mdl.png"), blue_skin);
}

TEST_F(Batch, OutputsAmongTheInputsLeaveEveryInputAsItIs) {
    scratch.write("in/crate.mdl", upload("crate.mdl.png"));
    scratch.write("in/crate.mdl.png", red_skin);
    scratch.write("in/pack.zip", zip({{"u.mdl", upload()}}));
    write_uploads({"a.mdl"});
    EXPECT_EQ(batch("in -o in", 1), tally(2, 0, 1));
    EXPECT_EQ(text("in/crate.mdl.png"), red_skin);
    EXPECT_EQ(batch("in -o in", 1), tally(0, 2, 1));

    scratch.write("in/poster.mdl", upload("a.mdl.png"));
    batch("in -o in", 1);
    fs::remove(scratch / "in/a.mdl");
    batch("in -o in", 1);
    EXPECT_TRUE(exists("in/a.mdl.png")) << "it has become a texture";
}

TEST_F(Batch, OtherCommandsOutputsStayUntilTheirInputsGoOrChange) {
    write_uploads({"a.mdl", "b.mdl"});
    batch("in/a.mdl -o out");
    batch("in/b.mdl -o out --format jpg");
    batch("in/b.mdl -o out");
    EXPECT_TRUE(exists("out/a.mdl.png") && exists("out/b.mdl.jpg"));
    EXPECT_THAT(column("name"), ElementsAre("b.mdl"));
    fs::remove(scratch / "in/a.mdl");
    scratch.write("in/skin.png", blue_skin);
    batch("in/b.mdl -o out");
    EXPECT_FALSE(exists("out/a.mdl.png") || exists("out/b.mdl.jpg"));
}

TEST_F(Batch, ListedFilesAreIsolatedAsTheirFolderWouldBe) {
    scratch.write("in/loose.mdl", upload("ann/skin.png"));
    scratch.write("in/ann/deep/a.mdl", upload());
    scratch.write("in/ann/skin.png", red_skin);
    batch("in/loose.mdl in/ann/deep/a.mdl -o out");
    EXPECT_NE(middle("out/loose.mdl.png"), red);
}

TEST_F(Batch, OneCommandDoesNotReplaceThePreviewOfAnothersInput) {
    write_uploads({"ann/a.mdl", "bob/a.mdl"});
    scratch.write("in/ann/skin.png", red_skin);
    batch("in/ann -o out");
    const Outcome second = run("batch in/bob -o out --size 32");
    EXPECT_EQ(second.status, 2);
    EXPECT_THAT(second.err, HasSubstr("output-taken"));
    EXPECT_EQ(middle("out/a.mdl.png"), red);
}

TEST_F(Batch, ACopiedTreeLosesThePreviewOfItsOwnDeletedUpload) {
    write_uploads({"a.mdl", "b.mdl"});
    batch("in -o out");
    ASSERT_EQ(shell("mkdir copy && cp -r in out copy && rm copy/in/a.mdl").status, 0);
    batch("copy/in -o copy/out");
    EXPECT_FALSE(exists("copy/out/a.mdl.png"));
    EXPECT_TRUE(exists("out/a.mdl.png"));
}

TEST_F(Batch, ABrokenArchiveOrBuildingInAFolderFails) {
    scratch.write("in/a.zip", "<html>404</html>");
    scratch.write("in/b.wmo", "");
    EXPECT_EQ(batch("in -o out", 1), tally(0, 0, 2));
    EXPECT_EQ(json::parse(run("check in --json").out)["findings"].size(), 2);
}

} // namespace
} // namespace diorama::test
