#include "vfs/fixtures.hpp"

namespace diorama::vfs::fixtures {
namespace {

struct Stored {
    std::string name;
    std::string text;
    LCID locale = 0;
    DWORD flags = 0;
};

std::string mpq_of(const std::vector<Stored>& members) {
    const test::Scratch scratch;
    HANDLE archive = nullptr;
    EXPECT_TRUE(
        SFileCreateArchive(scratch.name_of("a.mpq").c_str(), MPQ_CREATE_LISTFILE, 16, &archive));
    for (const auto& [name, text, locale, flags] : members) {
        HANDLE file = nullptr;
        EXPECT_TRUE(SFileCreateFile(archive, name.c_str(), 0, text.size(), locale, flags, &file));
        SFileWriteFile(file, text.data(), text.size(), 0);
        SFileFinishFile(file);
    }
    close_new_archive(archive);
    return std::string{core::as_text(scratch.read("a.mpq"))};
}

TEST_F(Vfs, MemberForOneLanguageIsTakenWhereThereIsNoneForAll) {
    constexpr LCID german = 0x407, english = 0x409, chinese = 0x804;
    must(files.mount(scratch.write("a.mpq", mpq_of({{"only", "zh", chinese},
                                                    {"two", "de", german},
                                                    {"two", "en", english},
                                                    {"all", "any"},
                                                    {"all", "en", english}}))));
    EXPECT_EQ(text_of("only"), "zh");
    EXPECT_EQ(text_of("two"), "en");
    EXPECT_EQ(text_of("all"), "any");
}

TEST_F(Vfs, DeleteMarkerIsNoMemberAndHidesOnlyWhatIsBelowIt) {
    const std::string patch = mpq_of({{"Art\\old.blp", "", 0, MPQ_FILE_DELETE_MARKER}});
    const File file{{}, "patch", {patch.begin(), patch.end()}};
    ASSERT_EQ(must(list_archive(file, files)).members.size(), 1U); // Its list of names.

    files.mount(memory("base", {{"Art/old.blp", "old"}, {"Art/kept.blp", "kept"}}));
    must(files.mount(scratch.write("patch.mpq", patch)));
    EXPECT_EQ(text_of("art/old.blp"), "(none)");
    EXPECT_EQ(text_of("art/kept.blp"), "kept");
    files.mount(memory("later", {{"Art/old.blp", "back"}}));
    EXPECT_EQ(text_of("art/old.blp"), "back");
}

TEST_F(Vfs, UnlistedMemberIsFoundByTheVeryBytesOfItsName) {
    const Files contents{{"C:\\art\\a.blp", "drive"},
                         {"..\\a.blp", "climb"},
                         {"art\\\\a.blp", "twice"},
                         {"art\\a.blp", "plain"},
                         {"art/sub\\a.blp", "mixed"}};
    for (const bool listed : {false, true}) {
        files = diorama::Files{}.system();
        must(files.mount(scratch.write("a.mpq", mpq(contents, listed, MPQ_FILE_ENCRYPTED))));
        for (const auto& [name, text] : contents) {
            EXPECT_EQ(text_of(name), text) << name << listed;
        }
    }
}

} // namespace
} // namespace diorama::vfs::fixtures
