// What is particular to diorama.exe. Wine's drive Z: is this machine's root.
#include "batch.hpp"

#include <set>

namespace diorama::test {
namespace {

using testing::ElementsAre;
using testing::Not;
using vfs::fixtures::zip;

class OnWindows : public Batch {
protected:
    void SetUp() override {
        if (!on_windows()) {
            GTEST_SKIP() << "DIORAMA_EXE names no Windows program";
        }
    }

    /// With its drive and backslashes, and quoted for the shell.
    std::string whole(std::string_view name, std::string_view prefix = {}) const {
        std::string path = scratch.name_of(name);
        std::ranges::replace(path, '/', '\\');
        return fmt::format("'{}Z:{}'", prefix, path);
    }

    std::string must_run(const std::string& arguments, const std::string& environment = {}) const {
        const Outcome outcome = run(arguments, environment);
        EXPECT_EQ(outcome.status, 0) << arguments << '\n' << outcome.err;
        return outcome.out;
    }

    std::set<std::string> files_in(std::string_view folder) const {
        std::set<std::string> names;
        for (const auto& entry : std::filesystem::recursive_directory_iterator{scratch / folder}) {
            if (entry.is_regular_file()) {
                names.insert(entry.path().lexically_relative(scratch / folder));
            }
        }
        std::erase_if(names, [](const std::string& name) { return name.starts_with(".journal"); });
        return names;
    }

    /// A model, a picture, a clip, a building and a batch, all within the folder.
    void work_in(const std::string& folder, const std::string& name) {
        scratch.write(fmt::format("{}/in/{}.mdl", folder, name), upload(name + ".png"));
        scratch.write(fmt::format("{}/in/{}.png", folder, name), red_skin);
        scratch.write(folder + "/floor.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n");
        scratch.write(folder + "/a.zip", zip({{name + ".txt", "text"}}));
        for (const char* command :
             {"render '{0}/in/{1}.mdl' --size 32 -o '{0}/new/{1}.png'",
              "render '{0}/in/{1}.mdl' --size 32 --fps 2 -o '{0}/new/{1}.gif'",
              "convert '{0}/in/{1}.mdl' -o '{0}/new/{1}.mdx'", "extract '{0}/a.zip' -o '{0}/new'",
              "build '{0}/floor.obj' -o '{0}/new/{1}.wmo'", "info '{0}/new/{1}.wmo'"}) {
            must_run(fmt::format(fmt::runtime(command), folder, name) + " --strict");
        }
        EXPECT_EQ(middle(fmt::format("{}/new/{}.png", folder, name)), red);
        EXPECT_EQ(text(fmt::format("{}/new/{}.txt", folder, name)), "text");
        EXPECT_THAT(run(fmt::format("check '{}/in'", folder)).out, HasSubstr(name + ".mdl"));

        const std::string all = fmt::format("'{0}/in' -o '{0}/out'", folder);
        EXPECT_EQ(batch(all), tally(1, 0, 0));
        EXPECT_EQ(batch(all), tally(0, 1, 0));
        EXPECT_EQ(middle(fmt::format("{}/out/{}.mdl.png", folder, name)), red);
    }
};

TEST_F(OnWindows, PathsMayHaveADriveAndBackslashesAndAnyCase) {
    scratch.write("My Models/u.mdl", upload("Textures\\skin.png"));
    scratch.write("game/Textures/skin.png", red_skin);
    int number = 0;
    for (const std::string& input :
         {whole("My Models/u.mdl") + " --data " + whole("game/"),
          whole("My Models/u.mdl", R"(\\?\)") + " --data " + whole("game", R"(\\?\)"),
          std::string{R"('.\MY MODELS\..\my models/U.MDL' --data '.\Game\')"},
          std::string{R"('Z:My Models\u.mdl' --data Z:game)"}}) {
        const std::string output = fmt::format("new/{}.png", ++number);
        must_run(fmt::format("render {} --strict --size 32 -o {}", input, whole(output)));
        EXPECT_EQ(middle(output), red) << input;
    }
}

TEST_F(OnWindows, LayersInTheEnvironmentArePartedBySemicolons) {
    scratch.write("u.mdl", mdl(textures({"a\\one.png", "b\\two.png"})));
    scratch.write("first/a/one.png", red_skin);
    scratch.write("second/b/two.png", red_skin);
    must_run("info u.mdl --strict",
             fmt::format("DIORAMA_DATA={}';'{}", whole("first"), whole("second")));
}

TEST_F(OnWindows, NamesMayBeInAnyScript) {
    work_in("Модели 模型 😀", "Épée ά 剣");
}

TEST_F(OnWindows, PathsMayPassTheOldLimitOf260Characters) {
    const std::string part(100, 'x');
    work_in(fmt::format("{0}/{0}/{0}", part), "long");
}

TEST_F(OnWindows, ABatchIsNotRedoneForAPathInAnotherCase) {
    write_uploads({"Units/a.mdl"});
    EXPECT_EQ(batch("in/Units -o out"), tally(1, 0, 0));
    EXPECT_EQ(batch(R"('IN\units' -o out)"), tally(0, 1, 0));
}

TEST_F(OnWindows, WildcardsAreExpandedInPathsAlone) {
    write_uploads({"a.mdl", "B.MDL", "ab.mdl", "a.mdl_old", "sub/c.mdl", "[x].mdl"});
    for (const auto& [pattern, count] :
         {std::pair{R"(in\*.mdl)", 4}, {"in/?.mdl", 2}, {R"(*\s*\*.mdl)", 1}, {"in/[x].mdl", 1}}) {
        const Outcome outcome = run(fmt::format("check '{}' --json", pattern));
        EXPECT_EQ(json::parse(outcome.out)["files"], count) << pattern;
    }
    EXPECT_EQ(batch(R"('in\a*.mdl' -o out)"), tally(2, 0, 0));
    must_run(R"(info 'in\b*')");
    EXPECT_THAT(run(R"(info 'in\*.mdl')").err, HasSubstr("stands for 4"));
    EXPECT_THAT(run(R"(info 'in\*.wmo')").err, HasSubstr("file-missing"));

    scratch.write("a.zip", zip({{"packed.mdl", "m"}})); // The folder has m.mdl.
    EXPECT_THAT(must_run("extract a.zip --list --only '*.mdl'"), HasSubstr("packed.mdl"));
}

TEST_F(OnWindows, PipesCarryTheBytesThatLinuxGives) {
    scratch.write("模型.mdl", text("m.mdl"));
    const std::string trace = " trace 模型.mdl --show pose,draws --duration 20000 | cat";
    const std::string piped = must_run(trace);
    EXPECT_GT(piped.size(), 1 << 16);
    EXPECT_TRUE(piped == shell(DIORAMA_COMMAND + trace).out);
    EXPECT_THAT(must_run("info 模型.mdl | cat"), HasSubstr("模型.mdl"));
    EXPECT_THAT(must_run("--help | cat"), Not(HasSubstr("\r")));
}

TEST_F(OnWindows, AFileIsReplacedWholeAndAnInputNeverUnderAnySpelling) {
    must_run("convert m.mdl -o new/fresh.mdx");
    scratch.write("new/a.mdx", std::string(100'000, 'x'));
    ASSERT_EQ(shell("ln new/a.mdx earlier").status, 0);
    must_run("convert m.mdl -o new/a.mdx");
    EXPECT_TRUE(text("new/a.mdx") == text("new/fresh.mdx"));
    EXPECT_EQ(text("earlier").size(), 100'000) << "it was not written in place";
    EXPECT_THAT(files_in("new"), ElementsAre("a.mdx", "fresh.mdx"));

    for (const std::string& same : {std::string{"M.MDL"}, whole("m.mdl"), whole("m.mdl", R"(\\?\)"),
                                    std::string{R"('new\..\m.mdl')"}}) {
        EXPECT_THAT(run("convert m.mdl -o " + same).err, HasSubstr("output-is-input")) << same;
    }
}

TEST_F(OnWindows, AnOutputThatWindowsForbidsIsRefusedByName) {
    std::filesystem::create_directory(scratch / "new");
    for (const char* name : {"CON.mdx", "nul.mdx", "a:b.mdx", "what?.mdx", "aux/a.mdx"}) {
        const Outcome outcome = run(fmt::format("convert m.mdl -o 'new/{}'", name));
        EXPECT_EQ(outcome.status, 2) << name;
        EXPECT_THAT(outcome.err, HasSubstr("Windows")) << name;
    }
    EXPECT_TRUE(std::filesystem::is_empty(scratch / "new"));
}

TEST_F(OnWindows, NamesFromAnArchiveAvoidWhatWindowsForbids) {
    scratch.write("a.zip", zip({{"CON", "1"},
                                {"NUL.mdl", upload()},
                                {"dots./a:b.mdl", upload()},
                                {"com1/space .mdl", upload()},
                                {"end.", "2"}}));
    must_run("extract a.zip -o new");
    EXPECT_THAT(files_in("new"),
                ElementsAre("_CON", "_NUL.mdl", "_com1/space .mdl", "dots_/a_b.mdl", "end_"));

    EXPECT_EQ(batch("a.zip -o out"), tally(3, 0, 0));
    ASSERT_EQ(shell(DIORAMA_COMMAND " batch a.zip -o linux --size 32").status, 0);
    EXPECT_EQ(files_in("out"), files_in("linux"));
}

TEST_F(OnWindows, WorkerThatPassesALimitIsStoppedAndTheNextRunGoesOn) {
    write_uploads({"a.mdl"});
    const std::string slow = "in -o out --format webp --turntable --duration 600000 ";
    EXPECT_EQ(batch(slow + "--timeout 0.5", 1), tally(0, 0, 1));
    EXPECT_THAT(column("status"), ElementsAre("timeout"));
    EXPECT_EQ(batch(slow + "--memory 1", 1), tally(0, 0, 1));
    EXPECT_THAT(column("status"), ElementsAre("memory"));
    EXPECT_EQ(batch("in -o out"), tally(1, 0, 0));
    std::set<std::string> left = files_in("out");
    std::erase_if(left, [](const std::string& name) {
        return name.starts_with("gallery_files/") || name.starts_with("skin.png.");
    });
    EXPECT_THAT(left, ElementsAre("a.mdl.png", "index.html", "manifest.jsonl"));
}

TEST_F(OnWindows, WorkerThatIsKilledFailsOneFileAndIsReplaced) {
    write_uploads({"a.mdl", "b.mdl"});
    // This ffmpeg, once, kills the worker that works in the test's own folder.
    const std::filesystem::path script = scratch.write("bin/ffmpeg", R"(#!/bin/sh
        mkdir killed 2>/dev/null && for process in /proc/[0-9]*; do
            [ $process/cwd -ef . ] && grep -qxz -e --worker $process/cmdline && kill -KILL ${process#/proc/}
        done
        PATH=${PATH#*:} exec ffmpeg "$@")");
    std::filesystem::permissions(script, std::filesystem::perms::owner_all);
    EXPECT_EQ(batch("in -o out --format gif --fps 2 --threads 1", 1, "PATH=$PWD/bin:$PATH"),
              tally(1, 0, 1));
    EXPECT_THAT(column("status"), ElementsAre("crashed", "ok"));
}

TEST_F(OnWindows, TheHintOffersAGameInProgramFiles) {
    scratch.write("My Programs/Warcraft III/War3.mpq", vfs::fixtures::mpq({{"a", "a"}}));
    scratch.write("u.mdl", upload("Textures\\Imp.blp"));
    // Wine sets the variable as it starts a program, so a script of its own changes it.
    scratch.write("hint.bat", R"(set "ProgramFiles(x86)=%CD%\My Programs"
        "Z:%DIORAMA_EXE%" render u.mdl --size 8 -o a.png)");
    EXPECT_THAT(
        shell(fmt::format("'{}/../../scripts/wine' cmd /c hint.bat",
                          std::filesystem::path{program}.parent_path().string()))
            .err,
        HasSubstr(fmt::format("--data \"Z:{}\"", scratch.name_of("My Programs/Warcraft III"))));
}

// Without a display, Wine has no OpenGL.
TEST_F(OnWindows, WithoutADriverDrawingSaysWhatToDoAndTheRestWorks) {
    const std::string no_driver = "env -u DISPLAY";
    for (const char* command : {"render m.mdl -o a.png", "batch m.mdl -o out"}) {
        const Outcome outcome = run(command, no_driver);
        EXPECT_EQ(outcome.status, 4) << command;
        EXPECT_THAT(outcome.err, HasSubstr("opengl32.dll")) << command;
    }
    EXPECT_FALSE(exists("a.png"));
    EXPECT_THAT(must_run("info m.mdl", no_driver), HasSubstr("Stand"));
    EXPECT_THAT(run("check m.mdl", no_driver).out, HasSubstr("1 file checked"));
    must_run("trace m.mdl --show draws", no_driver);
    must_run("convert m.mdl -o a.glb", no_driver);
}

} // namespace
} // namespace diorama::test
