#include "support/system.hpp"
#include "vfs/fixtures.hpp"

#include <rapidcheck.h>

namespace diorama::vfs::fixtures {
namespace {

Result<ArchiveContents> list(const std::string& archive) {
    return list_archive({{}, "archive", {archive.begin(), archive.end()}},
                        diorama::Files{}.system());
}

std::string with_word(std::string archive, std::size_t offset, std::uint32_t value) {
    std::memcpy(&archive[offset], &value, sizeof value);
    return archive;
}

/// A header and two encrypted tables: "(signature)" is in block 0, and block 0 is unused.
std::string lost_signature() {
    core::ByteWriter writer;
    writer.write(core::tag("MPQ\x1A"));
    writer.write_array<std::uint32_t>({32, 64, 0x3'0000, 32, 48, 1, 1});
    writer.write_array<std::uint32_t>({0x5EA91A9D, 0x23457162, 0xAF089921, 0x342B1FEC});
    writer.write_array<std::uint32_t>({0x3D48678B, 0xCA08D381, 0xF835B6B3, 0x6832E9A9});
    return std::string{core::as_text(writer.finish())};
}

TEST(Archive, MpqHeaderMayLieAtAnyMultipleOf512) {
    const std::string archive = mpq({{"Units\\a.mdx", "abc"}});
    EXPECT_FALSE(is_archive(core::as_bytes(std::string(100, 'x') + archive)));
    const ArchiveContents contents = must(list(std::string(200 * 512, 'x') + archive));
    EXPECT_EQ(contents.format, "mpq");
    ASSERT_EQ(contents.members.size(), 2U);
    EXPECT_EQ(contents.members[0].path, "(listfile)");
    EXPECT_EQ(contents.members[1].path, "Units/a.mdx");
    EXPECT_EQ(contents.members[1].size, 3U);
}

TEST(Archive, ListedPathsNeverLeadOut) {
    const ArchiveContents contents = must(list(zip({{"../../a", "a"}, {"/etc/b", "b"}})));
    EXPECT_EQ(contents.format, "zip");
    EXPECT_EQ(contents.members.at(0).path, "a");
    EXPECT_EQ(contents.members.at(1).path, "etc/b");
}

TEST(Archive, ImpossibleTablesAreRefused) {
    constexpr std::size_t version_and_sector_shift = 12;
    constexpr std::size_t hash_count = 24;
    const std::string archive = mpq({{"a", "a"}});
    EXPECT_EQ(must(list(archive)).members.size(), 2U);
    EXPECT_EQ(failure(list(with_word(archive, hash_count, 0x0F00'0000))).code, "archive-damaged");
    EXPECT_THAT(must(list(lost_signature())).members, testing::IsEmpty());
    EXPECT_EQ(failure(list(with_word(archive, version_and_sector_shift, 0xFF'0000))).code,
              "archive-damaged");
}

TEST(Archive, MpqWithOnlyTheLaterTablesIsRefused) {
    constexpr std::size_t hash_count = 24;
    const std::string archive = mpq({{"a", "a"}}, true, MPQ_FILE_COMPRESS, MPQ_FORMAT_VERSION_4);
    EXPECT_EQ(failure(list(with_word(archive, hash_count, 0))).code, "archive-unsupported");
}

TEST(Archive, UnlistedMembersOfACutBlockTableAreNumberedAsStormLibDoes) {
    constexpr std::size_t block_count = 28;
    Files files;
    for (std::size_t size = 1; size < 9; ++size) {
        files["member " + std::to_string(size)] = std::string(size, 'x');
    }
    const std::string cut = with_word(mpq(files, false), block_count, 100);
    const test::Scratch scratch;
    HANDLE archive = nullptr;
    ASSERT_TRUE(SFileOpenArchive(core::text_of(scratch.write("a.mpq", cut)).c_str(), 0,
                                 MPQ_OPEN_READ_ONLY, &archive));
    std::vector<std::size_t> sizes;
    const ArchiveContents contents = must(list(cut));
    for (const Member& member : contents.members) {
        HANDLE file = nullptr;
        ASSERT_TRUE(SFileOpenFileEx(archive, member.path.c_str(), SFILE_OPEN_FROM_MPQ, &file));
        EXPECT_EQ(SFileGetFileSize(file, nullptr), sizes.emplace_back(member.size));
        SFileCloseFile(file);
    }
    SFileCloseArchive(archive);
    EXPECT_EQ(sizes.size(), 8U);
    EXPECT_FALSE(std::ranges::is_sorted(sizes));
}

TEST_F(Vfs, ProtectedMapIsReadByNameAndByContent) {
    const std::string model = "MDLXVERS and the rest";
    const std::string archive = mpq({{"Imp.mdx", model}, {"t\\skin.blp", "BLP1 pixels"}}, false);
    const Member first = must(list(archive)).members.at(0);
    EXPECT_EQ(first.path, "File00000000.mdx");
    EXPECT_FALSE(first.named);
    EXPECT_EQ(text_at(must(open(archive))), model);
    EXPECT_EQ(text_of("T/Skin.blp"), "BLP1 pixels");
}

TEST_F(Vfs, EveryWayOfStoringAnMpqMemberIsRead) {
    std::string model = "MDLX";
    for (int i = 0; i < 2500; ++i) {
        model += std::to_string(i * i);
    }
    constexpr DWORD locked = MPQ_FILE_ENCRYPTED | MPQ_FILE_FIX_KEY;
    for (const DWORD version : {MPQ_FORMAT_VERSION_1, MPQ_FORMAT_VERSION_2, MPQ_FORMAT_VERSION_4}) {
        for (const DWORD flags :
             std::initializer_list<DWORD>{0, locked, MPQ_FILE_IMPLODE, MPQ_FILE_SINGLE_UNIT,
                                          MPQ_FILE_COMPRESS | MPQ_FILE_SECTOR_CRC | locked,
                                          MPQ_FILE_COMPRESS | MPQ_FILE_SINGLE_UNIT | locked}) {
            const std::string archive = mpq({{"u\\a.mdx", model}}, true, flags, version);
            EXPECT_TRUE(text_at(must(open(archive))) == model) << version << ' ' << flags;
        }
    }
    EXPECT_TRUE(text_at(must(open(mpq({{"a", model}}, false, MPQ_FILE_COMPRESS | locked)))) ==
                model);
}

TEST_F(Vfs, DamagedSectorTableIsAnError) {
    constexpr std::size_t first_member = 32;
    const std::string archive = mpq({{"a.mdx", std::string(9000, 'a')}});
    EXPECT_THAT(failure(open(with_word(archive, first_member, 19))).message, HasSubstr("sector 0"));
}

TEST_F(Vfs, ArchiveNameMayHoldAColonOrAStar) {
    DIORAMA_SKIP_ON_WINDOWS("no name on a disk may");
    must(files.mount(scratch.write("map:a*b.w3x", map({{"a", "a"}}))));
    EXPECT_EQ(text_of("a"), "a");
}

TEST_F(Vfs, LargeMembersAreReadWhole) {
    const std::string large = std::string(5 << 20, 'x') + "end";
    EXPECT_TRUE(text_at(must(open(mpq({{"a.mdx", large}})))) == large);
    EXPECT_TRUE(text_at(must(open(zip({{"a.mdx", large}})))) == large);
}

TEST_F(Vfs, ZipMemberThatFailsItsChecksumIsAnError) {
    std::string archive = zip({{"a.mdx", "short"}});
    archive.at(archive.find("short")) = 'S';
    EXPECT_EQ(failure(open(archive)).code, "archive-damaged");
}

TEST_F(Vfs, DamagedArchivesGiveAFileOrAnErrorThatNamesThem) {
    const Files contents{{"a.mdx", std::string(9000, 'a')}, {"b.blp", "b"}};
    const std::array archives{mpq(contents), zip(contents)};
    const auto index = [](std::size_t count) {
        return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, count));
    };
    EXPECT_TRUE(rc::check([&] {
        for (std::string archive : archives) {
            archive[index(archive.size())] = static_cast<char>(index(256));
            archive.resize(index(3) == 0 ? index(archive.size()) : archive.size());
            const auto found = open(archive);
            RC_ASSERT((found ? bool{files.read(*found)}
                             : found.error().file.starts_with(scratch.name_of("download"))));
        }
    }));
}

TEST_F(Vfs, LaterMpqVersionsOpenWhateverTheirExtraFieldsSay) {
    for (const DWORD version : {MPQ_FORMAT_VERSION_2, MPQ_FORMAT_VERSION_3, MPQ_FORMAT_VERSION_4}) {
        std::string archive =
            mpq({{"a.txt", std::string(900, 'a')}}, true, MPQ_FILE_COMPRESS, version);
        EXPECT_EQ(text_at(must(open(archive, "a.txt"))), std::string(900, 'a')) << version;
        archive.replace(32, 8, "\1\2\3\4\5\6\7\1"); // Where the high halves of offsets would be.
        EXPECT_EQ(text_at(must(open(archive, "a.txt"))), std::string(900, 'a')) << version;
    }
}

} // namespace
} // namespace diorama::vfs::fixtures
