#include "support/system.hpp"
#include "vfs/fixtures.hpp"
#include "vfs/search.hpp"

namespace diorama::vfs::fixtures {
namespace {

struct Name {
    const char* code_page;
    std::string bytes;
    std::string text;
};

// The Japanese one holds the byte of a backslash, and the last is also valid UTF-8.
const std::vector<Name> foreign_names{{"gbk", "\xCC\xF9\xCD\xBC", "贴图"},
                                      {"cp949", "\x8C\x63\xBA\xCE", "똠부"},
                                      {"shift_jis", "\x95\x5C\x94\xE7", "表皮"},
                                      {"cp1251", "\xEA\xEE\xE6\xE0", "кожа"},
                                      {"GBK", "\xCD\xBC", "图"}};

class InCodePage : public Vfs {
protected:
    void start(const char* code_page) {
        files = diorama::Files{}.system();
        files.set_code_page(must(core::CodePage::named(code_page)));
    }
};

TEST_F(InCodePage, NameFindsTheFileHoweverThatWasUnpacked) {
    for (const auto& [code_page, bytes, text] : foreign_names) {
        SCOPED_TRACE(code_page);
        const std::string stored = "Art\\" + bytes + ".blp";
        for (const std::filesystem::path& layer :
             {folder(text, {{"Art/" + text + ".blp", "skin"}}),
              scratch.write("utf8.zip", zip({{"Art/" + text + ".blp", "skin"}})),
              scratch.write("listed.mpq", mpq({{stored, "skin"}})),
              scratch.write("unlisted.mpq", mpq({{stored, "skin"}}, false))}) {
            start(code_page);
            must(files.mount(layer));
            EXPECT_EQ(text_of(stored), "skin") << layer;
            EXPECT_EQ(text_of("art/" + text + ".blp"), "skin") << layer;
        }
    }
}

TEST_F(InCodePage, SameBytesMatchWithNoCodePageGiven) {
    const std::string name = "\xCC\xF9\xCD\xBC.blp";
    for (const std::filesystem::path& layer :
         {folder("raw", {{name, "skin"}}), scratch.write("a.zip", zip({{name, "skin"}})),
          scratch.write("a.mpq", mpq({{name, "skin"}}))}) {
        files = diorama::Files{}.system();
        must(files.mount(layer));
        EXPECT_EQ(text_of(name), "skin") << layer;
    }
}

TEST_F(InCodePage, NamesThatDifferOnlyAsACaseOfCp1252WouldStayApart) {
    const Files contents{{"\xD2\xBB.blp", "one"}, {"\xF2\xBB.blp", "other"}};
    for (const std::filesystem::path& layer :
         {folder("raw", contents), scratch.write("a.zip", zip(contents)),
          scratch.write("a.mpq", mpq(contents))}) {
        files = diorama::Files{}.system();
        must(files.mount(layer));
        EXPECT_EQ(text_of("\xD2\xBB.blp"), "one") << layer;
        EXPECT_EQ(text_of("\xF2\xBB.blp"), "other") << layer;
    }
}

TEST_F(InCodePage, UnpackedCopyOnTopWinsOverTheArchive) {
    start("gbk");
    must(files.mount(scratch.write("a.mpq", mpq({{"\xCC\xF9\xCD\xBC.blp", "old"}}))));
    must(files.mount(folder("work", {{"贴图.blp", "new"}})));
    EXPECT_EQ(text_of("\xCC\xF9\xCD\xBC.blp"), "new");
}

TEST_F(InCodePage, ZipFromRussianWindowsIsInTheDosPage) {
    start("cp1251");
    must(files.mount(scratch.write("a.zip", zip({{"\xAA\xAE\xA6\xA0.blp", "skin"}}))));
    EXPECT_EQ(files.find("\xEA\xEE\xE6\xE0.blp").value().path, "кожа.blp");
}

TEST_F(InCodePage, ZipInTheWindowsPageKeepsItsNamesToo) {
    start("cp1251");
    must(files.mount(scratch.write("a.zip", zip({{"\xCA\xEE\xE6\xE0.blp", "skin"}}))));
    EXPECT_EQ(files.find("кожа.blp").value().path, "Кожа.blp");
}

TEST_F(InCodePage, TextIsDecodedLineByLine) {
    start("gbk");
    must(files.mount(folder("raw", {{"a.mtl", "\xCC\xF9\n贴 Ж\n\xCD\xB7\nЖé"}})));
    EXPECT_EQ(must(files.read(files.find("a.mtl").value())).text(), "贴\n贴 Ж\n头\nЖé");
}

TEST_F(InCodePage, PathsFindFilesWhoseNamesWereNeverConverted) {
    DIORAMA_SKIP_ON_WINDOWS("every name on a disk is Unicode");
    start("gbk");
    must(files.mount(folder("raw", {{"\xCC\xF9.png", "skin"}})));
    EXPECT_EQ(text_of("贴.png"), "skin");
}

TEST_F(InCodePage, NamesMatchAcrossCaseAndNormalForm) {
    const Files contents{{"Кожа/Cafe\u0301.blp", "skin"}};
    for (const std::filesystem::path& layer :
         {folder("mac", contents), scratch.write("a.zip", zip(contents)),
          scratch.write("a.mpq", mpq(contents))}) {
        files = diorama::Files{}.system();
        must(files.mount(layer));
        EXPECT_EQ(text_of("кОЖА\\CAF\u00C9.blp"), "skin") << layer;
    }
}

TEST_F(InCodePage, HostIsAskedForBothKindsOfLowerCase) {
    for (const std::string known : {"Кожа.blp", "кожа.blp"}) {
        diorama::Files host;
        host.mount("host", [&](std::string_view path) {
            return path == known ? std::optional{core::Bytes{'x'}} : std::nullopt;
        });
        EXPECT_EQ(host.layer_of("Кожа.BLP"), "host");
    }
}

TEST_F(InCodePage, AdviceNamesTheOptionUntilItIsGiven) {
    EXPECT_THAT(advice_for("\xCC\xF9.blp", nullptr, files), HasSubstr("--encoding"));
    EXPECT_EQ(advice_for("skin.blp", nullptr, files), "");
    EXPECT_THAT(failure(open(zip({{"\xCC\xF9.mdx", "m"}}), "贴.mdx")).advice,
                HasSubstr("--encoding"));
    start("gbk");
    EXPECT_EQ(advice_for("\xCC\xF9.blp", nullptr, files), "");
}

} // namespace
} // namespace diorama::vfs::fixtures
