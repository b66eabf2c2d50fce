#include "batch.hpp"

#include <set>

namespace diorama::test {
namespace {

using testing::ElementsAre;
using testing::Not;

TEST_F(Batch, EachOutputEqualsWhatRenderGives) {
    scratch.write("in/m.mdl", text("m.mdl"));
    scratch.write("in/red.png", text("red.png"));
    scratch.write("in/pack.zip",
                  vfs::fixtures::zip({{"u.mdl", upload()}, {"skin.png", blue_skin}}));
    for (const std::string format : {"png", "webp"}) {
        EXPECT_EQ(batch("in -o out --threads 1 --fps 4 --format " + format), tally(2, 0, 0));
        run("render in/m.mdl --size 32 --fps 4 -o m." + format);
        run("render in/pack.zip --size 32 --fps 4 -o u." + format);
        EXPECT_TRUE(exists("m." + format) && text("m." + format) == text("out/m.mdl." + format));
        EXPECT_TRUE(exists("u." + format) &&
                    text("u." + format) == text("out/pack.zip/u.mdl." + format));
    }
}

TEST_F(Batch, ArchivesAndIsolatedFoldersNeverBorrowEachOthersSkin) {
    scratch.write("in/a/u.mdl", upload());
    scratch.write("in/b/u.mdl", upload());
    scratch.write("in/b/skin.png", red_skin);
    scratch.write("in/c.w3x", vfs::fixtures::map({{"u.mdl", upload()}, {"skin.png", blue_skin}}));
    scratch.write("in/d.zip", vfs::fixtures::zip({{"u.mdl", upload()}}));
    EXPECT_EQ(batch("in -o out --isolate"), tally(4, 0, 0));
    EXPECT_EQ(middle("out/b/u.mdl.png"), (Rgba{255, 0, 0, 255}));
    EXPECT_EQ(middle("out/c.w3x/u.mdl.png"), (Rgba{0, 0, 255, 255}));
    const Rgba grey = middle("out/a/u.mdl.png");
    EXPECT_EQ(grey[0], grey[2]);
    EXPECT_EQ(middle("out/d.zip/u.mdl.png"), grey);
}

TEST_F(Batch, UnnamedMembersAndNamesThatWouldCollideEachGetAnOutput) {
    DIORAMA_SKIP_ON_WINDOWS(needs_any_name);
    write_uploads({"U.mdl", "u.mdl", "u?.mdl", "u_.mdl"});
    scratch.write("in/z.mpq", vfs::fixtures::mpq({{"secret.mdl", upload()}}, false));
    EXPECT_EQ(batch("in -o out"), tally(5, 0, 0));
    std::set<std::string> outputs;
    for (const std::string& name : column("name")) {
        EXPECT_TRUE(exists("out/" + name + ".png")) << name;
        outputs.insert(core::lower_case(name));
    }
    EXPECT_EQ(outputs.size(), 5);
}

TEST_F(Batch, EachSequenceGetsAnOutputAndAListNamesInputs) {
    scratch.write("list.txt", "\"m.mdl\"\r\n");
    EXPECT_EQ(batch("--list list.txt -o out --each-sequence"), tally(1, 0, 0));
    EXPECT_EQ(json::parse(text("out/manifest.jsonl"))["outputs"],
              json({"m.mdl/00 Stand.png", "m.mdl/01 Death.png"}));
}

TEST_F(Batch, EveryListIsReadAndAnEmptyNameIsNoList) {
    write_uploads({"a.mdl", "b.mdl"});
    scratch.write("one.txt", "in/a.mdl\n");
    scratch.write("two.txt", "in/b.mdl\n");
    EXPECT_EQ(batch("--list one.txt --list '' --list two.txt -o out"), tally(2, 0, 0));
}

TEST_F(Batch, BrokenFileFailsAloneAndSaysWhy) {
    write_uploads({"a.mdl", "c.mdl"});
    scratch.write("in/b.mdx", "not a model");
    EXPECT_EQ(batch("in -o out", 1), tally(2, 0, 1));
    EXPECT_THAT(column("status"), ElementsAre("ok", "failed", "ok"));
    EXPECT_THAT(run("batch in -o out").err, HasSubstr("b.mdx"));
    EXPECT_THAT(run("batch absent -o out").err, Not(HasSubstr("--data")));
}

TEST_F(Batch, KilledWorkerFailsOneFileAndIsReplaced) {
    DIORAMA_SKIP_ON_WINDOWS(needs_sh);
    write_uploads({"a.mdl", "odd/b.mdl", "z.mdl"});
    EXPECT_EQ(batch("in -o out --format gif --fps 2 --threads 1", 1,
                    with_ffmpeg_that("kill -KILL $PPID")),
              tally(2, 0, 1));
    EXPECT_THAT(column("status"), ElementsAre("ok", "crashed", "ok"));
    EXPECT_THAT(shell("find out").out, Not(HasSubstr(".diorama-")));
}

TEST_F(Batch, WorkerThatHangsOrSwellsIsStopped) {
    DIORAMA_SKIP_ON_WINDOWS(needs_sh);
    write_uploads({"odd/b.mdl"});
    const std::string hang = with_ffmpeg_that("sleep 600");
    EXPECT_EQ(batch("in -o out --format gif --timeout 0.5", 1, hang), tally(0, 0, 1));
    EXPECT_THAT(column("status"), ElementsAre("timeout"));
    EXPECT_EQ(batch("in -o out --format gif --memory 1", 1, hang), tally(0, 0, 1));
    EXPECT_THAT(column("status"), ElementsAre("memory"));
}

TEST_F(Batch, KilledRunGoesOnWhereItStopped) {
    DIORAMA_SKIP_ON_WINDOWS(needs_sh);
    write_uploads({"a.mdl", "odd/b.mdl", "z.mdl"});
    const std::string arguments = "in -o out --format gif --fps 2 --threads 1";
    run("batch --size 32 " + arguments,
        with_ffmpeg_that("kill -KILL $(cut -d' ' -f4 /proc/$PPID/stat)"));
    EXPECT_FALSE(exists("out/manifest.jsonl"));
    scratch.write("out/.diorama-1-0.tmp", "as it is left where no file can be nameless");
    EXPECT_EQ(batch(arguments), tally(2, 1, 0));
    EXPECT_THAT(column("status"), ElementsAre("ok", "ok", "ok"));
    EXPECT_THAT(shell("find out").out, Not(HasSubstr(".diorama-")));
}

TEST_F(Batch, RerunRedoesOnlyWhatIsMissingOrChanged) {
    scratch.write("in/a/u.mdl", upload());
    scratch.write("in/b/u.mdl", upload());
    const auto again = [this] { return batch("in -o out"); };
    EXPECT_EQ(again(), tally(2, 0, 0));
    EXPECT_EQ(again(), tally(0, 2, 0));
    std::filesystem::remove(scratch / "out/a/u.mdl.png");
    EXPECT_EQ(again(), tally(1, 1, 0));

    scratch.write("in/a/skin.png", red_skin);
    scratch.write("in/b/skin.png", red_skin);
    EXPECT_EQ(again(), tally(2, 0, 0)) << "a texture turned up";
    scratch.write("in/b/skin.png", blue_skin + ' ');
    EXPECT_EQ(again(), tally(1, 1, 0)) << "a texture changed";
    EXPECT_EQ(middle("out/b/u.mdl.png"), (Rgba{0, 0, 255, 255}));
    EXPECT_EQ(batch("in -o out --team 2"), tally(2, 0, 0)) << "an option changed";
}

TEST_F(Batch, ShardsUnderGnuParallelTogetherEqualOneRun) {
    write_uploads({"a.mdl", "b.mdl", "c/d.mdl", "e.mdl"});
    EXPECT_EQ(batch("in -o whole"), tally(4, 0, 0));
    EXPECT_EQ(batch("in -o third --shard 1/3"), tally(1, 0, 0));
    const Outcome sharded = shell(fmt::format(
        "seq 3 | HOME=$PWD parallel '{}' batch in -o out --size 32 --threads 1 --shard {{}}/3",
        program));
    EXPECT_EQ(sharded.status, 0) << sharded.err;
    const Outcome compared = shell("diff -r -x .journal whole out");
    EXPECT_EQ(compared.status, 0) << compared.out;
    EXPECT_EQ(run("batch in -o out --shard 4/3").status, 2);
}

TEST_F(Batch, GalleryInChromiumShowsEveryPictureAndNamesAsPlainText) {
    write_uploads({"plain.mdl"});
    scratch.write("in/a.zip", vfs::fixtures::zip({{"<b onclick=x> 50% #1 & 'é'.mdl", upload()}}));
    scratch.write("in/broken.mdx", "<i>");
    batch("in -o out", 1);
    scratch.write("out/probe.html", text("out/index.html") + R"(<script>
        for (const image of document.images) image.loading = "eager";
        onload = () => {
          const widths = [...document.images].map(image => image.naturalWidth);
          const tags = document.querySelectorAll("b, i").length;
          const search = document.querySelector("input");
          search.value = "50% #1";
          search.dispatchEvent(new Event("input", {bubbles: true}));
          document.title = [widths, tags, document.querySelectorAll(".card").length].join("|");
        };</script>)");
    const Outcome page =
        shell("chromium --headless --disable-gpu --no-first-run --disable-background-networking "
              "--disable-component-update --disable-sync --disable-quic --user-data-dir=profile "
              "$([ $(id -u) = 0 ] && echo --no-sandbox) --dump-dom \"file://$PWD/out/probe.html\"");
    EXPECT_THAT(page.out, HasSubstr("<title>32,32,1|0|1</title>")) << page.err;
}

TEST_F(Command, BatchWorkersKeepTheDescriptorsThatAnOptionNames) {
    DIORAMA_SKIP_ON_WINDOWS("there is no /dev/stdin");
    scratch.write("ids.csv", "7;red.png\n");
    const Outcome made = run("batch m.mdl -o out --size 16 --listfile /dev/stdin <ids.csv");
    EXPECT_EQ(made.status, 0) << made.err;
    EXPECT_TRUE(exists("out/m.mdl.png"));
}

} // namespace
} // namespace diorama::test
