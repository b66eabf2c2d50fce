#include "output/file.hpp"

#include "image/image.hpp"
#include "output/media.hpp"
#include "support/check.hpp"
#include "support/scratch.hpp"

#include <sys/resource.h>

#include <cmath>

namespace diorama::output {
namespace {

TEST(WriteFile, MakesFoldersAndReplacesWhatWasThere) {
    const test::Scratch scratch;
    test::must(write_file(scratch / "a/b/c", core::as_bytes("a longer one")));
    test::must(write_file(scratch / "a/b/c", core::as_bytes("new")));
    EXPECT_EQ(core::as_text(scratch.read("a/b/c")), "new");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator{scratch / "a/b"}, {}), 1);
}

TEST(WriteFile, FailureBlamesTheMachineAndLeavesNothing) {
    const test::Scratch scratch;
    const auto path = scratch / "a/b" / std::string(300, 'x');
    const Diagnostic error = test::failure(write_file(path, core::as_bytes("text")));
    EXPECT_EQ(error.blame, Blame::machine);
    EXPECT_EQ(error.file, path);
    EXPECT_THAT(error.message, testing::HasSubstr("too long"));
    EXPECT_TRUE(std::filesystem::is_empty(scratch.path()));
}

TEST(WriteFile, DoesNotReplaceAFolderOrALink) {
    const test::Scratch scratch;
    std::filesystem::create_symlink(scratch.write("folder/target", "old"), scratch / "link");
    EXPECT_FALSE(write_file(scratch / "folder", {}));
    test::must(write_file(scratch / "link", core::as_bytes("new")));
    EXPECT_EQ(core::as_text(scratch.read("folder/target")), "new");
}

TEST(WriteFiles, WritesMoreThanCanBeOpenOrElseNone) {
    const test::Scratch scratch;
    FileSet files;
    for (int i = 0; i < 1100; ++i) {
        files.emplace_back(scratch / "a/b" / std::to_string(i), core::Bytes(i));
    }
    files.emplace_back(scratch.path(), core::Bytes{});
    EXPECT_EQ(test::failure(write_files(files)).file, scratch.path());
    EXPECT_TRUE(std::filesystem::is_empty(scratch.path()));

    files.pop_back();
    rlimit usual{};
    getrlimit(RLIMIT_NOFILE, &usual);
    const rlimit low{1024, usual.rlim_max};
    ASSERT_EQ(setrlimit(RLIMIT_NOFILE, &low), 0);
    const Result<> written = write_files(files);
    setrlimit(RLIMIT_NOFILE, &usual);
    EXPECT_TRUE(written);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator{scratch / "a/b"}, {}), 1100);
    EXPECT_EQ(scratch.read("a/b/1099").size(), 1099);
}

TEST(Media, ExtensionChoosesThePictureFormat) {
    const test::Scratch scratch;
    const Image picture{1, 1, {1, 2, 3, 4}};
    test::must(write_picture(scratch / "a.PNG", picture));
    test::must(write_picture(scratch / "a.jpeg", picture));
    EXPECT_EQ(test::must(image::decode(scratch.read("a.PNG"), "a")), picture);
    EXPECT_EQ(image::sniff(scratch.read("a.jpeg")), image::Kind::jpeg);
    EXPECT_EQ(test::failure(write_picture(scratch / "a.bmp", picture)).blame, Blame::caller);
    EXPECT_EQ(medium_of("a.WebM"), Medium::webm);
}

TEST(Media, SoundIsSixteenBitAndDoesNotWrap) {
    const test::Scratch scratch;
    test::must(write_sound(scratch / "a.wav", {22050, {0.25F, 3, -3, NAN}}));
    const core::Bytes wav = scratch.read("a.wav");
    core::ByteReader reader{wav};
    reader.take(24);
    EXPECT_EQ(reader.read<std::uint32_t>(), 22050U);
    reader.take(16);
    EXPECT_THAT(reader.read_array<std::int16_t>(4), testing::ElementsAre(8192, 32767, -32767, 0));
}

} // namespace
} // namespace diorama::output
