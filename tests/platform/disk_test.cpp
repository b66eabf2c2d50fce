#include "platform/disk.hpp"
#include "platform/file.hpp"
#include "support/scratch.hpp"
#include "support/system.hpp"

#include <gmock/gmock.h>

namespace diorama::platform {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> names_in(const fs::path& folder) {
    std::vector<std::string> names;
    for (const FolderEntry& entry : list_folder(folder).entries) {
        names.push_back(entry.name);
    }
    return names;
}

void create_with(const fs::path& path, std::string_view text) {
    File file;
    ASSERT_FALSE(file.create(path));
    ASSERT_FALSE(file.write(core::as_bytes(text)));
}

TEST(Disk, LongPathInAnyScriptIsMadeListedRenamedAndRemoved) {
    const test::Scratch scratch;
    fs::path folder = scratch / "top";
    for (int depth = 0; depth < 30; ++depth) {
        folder /= core::path_of("Модели 日本語 🐉 ü");
    }
    ASSERT_FALSE(make_folders(folder));
    create_with(folder / "a", "abc");
    ASSERT_FALSE(platform::rename(folder / "a", folder / core::path_of("龍.mdx")));
    EXPECT_THAT(names_in(folder), testing::ElementsAre("龍.mdx"));
    EXPECT_EQ(status_of(folder / core::path_of("龍.mdx")).size, 3U);
    EXPECT_TRUE(is_same_file(real_path(folder / "."), folder));
    remove_tree(scratch / "top");
    EXPECT_THAT(names_in(scratch.path()), testing::IsEmpty());
}

TEST(Disk, StatusTellsFilesFoldersAndWhatIsAbsent) {
    const test::Scratch scratch;
    const fs::path file = scratch.write("file", "x");
    EXPECT_EQ(status_of(file).type, fs::file_type::regular);
    EXPECT_EQ(status_of(scratch / "").type, fs::file_type::directory);
    EXPECT_EQ(status_of(scratch / "absent").failure, std::errc::no_such_file_or_directory);
    for (const fs::path& path : {scratch / "absent/deeper", file / "deeper", scratch / "a*?", {}}) {
        EXPECT_EQ(status_of(path).type, fs::file_type::not_found) << path;
        EXPECT_EQ(own_type_of(path), fs::file_type::not_found) << path;
        EXPECT_EQ(real_path(path), fs::path{}) << path;
        EXPECT_TRUE(list_folder(path).failure) << path;
    }
    EXPECT_TRUE(make_folders(file / "deeper"));
}

TEST(Disk, RealPathSoFarKeepsWhatDoesNotExistYet) {
    const test::Scratch scratch;
    EXPECT_EQ(real_path_so_far(scratch / "./new/../other/a.png"),
              real_path(scratch.path()) / "other" / "a.png");
}

TEST(Disk, TreeIsRemovedWithoutWhatItsLinksLeadTo) {
    DIORAMA_SKIP_ON_WINDOWS(test::needs_links);
    const test::Scratch scratch;
    const fs::path kept = scratch.write("kept/file", "x");
    scratch.write("tree/file", "x");
    fs::create_directory_symlink(scratch / "kept", scratch / "tree/link");
    remove_tree(scratch / "tree");
    EXPECT_FALSE(platform::exists(scratch / "tree"));
    EXPECT_TRUE(is_file(kept));
}

TEST(Disk, StampChangesWhenAFileOfTheSameSizeTakesThePlace) {
    const test::Scratch scratch;
    create_with(scratch / "model", "one");
    create_with(scratch / "saved", "two");
    const std::string stamp = change_stamp(scratch / "model");
    EXPECT_EQ(change_stamp(scratch / "model"), stamp);
    ASSERT_FALSE(platform::rename(scratch / "saved", scratch / "model"));
    EXPECT_NE(change_stamp(scratch / "model"), stamp);
    EXPECT_EQ(core::as_text(scratch.read("model")), "two");
}

TEST(Disk, NamelessFileLeavesNothingUnlessItIsNamed) {
    const test::Scratch scratch;
    create_with(scratch / "taken", "theirs");
    File dropped;
    File kept;
    if (dropped.create_nameless(scratch.path()) || kept.create_nameless(scratch.path())) {
        GTEST_SKIP() << "this disk has no nameless files";
    }
    dropped.take_mode_of(scratch / "taken");
    EXPECT_EQ(dropped.give_name(scratch / "taken"), std::errc::file_exists);
    ASSERT_FALSE(kept.write(core::as_bytes("ours")));
    ASSERT_FALSE(kept.give_name(scratch / "named"));
    dropped.abandon();
    ASSERT_FALSE(kept.close());
    EXPECT_THAT(names_in(scratch.path()), testing::UnorderedElementsAre("taken", "named"));
    EXPECT_EQ(core::as_text(scratch.read("named")), "ours");
}

TEST(Disk, LockedFileCanStillBeReadAndWriteGoesToTheEnd) {
    const test::Scratch scratch;
    File journal;
    ASSERT_FALSE(journal.open_to_append(scratch.write("journal", "one\n")));
    journal.lock();
    ASSERT_FALSE(journal.write(core::as_bytes("two\n")));
    EXPECT_EQ(core::as_text(scratch.read("journal")), "one\ntwo\n");
}

} // namespace
} // namespace diorama::platform
