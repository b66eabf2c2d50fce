// What the manifest and an asset's page say of it, and which pages stay.
#include "batch.hpp"

#include <regex>

namespace diorama::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::Not;

class Pages : public Batch {
protected:
    std::string page_of(std::size_t line) const {
        return "out/" + manifest().at(line).value("page", "");
    }

    static std::vector<std::string> matches(const std::string& page, const char* pattern) {
        const std::regex expression{pattern};
        return {std::sregex_token_iterator{page.begin(), page.end(), expression, 1}, {}};
    }

    static std::string with_sequences(const std::vector<std::string>& names) {
        std::string block = fmt::format("Sequences {} {{", names.size());
        for (std::size_t i = 0; i < names.size(); ++i) {
            block += fmt::format("Anim \"{}\" {{ Interval {{ {}, {} }}, }}", names[i], i * 2000,
                                 i * 2000 + 1500);
        }
        return mdl(block + '}' + textures({"skin.png"}) + materials({layer("None", 0)}) + quad(0));
    }
};

TEST_F(Pages, ManifestHasTheCountsOfInfoAndTheFindingsOfCheck) {
    scratch.write("in/m.mdl", text("m.mdl"));
    batch("in -o out");
    const json line = manifest().at(0);
    const json info = json::parse(run("info in/m.mdl --json").out);
    EXPECT_EQ(line["counts"], info["counts"]);
    EXPECT_EQ(line["counts"]["triangles"], 4);
    EXPECT_EQ(line["format"], "mdl");
    EXPECT_EQ(line["size"], text("m.mdl").size());
    EXPECT_EQ(line["sequences"][1], json::parse(R"({"name": "Death", "duration_ms": 1000,
                                                    "loops": false, "shortened_to_ms": null})"));

    const json checked = json::parse(run("check in/m.mdl --json").out);
    json grades{{"error", 0}, {"severe", 0}, {"warning", 0}, {"unused", 0}};
    ASSERT_FALSE(checked["findings"].empty());
    for (const json& finding : checked["findings"]) {
        json& count = grades[finding["severity"].get<std::string>()];
        count = count.get<int>() + 1;
        EXPECT_THAT(text(page_of(0)), HasSubstr("<code>" + finding.value("code", "") + "</code>"));
    }
    EXPECT_EQ(line["findings"], grades);
}

TEST_F(Pages, SizeOfABuildingTakesInItsGroups) {
    scratch.write("floor.obj", "v 0 0 0\nv 9 0 0\nv 0 0 9\nf 1 2 3\n");
    run("build floor.obj -o in/floor.wmo");
    batch("in/floor.wmo -o out");
    EXPECT_EQ(manifest().at(0)["size"],
              text("in/floor.wmo").size() + text("in/floor_000.wmo").size());
}

TEST_F(Pages, AFileThatOnlyCheckMissesFailsNoStrictRun) {
    scratch.write("in/a.mdl", upload() + R"(Attachment "never shown" { Path "gone.mdl",
                                                Visibility 2 { DontInterp, 0: 0, 2000: 0, } })");
    scratch.write("in/skin.png", red_skin);
    EXPECT_EQ(batch("in -o out --strict"), tally(1, 0, 0));
    EXPECT_THAT(manifest().at(0)["diagnostics"].dump(), Not(HasSubstr("gone.mdl")));
    EXPECT_THAT(text(page_of(0)), HasSubstr("gone.mdl"));
}

TEST_F(Pages, SequencesAreGroupedByTheirAction) {
    scratch.write("in/a.mdl",
                  with_sequences({"Death", "Attack - 1", "Alternate stand", "Dance 1", "AttackSlam",
                                  "Wave", "Stand Ready", "dance 2", "7", "Decay Bone"}));
    batch("in -o out");
    EXPECT_THAT(matches(text(page_of(0)), "(?:<h3>|\n<strong>)([^<]*)<"),
                ElementsAre("Stand", "Alternate stand", "Stand Ready", "Attack", "Attack - 1",
                            "AttackSlam", "Death", "Death", "Decay", "Decay Bone", "Dance",
                            "Dance 1", "dance 2", "Other", "Wave", "7"));
    EXPECT_THAT(text(page_of(0)), HasSubstr("1.5 s, loops"));
}

TEST_F(Pages, EveryLinkLeadsToAFileAndNamesStayText) {
    const std::string odd = "<i a='&#>{{title}} 50% é";
    scratch.write("in/a.zip", vfs::fixtures::zip({{odd + "/" + odd + ".mdl", with_sequences({odd})},
                                                  {odd + "/skin.png", red_skin},
                                                  {odd + ".mdx", "<i>"}}));
    batch("in -o out --each-sequence", 1);
    int links = 0;
    for (const auto& file : fs::recursive_directory_iterator{scratch / "out"}) {
        const std::string page =
            file.path().extension() == ".html" ? text(file.path().string()) : "";
        EXPECT_THAT(page, Not(testing::ContainsRegex("<i[ >]")));
        for (const std::string& link : matches(page, R"re((?:href|src)="(?!data:)([^"#]*))re")) {
            std::string path;
            for (std::size_t i = 0; i < link.size(); i += link[i] == '%' ? 3 : 1) {
                path += link[i] == '%' ? std::stoi(link.substr(i + 1, 2), nullptr, 16) : link[i];
            }
            EXPECT_TRUE(fs::is_regular_file(file.path().parent_path() / path)) << link;
            ++links;
        }
    }
    EXPECT_GT(links, 20);
    EXPECT_THAT(shell("cat out/index.html out/gallery_files/*.html").out,
                HasSubstr("<h1>&#60;i a=&#39;&#38;#&#62;{{title}} 50% é.mdl</h1>"));
}

TEST_F(Pages, AFailedAssetHasAPageThatSaysWhy) {
    scratch.write("in/b.mdx", "not a model");
    batch("in -o out", 1);
    EXPECT_THAT(text(page_of(0)), HasSubstr("no format that Diorama reads"));
    EXPECT_EQ(manifest().at(0)["counts"], nullptr);
}

TEST_F(Pages, IndexShowsOneScreenfulAndHoldsTheRestInert) {
    for (int i = 0; i < 125; ++i) {
        scratch.write(fmt::format("in/{}.png", i), red_skin);
    }
    batch("in -o out");
    const std::string index = text("out/index.html");
    const std::size_t inert = index.find("<template");
    EXPECT_EQ(matches(index.substr(0, inert), "(<img)").size(), 120);
    EXPECT_EQ(matches(index.substr(inert), "(<img)").size(), 5);
}

TEST_F(Pages, RerunWritesNoPageThatStaysTheSame) {
    write_uploads({"a.mdl"});
    batch("in -o out");
    fs::last_write_time(scratch / page_of(0), fs::file_time_type{});
    scratch.write("in/b.mdl", upload());
    batch("in -o out");
    EXPECT_EQ(fs::last_write_time(scratch / page_of(0)), fs::file_time_type{});
}

TEST_F(Pages, UsersFilesAmongThePagesAreNeitherReplacedNorDeleted) {
    write_uploads({"a.mdl", "b.mdl"});
    batch("in -o out");
    const std::string edited = page_of(0);
    const std::string untouched = page_of(1);
    const std::map<std::string, std::string> own{
        {edited, text(edited) + "edited"},
        {"out/gallery_files/notes.html", "mine"},
        {"out/gallery_files/0123456789abcdef0123456789abcdef.bin", "mine"},
        {"out/gallery_files/0123456789abcdef0123456789abcdef/a.js", "mine"}};
    for (const auto& [name, contents] : own) {
        scratch.write(name, contents);
    }
    EXPECT_THAT(run("batch in -o out --size 16").err, HasSubstr("output-taken"));
    fs::remove(scratch / "in/a.mdl");
    fs::remove(scratch / "in/b.mdl");
    batch("in -o out");
    EXPECT_FALSE(exists(untouched));
    for (const auto& [name, contents] : own) {
        EXPECT_EQ(text(name), contents);
    }
}

TEST_F(Pages, NothingIsWrittenThroughALinkInThePlaceOfTheirFolder) {
    DIORAMA_SKIP_ON_WINDOWS(needs_links);
    write_uploads({"a.mdl"});
    fs::create_directories(scratch / "out");
    fs::create_directories(scratch / "elsewhere");
    fs::create_symlink("../elsewhere", scratch / "out/gallery_files");
    EXPECT_EQ(run("batch in -o out").status, 2);
    EXPECT_TRUE(fs::is_empty(scratch / "elsewhere"));
}

TEST_F(Pages, AnEntryWhoseReportWasEditedIsRedone) {
    write_uploads({"a.mdl"});
    batch("in -o out");
    const char* journal = "out/.journal/shard-0-of-1.jsonl";
    scratch.write(journal, std::regex_replace(text(journal), std::regex{R"("triangles":2)"},
                                              R"("triangles":"two")"));
    EXPECT_EQ(batch("in -o out"), tally(1, 0, 0));
    expect_as_fresh("in");
}

} // namespace
} // namespace diorama::test
