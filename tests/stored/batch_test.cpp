// The journal of a batch, with its output folder.
#include "stored/copy.hpp"

namespace diorama::test {
namespace {

/// For each version of the journal.
class StoredBatch : public testing::TestWithParam<int>, protected Copy {
protected:
    // This also makes the journal newer than the outputs, as it was.
    StoredBatch() : Copy{fmt::format("{}/batch", GetParam())} {
        relocate(fmt::format("previews/.journal/{}0-of-1.jsonl", GetParam() > 1 ? "shard-" : ""),
                 "/tmp/site");
    }

    /// One upload is broken, so the status is 1.
    void expect_rerun_to_equal_a_fresh_run(std::string_view picture) {
        for (const char* folder : {"previews", "fresh"}) {
            EXPECT_EQ(shell(fmt::format("diorama batch uploads -o {} --size 32 --json", folder)), 1)
                << err;
            EXPECT_EQ(json::parse(out)["failed"], 1) << err;
        }
        for (const std::string_view file : {picture, {"manifest.jsonl"}, {"index.html"}}) {
            const std::string fresh = read(fmt::format("fresh/{}", file));
            EXPECT_FALSE(fresh.empty()) << file;
            EXPECT_EQ(read(fmt::format("previews/{}", file)), fresh) << file;
        }
    }
};

INSTANTIATE_TEST_SUITE_P(Version, StoredBatch, testing::Values(1, 2));

TEST_P(StoredBatch, RerunTakesItsFolderOver) {
    expect_rerun_to_equal_a_fresh_run("ann/shard.mdl.png");
}

TEST_P(StoredBatch, RerunReplacesTheOutputsThatItsJournalLists) {
    std::filesystem::remove(scratch / "previews/manifest.jsonl"); // So that only the journal tells.
    std::filesystem::remove(scratch / "previews/index.html");
    std::filesystem::remove_all(scratch / "uploads/ann");
    scratch.write("uploads/bob/skin.png", read_bytes(stored("1/building/tiles.png")));
    const std::string before = read("previews/bob/gem.mdl.png");
    expect_rerun_to_equal_a_fresh_run("bob/gem.mdl.png");
    EXPECT_NE(read("previews/bob/gem.mdl.png"), before);
}

} // namespace
} // namespace diorama::test
