#include "output/file_set.hpp"

#include "diorama/files.hpp"
#include "support/check.hpp"
#include "support/scratch.hpp"
#include "support/system.hpp"
#include "vfs/file_system.hpp"

#ifndef _WIN32
#include <sys/resource.h>
#endif

namespace diorama::output {
namespace {

TEST(WriteFile, MakesFoldersAndReplacesWhatWasThere) {
    const test::Scratch scratch;
    test::must(write_file({scratch / "a/b/c"}, core::as_bytes("a longer one")));
    test::must(write_file({scratch / "a/b/c"}, core::as_bytes("new")));
    EXPECT_EQ(core::as_text(scratch.read("a/b/c")), "new");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator{scratch / "a/b"}, {}), 1);
}

TEST(WriteFile, FailureBlamesTheMachineAndLeavesNothing) {
    const test::Scratch scratch;
    const auto path = scratch / "a/b" / std::string(300, 'x');
    const Diagnostic error = test::failure(write_file({path}, core::as_bytes("text")));
    EXPECT_EQ(error.blame, Blame::machine);
    EXPECT_EQ(error.file, core::text_of(path));
    if (!test::on_windows()) { // Wine reports a missing file.
        EXPECT_THAT(error.message, testing::HasSubstr("too long"));
    }
    EXPECT_TRUE(std::filesystem::is_empty(scratch.path()));
}

TEST(WriteFile, RefusesANameOnlyWhereTheSystemForbidsIt) {
    const test::Scratch scratch;
    for (const char* name : {"CON", "nul.png", "ab:c.png", "what?.png", "dot.", "aux/a.png"}) {
        const Result<> written = write_file({scratch / name}, core::as_bytes("new"));
        EXPECT_EQ(written ? "" : written.error().code, test::on_windows() ? "output-name" : "")
            << name;
    }
    EXPECT_EQ(std::filesystem::is_empty(scratch.path()), test::on_windows());
}

TEST(WriteFile, DoesNotReplaceAFolder) {
    const test::Scratch scratch;
    scratch.write("folder/a", "old");
    EXPECT_FALSE(write_file({scratch / "folder"}, {}));
    EXPECT_EQ(core::as_text(scratch.read("folder/a")), "old");
}

TEST(WriteFile, WritesThroughALink) {
    DIORAMA_SKIP_ON_WINDOWS(test::needs_links);
    const test::Scratch scratch;
    std::filesystem::create_symlink(scratch.write("folder/target", "old"), scratch / "link");
    test::must(write_file({scratch / "link"}, core::as_bytes("new")));
    EXPECT_EQ(core::as_text(scratch.read("folder/target")), "new");
}

TEST(WriteFile, KeepsTheModeOfWhatItReplaces) {
    DIORAMA_SKIP_ON_WINDOWS("a file has no mode");
    using std::filesystem::perms;
    const test::Scratch scratch;
    const perms mode = perms::owner_all | perms::group_read;
    std::filesystem::permissions(scratch.write("a", "old"), mode);
    test::must(write_file({scratch / "a"}, core::as_bytes("new")));
    EXPECT_EQ(std::filesystem::status(scratch / "a").permissions(), mode);
}

TEST(Gate, RefusesAFileThatWasReadUnderAnyName) {
    const test::Scratch scratch;
    std::filesystem::create_hard_link(scratch.write("data/a", "read"), scratch / "hard");
    std::vector<std::string> names{"data/a", "data/../data/a", "hard"};
    if (test::on_windows()) {
        names.insert(names.end(), {"DATA/A", "data\\a"});
    } else {
        std::filesystem::create_symlink(scratch / "data/a", scratch / "soft");
        std::filesystem::create_directory_symlink(scratch / "data", scratch / "folder");
        names.insert(names.end(), {"soft", "folder/a"});
    }
    scratch.write("data/b", "not read");
    vfs::FileSystem files = Files{}.system();
    const Gate gate{files};
    test::must(files.mount(scratch / "data"));
    const auto early = test::must(PendingFile::create({scratch / "data/a", gate}));
    test::must(vfs::FileSystem{files}.read(*files.find("A")));

    EXPECT_EQ(test::failure(early->commit()).code, "output-is-input");
    for (const std::string& name : names) {
        EXPECT_EQ(test::failure(write_file({scratch / name, gate}, {})).code, "output-is-input");
    }
    EXPECT_EQ(core::as_text(scratch.read("data/a")), "read");
    EXPECT_TRUE(write_file({scratch / "data/b", gate}, {}));
}

class FileSets : public testing::Test {
protected:
    FileSet open() const { return FileSet{{}, test::must(Receipt::open(scratch / "set")), "test"}; }

    Result<> write(std::string_view a, std::string_view b) const {
        FileSet files = open();
        Result<> done = files.add(scratch / "a", core::as_bytes(a), Replaces::own);
        done = done ? files.add(scratch / "sub/b", core::as_bytes(b), Replaces::own) : done;
        return done ? files.commit() : done;
    }

    std::string both() const {
        return std::string{core::as_text(scratch.read("a"))}.append(
            core::as_text(scratch.read("sub/b")));
    }

    test::Scratch scratch;
};

TEST_F(FileSets, ReplaceTheirOwnFilesAndNoOthers) {
    scratch.write("sub/b", "?");
    EXPECT_EQ(test::failure(write("1", "1")).code, "output-taken");
    EXPECT_EQ(both(), "?");
    test::must(write("1", "?"));
    test::must(write("2", "2"));
    EXPECT_EQ(both(), "22");
}

TEST_F(FileSets, KeepAnEditUntilTheyHaveSomethingNewAndThenRefuse) {
    test::must(write("1", "1"));
    scratch.write("sub/b", "!");
    test::must(write("2", "1"));
    EXPECT_EQ(both(), "2!");
    EXPECT_THAT(test::failure(write("3", "3")).message, testing::HasSubstr("edited"));
    EXPECT_EQ(both(), "2!");
}

TEST_F(FileSets, ThatAreCutShortSaySoAndCanBeWrittenAgain) {
    test::must(write("1", "1"));
    {
        FileSet files = open();
        test::must(files.add(scratch / "a", core::as_bytes("2"), Replaces::own));
        test::must(files.add(scratch / "c", core::as_bytes("2"), Replaces::own));
        std::filesystem::create_directory(scratch / "c"); // Its rename fails.
        EXPECT_FALSE(files.commit());
    }
    EXPECT_EQ(open().earlier().unfinished(), "test");
    test::must(write("3", "3"));
    EXPECT_EQ(both(), "33");
    EXPECT_EQ(open().earlier().unfinished(), "");
}

TEST_F(FileSets, NeverReplaceAFileThatOnlyHasTheNameOfAReceipt) {
    for (const char* text : {"my files", "[]", R"({"format": "diorama-files", "version": 2})"}) {
        scratch.write("set.files", text);
        EXPECT_EQ(test::failure(Receipt::open(scratch / "set")).code, "output-taken");
    }
}

TEST_F(FileSets, WithoutAReceiptKnowOfNoEarlierFile) {
    FileSet files{Gate{}};
    test::must(files.add(scratch / "sub/../a", core::as_bytes("1"), Replaces::own));
    test::must(files.commit());
    EXPECT_THAT(files.untouched(), testing::IsEmpty());
}

TEST_F(FileSets, WriteMoreThanCanBeOpenOrElseNone) {
    const auto write_many = [&](const std::filesystem::path& last) {
        FileSet files{Gate{}};
        for (int i = 0; i < 600; ++i) {
            test::must(
                files.add(scratch / "a/b" / std::to_string(i), core::Bytes(i), Replaces::own));
        }
        const Result<> added = files.add(last, {}, Replaces::anything);
        return added ? files.commit() : added;
    };
    EXPECT_EQ(test::failure(write_many(scratch.path())).file, core::text_of(scratch.path()));
    EXPECT_TRUE(std::filesystem::is_empty(scratch.path()));

#ifdef _WIN32
    const Result<> written = write_many(scratch / "last"); // The C library has 512 streams.
#else
    rlimit usual{};
    getrlimit(RLIMIT_NOFILE, &usual);
    const rlimit low{512, usual.rlim_max};
    ASSERT_EQ(setrlimit(RLIMIT_NOFILE, &low), 0);
    const Result<> written = write_many(scratch / "last");
    setrlimit(RLIMIT_NOFILE, &usual);
#endif
    EXPECT_TRUE(written);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator{scratch / "a/b"}, {}), 600);
    EXPECT_EQ(scratch.read("a/b/599").size(), 599);
}

} // namespace
} // namespace diorama::output
