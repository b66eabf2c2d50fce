#include "command.hpp"
#include "vfs/fixtures.hpp"

namespace diorama::test {
namespace {

using CheckCommand = Command;
using Convert = Command;

TEST_F(CheckCommand, StatusFollowsTheWorstFindingAndFailOn) {
    scratch.write("bare.mdl", mdl(""));
    EXPECT_EQ(run("check bare.mdl").status, 0);
    EXPECT_EQ(run("check bare.mdl --fail-on warning").status, 1);
    EXPECT_EQ(run("check m.mdl --fail-on anything").status, 2);
    EXPECT_EQ(run("check m.mdl --fix").status, 2);
    EXPECT_EQ(run("check absent.mdx").status, 3);
    scratch.write("broken.mdx", "MDLX");
    EXPECT_EQ(run("check broken.mdx").status, 1);
}

TEST_F(CheckCommand, MissingTextureSaysWhereItWasSoughtAndHowToMendIt) {
    scratch.write("map.w3x",
                  vfs::fixtures::map({{"u.mdl", mdl(textures({"skin.blp"}) +
                                                    materials({layer("None", 0)}) + quad(0))}}));
    const json findings = json::parse(run("check map.w3x --json").out)["findings"];
    const auto missing = std::ranges::find_if(
        findings, [](const json& one) { return one["code"] == "texture-missing"; });
    ASSERT_NE(missing, findings.end());
    EXPECT_EQ((*missing)["severity"], "severe");
    EXPECT_EQ((*missing)["fixable"], false);
    EXPECT_THAT((*missing)["file"].get<std::string>(), HasSubstr("u.mdl"));
    EXPECT_THAT((*missing)["message"].get<std::string>(), HasSubstr("is in none of: map.w3x"));

    const std::string for_people = run("check map.w3x").out;
    EXPECT_THAT(for_people, HasSubstr((*missing)["mend"].get<std::string>()));
    EXPECT_EQ(for_people.find('\x1b'), std::string::npos);
}

TEST_F(CheckCommand, SkippedFilesAreCountedAndNamed) {
    DIORAMA_SKIP_ON_WINDOWS(needs_links);
    scratch.write("in/.hidden.mdl", text("m.mdl"));
    std::filesystem::create_symlink("../m.mdl", scratch / "in/link.mdl");
    const json result = json::parse(run("check in --json").out);
    EXPECT_EQ(result["skipped"], 2);
    EXPECT_EQ(result["skipped_files"][1], (json{{"file", "in/link.mdl"}, {"reason", "link"}}));
    EXPECT_THAT(run("check in").out, HasSubstr("1 symbolic link was skipped: in/link.mdl"));
}

TEST_F(Command, FileFromAnotherPathWarnsAndFailsStrictInEveryCommand) {
    const auto model = [this](const std::string& skin) {
        const std::string_view named = "Textures\\red.png";
        std::string source = text("m.mdl");
        return source.replace(source.find(named), named.size(), skin);
    };
    scratch.write("loose.mdl", model("brick/red.blp"));
    scratch.write("own.mdl", model("red.blp"));
    for (const std::string command :
         {"info", "check --fail-on error", "render --size 8 -o p.png", "batch --size 8 -o previews",
          "trace --show stats", "convert -o c.glb"}) {
        EXPECT_EQ(run(command + " own.mdl --strict").status, 0) << command;
        EXPECT_EQ(run(command + " loose.mdl").status, 0) << command;
        const Outcome strict = run(command + " loose.mdl --strict");
        EXPECT_NE(strict.status, 0) << command;
        EXPECT_THAT(strict.out + strict.err + text("previews/manifest.jsonl"),
                    HasSubstr("loose-match"));
        std::filesystem::remove_all(scratch / "previews");
    }
}

TEST_F(Command, MaterialLibraryThatIsTakenForAMissingOneIsALooseMatch) {
    const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\n";
    scratch.write("sign.mtl", "newmtl a\nKd 1 0 0\n");
    scratch.write("sign.obj", "mtllib other.mtl\n" + triangle);
    EXPECT_THAT(run("info sign.obj").err, HasSubstr("loose-match"));
    scratch.write("sign.obj", "mtllib sign.mtl\n" + triangle);
    EXPECT_EQ(run("info sign.obj --strict").status, 0);
}

TEST_F(CheckCommand, TerminalGetsColours) {
    EXPECT_THAT(
        shell(fmt::format("env -u NO_COLOR script -qec \"'{}' check m.mdl\" /dev/null </dev/null",
                          program))
            .out,
        HasSubstr("\x1b[33mwarning\x1b[0m"));
}

TEST_F(CheckCommand, FixOfAnArchiveYieldsItsRepairedMembersAtTheirGamePaths) {
    scratch.write("map.w3x", vfs::fixtures::map({{"Units\\Hero\\m.mdl", text("m.mdl")}}));
    const json result = json::parse(run("check map.w3x --fix -o fixed --json").out);
    EXPECT_FALSE(result["repairs"].empty());
    EXPECT_TRUE(exists("fixed/Units/Hero/m.mdl")) << result["outputs"];
    const json left = json::parse(run("check fixed --json").out);
    for (const json& finding : left["findings"]) {
        EXPECT_EQ(finding["fixable"], false) << finding;
    }
}

TEST_F(CheckCommand, ArchivesThatMultiplyAreNotAllOpened) {
    std::string archive = vfs::fixtures::zip({{"note.txt", ""}});
    for (int level = 0; level < 2; ++level) {
        vfs::fixtures::Files members;
        for (int i = 0; i < 65; ++i) {
            members[std::to_string(i) + ".zip"] = archive;
        }
        archive = vfs::fixtures::zip(members);
    }
    scratch.write("many.zip", archive);
    EXPECT_THAT(run("check many.zip").out, testing::HasSubstr("too many archives"));
}

TEST_F(Convert, ModelGoesToMdxAndBackThroughEitherDialectUnchanged) {
    EXPECT_EQ(run("convert m.mdl -o a.mdx").err, "");
    for (const std::string dialect : {"classic", "game"}) {
        EXPECT_EQ(run("convert a.mdx -o b.mdl --dialect " + dialect).err, "");
        EXPECT_EQ(run("convert b.mdl -o c.mdx").status, 0);
        EXPECT_TRUE(text("a.mdx") == text("c.mdx")) << dialect;
    }
    EXPECT_TRUE(text("c.mdx").starts_with("MDLX"));
}

TEST_F(Convert, OlderVersionListsWhatItDrops) {
    scratch.write("new.mdl", "Version { FormatVersion 1000, } FaceFX \"Face\" { Path \"f\", }");
    const Outcome outcome = run("convert new.mdl -o old.mdx --version 800");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("[dropped]"));
    EXPECT_EQ(json::parse(run("info old.mdx --json").out)["version"], 800);
}

TEST_F(Convert, SaysWhenTextLosesItsCommentsOrAPictureItsExactColours) {
    EXPECT_EQ(run("convert m.mdl -o plain.mdl").err, "");
    scratch.write("noted.mdl", "// Mine.\n" + text("m.mdl"));
    EXPECT_THAT(run("convert noted.mdl -o a.mdl").err, HasSubstr("comments [dropped]"));

    const std::string fant = R"({"format": "fant-text", "text_version": 1, "version": 31})";
    scratch.write("plain.json", fant);
    EXPECT_EQ(run("convert plain.json -o a.json").err, "");
    scratch.write("noted.json", "// Mine.\n" + fant);
    EXPECT_THAT(run("convert noted.json -o b.json").err, HasSubstr("comments [dropped]"));

    std::vector<Rgba> noise(64);
    for (int i = 0; i < 64; ++i) {
        noise[i] = {i * 97 % 256, i * 57 % 256, i * 31 % 256, 255};
    }
    scratch.write("noise.png", png(8, noise));
    EXPECT_THAT(run("convert noise.png -o noise.blp").err, HasSubstr("compression changes"));
    EXPECT_EQ(run("convert noise.blp -o exact.png").err, "");
}

TEST_F(Convert, PngGoesToEitherBlpAndBackWithItsAlpha) {
    scratch.write("glass.png", png(16, std::vector<Rgba>(256, {200, 100, 40, 136})));
    for (const int version : {1, 2}) {
        ASSERT_EQ(run(fmt::format("convert glass.png -o a.blp --version {}", version)).status, 0);
        EXPECT_TRUE(text("a.blp").starts_with(fmt::format("BLP{}", version)));
        EXPECT_EQ(run("check a.blp --fail-on unused").status, 0);
        ASSERT_EQ(run("convert a.blp -o back.png").status, 0);
        const Rgba back = pixel(picture("back.png"), 5, 5);
        EXPECT_THAT(back, testing::Pointwise(testing::FloatNear(4), Rgba{200, 100, 40, 136}));
    }
    EXPECT_EQ(run("convert glass.png -o b.blp --version 0").status, 2);
}

TEST_F(Convert, WrongOutputIsRefusedAndNothingIsWritten) {
    const std::string before = text("m.mdl");
    EXPECT_EQ(run("convert m.mdl -o ./m.mdl").status, 2);
    EXPECT_EQ(run("convert m.mdl -o m.blp").status, 2);
    EXPECT_EQ(run("convert m.mdl -o m.mdx --version 850").status, 2);
    EXPECT_EQ(text("m.mdl"), before);
    EXPECT_FALSE(exists("m.blp") || exists("m.mdx"));
}

} // namespace
} // namespace diorama::test
