// What --viewer publishes. apps/web/tests has the pages play it.
#include "batch.hpp"

namespace diorama::test {
namespace {

namespace fs = std::filesystem;
using testing::IsEmpty;
using testing::Not;
using testing::UnorderedElementsAre;

class Published : public Batch {
protected:
    Published() {
        scratch.write("npm/package/diorama-viewer.js", "the script");
        scratch.write("npm/package/diorama-player.wasm", "the module");
        scratch.write("npm/package/private.js", "no part of it");
    }

    /// The contents of the gallery's files that have this extension.
    std::vector<std::string> published(const char* extension = ".bin") const {
        std::vector<std::string> files;
        for (const auto& file : fs::recursive_directory_iterator{scratch / "out/gallery_files"}) {
            if (file.path().extension() == extension) {
                files.push_back(text(file.path().string()));
            }
        }
        return files;
    }

    static std::string carrier(const std::string& path) {
        return mdl(fmt::format(R"(Attachment "a" {{ Path "{}", }})", path));
    }

    const std::string viewer = " --viewer --viewer-files npm";
};

TEST_F(Published, AreTheModelsAndAllThatTheyNeedEachOnce) {
    scratch.write("in/ann/a.mdl", carrier("Spells\\\\child.mdl"));
    scratch.write("in/ann/unused.png", png(1, {{0, 255, 0, 255}}));
    scratch.write("in/bob.zip", vfs::fixtures::zip({{"b.mdl", upload()}, {"skin.png", red_skin}}));
    scratch.write("in/cy/c.mdl", upload() + ' ');
    scratch.write("in/cy/skin.png", red_skin);
    scratch.write("game/Spells/child.mdl", upload("glow.png"));
    scratch.write("game/glow.png", blue_skin);
    scratch.write("game/other.png", png(1, {{9, 9, 9, 255}}));
    batch("in -o out --data game" + viewer);
    EXPECT_THAT(published(), UnorderedElementsAre(text("in/ann/a.mdl"), upload("glow.png"),
                                                  blue_skin, upload(), upload() + ' ', red_skin));
    EXPECT_THAT(published(".wasm"), UnorderedElementsAre("the module"));
    EXPECT_THAT(published(".js"), Not(testing::Contains("no part of it")));
    EXPECT_THAT(text("out/" + manifest().at(0).value("page", "")), HasSubstr("<diorama-viewer"));
}

TEST_F(Published, AreNoFileOfAnotherUploadNorOneThatIsOnlyNamed) {
    const std::string secret = "password = swordfish\n";
    scratch.write("in/ann/private.png", red_skin);
    scratch.write("game/settings.ini", secret);
    scratch.write("in/bob/mesh.obj", "mtllib settings.ini\nv 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n");
    const std::vector<std::string> models{
        upload("../ann/private.png"), upload("settings.ini"), carrier("settings.ini"),
        carrier("mesh.obj"), mdl(R"(ParticleEmitterPopcorn "a" { Path "settings.ini", })")};
    for (std::size_t i = 0; i < models.size(); ++i) {
        scratch.write(fmt::format("in/bob/{}.mdl", i), models[i]);
    }
    batch("in -o out --data game" + viewer);
    EXPECT_THAT(published(), testing::UnorderedElementsAreArray(models));
}

TEST_F(Published, GoWithTheirUploadOrTheOptionEvenWithoutAJournal) {
    write_uploads({"a.mdl"});
    scratch.write("in/b/b.mdl", upload() + ' ');
    scratch.write("in/b/skin.png", blue_skin);
    batch("in -o out" + viewer);
    fs::remove_all(scratch / "in/b");
    scratch.write("npm/package/diorama-viewer.js", "a newer script");
    EXPECT_EQ(batch("in -o out" + viewer), tally(0, 1, 0));
    expect_as_fresh("in" + viewer);

    fs::remove_all(scratch / "out/.journal");
    batch("in -o out");
    EXPECT_THAT(published(), IsEmpty());
    expect_as_fresh("in");
}

TEST_F(Published, ComeBackWhenLostAndAreKeptWhenEdited) {
    write_uploads({"a.mdl"});
    batch("in -o out" + viewer);
    ASSERT_EQ(shell("rm out/gallery_files/*.bin").status, 0);
    EXPECT_EQ(batch("in -o out" + viewer), tally(1, 0, 0));
    expect_as_fresh("in" + viewer);

    ASSERT_EQ(shell("for file in out/gallery_files/*.bin; do echo mine >$file; done").status, 0);
    EXPECT_EQ(batch("in -o out" + viewer, 1), tally(0, 0, 1));
    EXPECT_THAT(published(), UnorderedElementsAre("mine\n", "mine\n"));
}

TEST_F(Published, ByShardsEqualThoseOfOneRun) {
    write_uploads({"a.mdl", "b.mdl"});
    scratch.write("in/c/c.mdl", upload() + ' ');
    scratch.write("in/c/skin.png", blue_skin);
    for (const char* shard : {"2/3", "1/3", "3/3"}) {
        batch(fmt::format("in -o out --shard {}{}", shard, viewer));
    }
    expect_as_fresh("in" + viewer);
}

TEST_F(Published, AmongTheInputsAreNotTakenForUploads) {
    write_uploads({"a.mdl"});
    batch("in -o in" + viewer);
    EXPECT_EQ(batch("in -o in" + viewer), tally(0, 1, 0));
}

TEST_F(Published, NothingIsWithoutThePlayer) {
    write_uploads({"a.mdl"});
    const Outcome outcome = run("batch in -o out --viewer --viewer-files in");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("scripts/package web"));
    EXPECT_FALSE(exists("out"));
}

TEST_F(Published, PlayerIsFoundWhereItIsInstalledWithTheCommand) {
    DIORAMA_SKIP_ON_WINDOWS(needs_sh);
    write_uploads({"a.mdl"});
    ASSERT_EQ(shell(fmt::format("mkdir -p usr/bin && cp '{}' usr/bin", program)).status, 0);
    const std::string line = "usr/bin/diorama batch in -o out --size 8 --viewer";
    EXPECT_EQ(shell(line).status, 4);
    for (const std::string folder : {"usr/bin/viewer", "usr/share/diorama/viewer"}) {
        scratch.write(folder + "/diorama-viewer.js", folder);
        EXPECT_EQ(shell(line).status, 0);
        EXPECT_THAT(published(".js"), testing::Contains(folder));
    }
}

} // namespace
} // namespace diorama::test
