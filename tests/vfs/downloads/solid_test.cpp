#include "core/random.hpp"
#include "support/solid_archives.hpp"
#include "vfs/fixtures.hpp"

namespace diorama::vfs::fixtures {
namespace {

/// Counts what is read of it.
class CountedSource final : public ByteSource {
public:
    explicit CountedSource(const std::string& text)
        : inner_{bytes_in_memory({text.begin(), text.end()})} {}

    std::uint64_t size() const override { return inner_->size(); }
    Result<> read_at(std::uint64_t offset, std::span<std::uint8_t> into) const override {
        count += into.size();
        return inner_->read_at(offset, into);
    }

    mutable std::size_t count = 0;

private:
    std::shared_ptr<const ByteSource> inner_;
};

Files noise_files(int count) {
    core::Random random{1};
    Files files;
    for (int i = 0; i < count; ++i) {
        std::string& text = files[std::to_string(100 + i)];
        text.resize(10'000);
        std::ranges::generate(text, [&] { return static_cast<char>(random.signed_unit() * 127); });
    }
    return files;
}

TEST_F(Vfs, RarAnd7zYieldTheirModelAndWhatItNeeds) {
    const Files contents{{"A/empty", ""}, {"A/Skin.blp", "skin"}, {"A/z.mdx", "model"}};
    for (const auto pack : {test::rar, test::seven_zip}) {
        files = diorama::Files{}.system();
        EXPECT_EQ(text_at(must(open(pack(contents)))), "model");
        EXPECT_EQ(text_of("a\\skin.blp"), "skin");
        EXPECT_EQ(text_of("a/empty"), "");
    }
}

TEST_F(Vfs, NamesIn7zAreUnicodeWhateverTheLocale) {
    EXPECT_EQ(must(open(test::seven_zip({{"模型/Кожа.mdx", "model"}}))).path, "模型/Кожа.mdx");
    files = diorama::Files{}.system();
    EXPECT_EQ(must(open(test::seven_zip({{"Épée.mdx", "model"}}))).path, "Épée.mdx");
}

TEST_F(Vfs, NamesInAnOldRarAreInTheCodePage) {
    files.set_code_page(must(core::CodePage::named("gbk")));
    EXPECT_EQ(must(open(test::rar({{"\xCC\xF9\xCD\xBC.mdx", "model"}}))).path, "贴图.mdx");
    files = diorama::Files{}.system();
    files.set_code_page(must(core::CodePage::named("shift_jis")));
    EXPECT_EQ(must(open(test::rar({{"a\\\x95\x5C.mdx", "model"}}))).path, "a/表.mdx");
}

TEST_F(Vfs, SolidArchiveIsReadBackwardsInAFewPasses) {
    const Files contents = noise_files(60);
    const auto source = std::make_shared<CountedSource>(test::seven_zip(contents));
    diorama::Files host;
    must(host.mount_archive("a.7z", source));
    files = host.system();
    for (auto file = contents.rbegin(); file != contents.rend(); ++file) {
        EXPECT_TRUE(text_of(file->first) == file->second) << file->first;
    }
    EXPECT_LT(source->count, 4 * source->size());
}

TEST_F(Vfs, SolidArchiveLargerThanWhatIsKeptGivesEveryMember) {
    const Files contents = noise_files(20);
    files = diorama::Files{{.file_bytes = 35'000}}.system();
    must(files.mount(scratch.write("a.7z", test::seven_zip(contents))));
    for (int i = 0; i < 40; ++i) {
        const std::string name = std::to_string(100 + i * 7 % 20);
        EXPECT_TRUE(text_of(name) == contents.at(name)) << name;
    }
}

TEST_F(Vfs, SolidArchiveThatUnpacksToTooMuchIsRefused) {
    files = diorama::Files{{.file_bytes = 10'000}}.system();
    EXPECT_THAT(failure(open(test::seven_zip(noise_files(17)))).message, HasSubstr("16 times"));
}

TEST_F(Vfs, DamagedMemberOfA7zCostsOnlyItself) {
    std::string archive = test::seven_zip_by("copy", {{"a", "first"}, {"b", "second"}});
    archive[archive.find("first")] = 'F';
    must(files.mount(scratch.write("a.7z", archive)));
    EXPECT_EQ(failure(files.read(files.find("a").value())).code, "archive-damaged");
    EXPECT_EQ(text_of("b"), "second");
}

TEST_F(Vfs, RarThatIsLockedOrOneVolumeIsRefusedAsThat) {
    using namespace std::string_literals;
    // Each block is a checksum, a size, a type and flags.
    const std::string start = "Rar!\x1A\x07\x01\0"s;
    const std::string whole = start + "crc.\3\1\0\0"s;
    const std::string locked_member = "crc.\5\2\1\2\1\1";
    EXPECT_THAT(failure(open(whole + locked_member)).message, HasSubstr("password"));
    EXPECT_THAT(failure(open(start + "crc.\2\4\0"s)).message, HasSubstr("password"));
    EXPECT_THAT(failure(open(start + "crc.\3\1\0\1"s)).message, HasSubstr("volume"));
    EXPECT_THAT(failure(open("Rar!\x1A\x07\0..s\1\0"s)).message, HasSubstr("volume"));
}

TEST_F(Vfs, CutOff7zIsDamaged) {
    EXPECT_EQ(failure(open(test::seven_zip({{"a.mdx", "a"}}).substr(0, 40))).code,
              "archive-damaged");
}

} // namespace
} // namespace diorama::vfs::fixtures
