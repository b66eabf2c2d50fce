#include "vfs/fixtures.hpp"
#include "vfs/patch.hpp"
#include "vfs/patches.hpp"

#include <rapidcheck.h>

namespace diorama::vfs::fixtures {
namespace {

using test::copy_patch;
using test::diff_patch;

Result<core::Bytes> patched(std::string_view before, std::string_view patch) {
    return Patch::read({patch.begin(), patch.end()}, "patch").and_then([&](const Patch& read) {
        return read.apply(core::as_bytes(before), {.file_bytes = 1 << 20});
    });
}

/// Version `number` of a file of several sectors. Versions are alike, so that their patches have
/// runs of zeros: StormLib stores a wrong size for a patch that has none.
std::string version(int number) {
    std::string text;
    for (int line = 0; line < 1'000 + 100 * number; ++line) {
        text += std::to_string(line % 50 == 0 ? number : line) + '\n';
    }
    return text;
}

class Updates : public Vfs {
protected:
    static constexpr std::string_view removed = "(removed)";

    /// StormLib marks what starts as a BSD0 patch as one, and keeps the MD5 of each file.
    void archive(const std::string& name, const Files& members,
                 DWORD flags = MPQ_FILE_COMPRESS) const {
        const std::filesystem::path path = scratch.write("wow/Data/" + name + ".MPQ", "");
        std::filesystem::remove(path);
        HANDLE handle = nullptr;
        ASSERT_TRUE(SFileCreateArchive(
            core::text_of(path).c_str(),
            MPQ_CREATE_ARCHIVE_V2 | MPQ_CREATE_LISTFILE | MPQ_CREATE_ATTRIBUTES, 16, &handle));
        for (const auto& [member, text] : members) {
            HANDLE file = nullptr;
            const DWORD size = text == removed ? 0 : text.size();
            ASSERT_TRUE(SFileCreateFile(handle, member.c_str(), 0, size, 0,
                                        text == removed ? MPQ_FILE_DELETE_MARKER : flags, &file));
            SFileWriteFile(file, text.data(), size, MPQ_COMPRESSION_ZLIB);
            SFileFinishFile(file);
        }
        close_new_archive(handle);
    }

    /// What StormLib makes of a file through a chain of archives.
    std::string judged(const std::vector<std::string>& chain, const char* prefix,
                       const char* path) const {
        const auto file_of = [&](const std::string& name) {
            return scratch.name_of("wow/Data/" + name + ".MPQ");
        };
        HANDLE base = nullptr;
        EXPECT_TRUE(SFileOpenArchive(file_of(chain[0]).c_str(), 0, MPQ_OPEN_READ_ONLY, &base));
        for (const std::string& name : std::span{chain}.subspan(1)) {
            EXPECT_TRUE(SFileOpenPatchArchive(base, file_of(name).c_str(), prefix, 0));
        }
        HANDLE file = nullptr;
        std::string text(1 << 16, '\0');
        DWORD size = 0;
        if (SFileOpenFileEx(base, path, SFILE_OPEN_FROM_MPQ, &file)) {
            SFileReadFile(file, text.data(), text.size(), &size, nullptr);
            SFileCloseFile(file);
        }
        SFileCloseArchive(base);
        return text.substr(0, size);
    }
};

TEST(Patch, TurnsAnyFileIntoAnyOther) {
    EXPECT_TRUE(rc::check([](const std::string& before, const std::string& after) {
        for (const std::string& patch : {
                 diff_patch(before, after),
                 copy_patch(before, after),
             }) {
            RC_ASSERT(core::as_text(must(patched(before, patch))) == after);
        }
    }));
}

TEST(Patch, NoCutOrChangedByteGivesAnotherFile) {
    const std::string before = "the first version of a file";
    const std::string after = "the second version, which is somewhat longer than the first was";
    for (const std::string& patch : {diff_patch(before, after), copy_patch(before, after)}) {
        for (std::size_t at = 0; at < patch.size(); ++at) {
            std::string changed = patch;
            changed[at] ^= 0x41;
            for (const std::string& damaged : {changed, patch.substr(0, at)}) {
                const Result<core::Bytes> result = patched(before, damaged);
                EXPECT_TRUE(!result || core::as_text(*result) == after) << at;
            }
        }
    }
}

TEST_F(Updates, PatchesApplyInTheOrderOfTheirBuildsAsInStormLib) {
    archive("art", {{"chain", version(1)}, {"skip", version(1)}, {"anew", version(1)}});
    archive("wow-update-base-9000", {{"chain", diff_patch(version(1), version(2))},
                                     {"skip", diff_patch(version(1), version(2))},
                                     {"anew", version(5)}});
    archive("wow-update-base-14000",
            {{"chain", diff_patch(version(2), version(3))},
             {"skip", diff_patch(version(1), version(4))},
             {"anew", diff_patch(version(5), version(6))}},
            MPQ_FILE_COMPRESS | MPQ_FILE_SINGLE_UNIT);
    must(files.mount(scratch / "wow"));
    for (const auto& [path, number] : {std::pair{"chain", 3}, {"skip", 4}, {"anew", 6}}) {
        EXPECT_EQ(text_of(path), version(number)) << path;
        EXPECT_EQ(judged({"art", "wow-update-base-9000", "wow-update-base-14000"}, "", path),
                  version(number))
            << path;
    }
}

TEST_F(Updates, TheFirstUpdatesServeEachLanguageFromItsOwnFolder) {
    archive("art", {{"a", version(1)}, {"gone", "old"}, {"back", "old"}});
    archive("enUS/locale-enUS", {{"text", version(2)}});
    archive("deDE/locale-deDE", {{"text", version(3)}});
    archive("wow-update-13164", {{"base\\a", diff_patch(version(1), version(4))},
                                 {"base\\gone", std::string{removed}},
                                 {"base\\back", std::string{removed}},
                                 {"enUS\\text", diff_patch(version(2), version(5))},
                                 {"deDE\\text", diff_patch(version(3), version(6))}});
    archive("deDE/wow-update-deDE-13914", {{"text", diff_patch(version(6), version(7))}});
    archive("wow-update-base-13914", {{"back", "new"}});
    must(files.mount(scratch / "wow"));
    EXPECT_EQ(text_of("a"), version(4));
    EXPECT_EQ(judged({"art", "wow-update-13164"}, "base", "a"), version(4));
    EXPECT_EQ(text_of("text"), version(5));
    EXPECT_EQ(judged({"enUS/locale-enUS", "wow-update-13164"}, "enUS", "text"), version(5));
    EXPECT_EQ(text_of("gone"), "(none)");
    EXPECT_EQ(text_of("back"), "new");
    EXPECT_EQ(files.notes().at(0).message, "its language enUS is read");

    files = diorama::Files{}.system();
    files.set_edition({.locale = "deDE"});
    must(files.mount(scratch / "wow"));
    EXPECT_EQ(text_of("text"), version(7));
    EXPECT_TRUE(files.notes().empty());
}

TEST_F(Updates, ACopyPatchNeedsNoEarlierFileAndAnyOtherNeedsItsOwn) {
    // StormLib writes no COPY patch, so one takes the place of another of its size.
    const std::string copy = copy_patch("lost", version(1));
    std::string stand_in = diff_patch(version(1), version(1));
    stand_in.resize(copy.size());
    archive("art", {{"changed", "by a mod"}});
    archive("wow-update-base-1",
            {{"copied", stand_in}, {"changed", diff_patch(version(1), version(2))}}, 0);
    std::string update{core::as_text(scratch.read("wow/Data/wow-update-base-1.MPQ"))};
    scratch.write("wow/Data/wow-update-base-1.MPQ",
                  update.replace(update.find(stand_in), copy.size(), copy));
    archive("wow-update-base-2", {{"copied", diff_patch(version(1), version(2))}});
    must(files.mount(scratch / "wow"));
    EXPECT_EQ(text_of("copied"), version(2));
    EXPECT_EQ(failure(files.read(*files.find("changed"))).code, "patch-without-base");
}

} // namespace
} // namespace diorama::vfs::fixtures
