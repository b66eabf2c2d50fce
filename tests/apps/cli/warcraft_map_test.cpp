// Warcraft III maps through `info`, `render`, `batch`, `check` and `shrink`.
#include "command.hpp"
#include "core/random.hpp"
#include "image/blp1.hpp"
#include "support/w3_maps.hpp"
#include "vfs/fixtures.hpp"

namespace diorama::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::string textured(const std::string& texture, const std::string& more = "") {
    return mdl(R"(Sequences 1 { Anim "Stand" { Interval { 0, 1000 }, } })" + textures({texture}) +
               materials({layer("None", 0)}) + quad(0) + more);
}

class WarcraftMap : public Command {
protected:
    void write_folder(const std::string& name, const FileMap& files) {
        for (const auto& [path, text] : files) {
            scratch.write(fmt::format("{}/{}", name, path), text);
        }
    }

    void write_archive(const std::string& name, const FileMap& files, bool listed = true) {
        vfs::fixtures::Files members;
        for (const auto& [path, text] : files) {
            std::string stored = path;
            std::ranges::replace(stored, '/', '\\');
            members.insert(members.end(), {stored, text});
        }
        scratch.write(name, vfs::fixtures::mpq(members, listed));
    }

    /// The names of the files with this finding, or its messages.
    std::vector<std::string> found(const std::string& arguments, std::string_view code,
                                   const char* field = "file") {
        std::vector<std::string> all;
        const json report = json::parse(run("check --json " + arguments).out);
        for (const json& one : report["findings"]) {
            if (const std::string text = one[field]; one["code"] == code) {
                all.push_back(field == std::string_view{"file"}
                                  ? text.substr(text.find_last_of(":/") + 1)
                                  : text);
            }
        }
        return all;
    }

    std::string member(const std::string& map, const std::string& path) {
        return run(fmt::format("extract {} --member {} -o member --overwrite", map, path)).status ==
                       0
                   ? as_text(scratch.read("member"))
                   : "";
    }

    const std::string picture = png(1, {{255, 255, 255, 255}});
};

TEST_F(WarcraftMap, AnArchiveAProtectedOneAndAFolderAreTheSameMap) {
    const FileMap files = map_files({{"war3map.w3i", map_info({1, 1, 0, 3})},
                                     {"war3map.wts", "STRING 7\r\n{\r\nVale\r\n}\r\n"},
                                     {"only.mdl", textured("white.png")}});
    write_archive("a.w3x", files);
    write_archive("b.w3x", files, false);
    write_folder("c.w3x", files);
    for (const std::string map : {"a.w3x", "b.w3x", "c.w3x"}) {
        const json info = json::parse(run("info --json " + map).out)["map"];
        EXPECT_EQ(info["name"], "Vale");
        EXPECT_EQ(info["author"], "Us");
        EXPECT_EQ(info["playable"], json::array({6, 5}));
        EXPECT_THAT(run("info " + map).out, HasSubstr("playable (6, 5)"));
        ASSERT_EQ(run(fmt::format("render {0} --size 32 -o {0}.png", map)).status, 0);
        EXPECT_EQ(scratch.read(map + ".png"), scratch.read("a.w3x.png"));
        EXPECT_THAT(run(fmt::format("render {} --member only.mdl --size 8 -o m.png", map)).out,
                    HasSubstr("Stand"));
        EXPECT_EQ(run(fmt::format("batch {0} --size 32 -o out-{0}", map)).status, 0);
        EXPECT_EQ(scratch.read("out-" + map + "/war3map.w3e.png"), scratch.read("a.w3x.png"));
    }
}

TEST_F(WarcraftMap, CheckNamesWhatTheMapAsksForAndLacks) {
    write_folder(
        "v.w3x",
        map_files(
            {{"war3map.w3u",
              new_type("hfoo", "h000", {{"umdl", "own/gone.mdl"}, {"uico", "Models\\icon.blp"}})},
             {"own/here.mdl", textured("skin.png")},
             {"own/skin.png", picture}},
            R"(call f("own\\here.mdx", "Units\\stock.mdl", "lost.mp3", n + "x.mdx", "none.mdl") // "old.mdx")"));
    EXPECT_THAT(found("v.w3x", "model-missing", "message"),
                ElementsAre(HasSubstr("war3map.w3u names it for h000")));
    EXPECT_THAT(found("v.w3x", "sound-missing", "message"),
                ElementsAre(HasSubstr("war3map.j names it at line 2")));
    EXPECT_THAT(found("v.w3x", "texture-missing"), ElementsAre("here.mdl", "war3map.w3e"));
}

TEST_F(WarcraftMap, AModelIsJudgedByAllItsUsesEvenWithoutItsName) {
    const FileMap files =
        map_files({{"war3map.w3d", new_type("LRrk", "D000", {{"dfil", "rock"}}, true)},
                   {"war3map.w3i", map_info({}, "screen.mdl")},
                   {"rock0.mdl", textured("a.png")},
                   {"screen.mdl", textured("b.png")},
                   {"u_portrait.mdl", textured("c.png")}});
    write_archive("a.w3x", files);
    EXPECT_THAT(found("a.w3x", "no-death"), IsEmpty());
    FileMap with_unit = files;
    with_unit.erase("u_portrait.mdl");
    with_unit["war3map.w3u"] = new_type("hfoo", "h000", {{"umdl", "rock0"}});
    write_archive("b.w3x", with_unit, false);
    EXPECT_EQ(found("b.w3x", "no-death").size(), 1);
}

TEST_F(WarcraftMap, OnlyWhatCannotBeInUseIsCalledUnused) {
    FileMap files = map_files(
        {{"idle.mdl", textured("idle.png")},
         {"used.mdl", textured("worn.png")},
         {"broken.mdx", "MDLX" + ended("") + ended("hidden.png")}},
        R"(call f("used.mdl", "broken.mdx", "icons\\rank" + I2S(n) + "b.png", name + "_grey.png"))");
    for (const char* path : {"idle.png", "worn.png", "hidden.png", "icons/rank3b.png",
                             "sword_grey.png", "told.png", "_HD.w3mod/Units/a.png"}) {
        files[path] = picture;
    }
    write_folder("maps/v.w3x", files);
    scratch.write("source/a.wurst", "let icon = 'told.png'");
    EXPECT_THAT(found("maps", "import-unused"), ElementsAre("idle.mdl", "idle.png", "told.png"));
    EXPECT_THAT(found("maps/v.w3x --mentions source", "import-unused"),
                ElementsAre("idle.mdl", "idle.png"));
    files.erase("war3map.j");
    write_archive("bare.w3x", files);
    EXPECT_THAT(found("bare.w3x", "import-unused"), IsEmpty());
}

TEST_F(WarcraftMap, APatternOrAPlaylistNamesItsFilesAndDamagedDataMayNameAny) {
    FileMap files =
        map_files({{"orb3_hi.png", picture}, {"a.mp3", "a"}, {"b.mp3", "b"}, {"idle.png", picture}},
                  R"(call f(format("orb%02d_hi.png", n)) call PlayMusic("a.mp3;b.mp3"))");
    write_folder("v.w3x", files);
    EXPECT_THAT(found("v.w3x", "import-unused"), ElementsAre("idle.png"));
    EXPECT_THAT(found("v.w3x", "sound-missing"), IsEmpty());
    files["war3map.w3u"] = new_type("hfoo", "h000", {{"umdl", "rock0"}}).substr(0, 26);
    write_folder("units.w3x", files);
    files.erase("war3map.w3u");
    files["war3map.w3i"] = map_info({}).substr(0, 30);
    write_folder("info.w3x", files);
    for (const std::string map : {"units.w3x", "info.w3x"}) {
        EXPECT_THAT(found(map, "import-unused"), IsEmpty());
        EXPECT_THAT(run("shrink -o small.w3x " + map).out, HasSubstr("has damaged data"));
    }
}

TEST_F(WarcraftMap, OneWhoseEndIsCutOffIsNotShrunk) {
    write_archive("a.w3x", map_files({{"x.txt", "x"}, {"y.txt", "y"}, {"z.txt", "z"}}));
    const std::string whole = as_text(scratch.read("a.w3x"));
    scratch.write("cut.w3x", whole.substr(0, whole.size() - 20));
    EXPECT_THAT(run("shrink cut.w3x -o b.w3x").err, HasSubstr("its end is cut off"));
    EXPECT_THAT(run("check cut.w3x").out, HasSubstr("its end is cut off"));
}

TEST_F(WarcraftMap, ABatchMakesGlbsAndATargetOffTheMapIsRefused) {
    write_folder("in/v.w3x", map_files());
    EXPECT_THAT(run("render in/v.w3x --camera game --target 99999,0,0 -o a.png").err,
                HasSubstr("outside the map"));
    EXPECT_EQ(run("render in/v.w3x --plan --cut 9 -o a.png").status, 2);
    scratch.write("models/u.mdl", textured("white.png"));
    write_folder("models/v.w3x", map_files());
    EXPECT_EQ(run("batch models -o glb --format glb").status, 0);
    EXPECT_TRUE(as_text(scratch.read("glb/u.mdl.glb")).starts_with("glTF"));
}

TEST_F(WarcraftMap, ManyFindingsFitAScreenAndABaselineLetsOnlyNewOnesFail) {
    FileMap files = map_files();
    for (int i = 0; i < 24; ++i) {
        files[fmt::format("m{}.mdl", i)] = textured("gone.png");
    }
    write_folder("old.w3x", files);
    EXPECT_LT(std::ranges::count(run("check old.w3x").out, '\n'), 60);
    EXPECT_GT(std::ranges::count(run("check old.w3x --all").out, '\n'), 200);
    EXPECT_EQ(run("check old.w3x --ignore no-death,texture-missing,texture-extension,vertex-counts")
                  .status,
              0);
    EXPECT_EQ(run("check old.w3x --ignore no-such-code").status, 2);
    EXPECT_THAT(found("old.w3x --level severe", "no-origin"), IsEmpty());
    EXPECT_EQ(run("check old.w3x --write-baseline known.json").status, 0);
    EXPECT_EQ(run("check old.w3x --write-baseline old.w3x/m1.mdl").status, 2);
    files["m7.mdl"] = textured("other.png");
    write_archive("new.w3x", files);
    EXPECT_THAT(found("new.w3x --baseline known.json", "texture-missing"), ElementsAre("m7.mdl"));
    EXPECT_THAT(found("new.w3x --baseline known.json", "no-death"), IsEmpty());
}

TEST_F(WarcraftMap, FixWritesAMapWithAllElseAsItWas) {
    write_archive("a.w3x", map_files({{"u.mdl", textured("white.png")}, {"odd.bin", "odd"}}));
    run("check a.w3x --fix -o b.w3x");
    EXPECT_THAT(member("b.w3x", "u.mdl"), HasSubstr("Origin Ref"));
    EXPECT_EQ(member("b.w3x", "odd.bin"), "odd");
    EXPECT_EQ(run("check a.w3x --fix -o a.w3x").status, 2);
}

class ShrinkCommand : public WarcraftMap {
protected:
    ShrinkCommand() {
        std::string keys;
        for (int i = 0; i <= 100; ++i) {
            keys += fmt::format("{}: {{ 0, {}, 0 }},", 10 * i,
                                i < 50 ? 0 : i - 50 + 0.01 * (i * i % 7));
        }
        scratch.write("u.mdl",
                      textured("a.png", "Bone \"b\" { ObjectId 0, Translation 101 { Linear, " +
                                            keys + " } } PivotPoints 1 { { 0, 0, 0 }, }"));
        run("convert u.mdl -o u.mdx");
        Image noisy{64, 64};
        for (core::Random random; noisy.pixels.size() < std::size_t{64} * 64 * 4;) {
            noisy.pixels.push_back(static_cast<std::uint8_t>(
                noisy.pixels.size() % 4 == 3 ? 255 : 100 + random.next() % 16));
        }
        const std::string blp = as_text(must(image::encode_blp1(noisy, "")));
        files = map_files({{"u.mdx", as_text(scratch.read("u.mdx"))},
                           {"a.png", picture},
                           {"one.blp", blp},
                           {"two.blp", blp},
                           {"spare.blp", blp + "x"},
                           {"empty.txt", ""},
                           {"long.bin", std::string(200'000, 'z')}},
                          R"(call f("u.mdl", "one.blp", "two.blp"))");
    }

    /// The files of each step.
    std::map<std::string, std::vector<std::string>> shrink(const std::string& arguments) {
        const json report = json::parse(run("shrink --json -o small.w3x " + arguments).out);
        std::map<std::string, std::vector<std::string>> steps;
        std::int64_t size = report["size_before"];
        for (const json& step : report["steps"]) {
            steps[step["step"]] = step["files"];
            size -= step["saved"].get<std::int64_t>();
        }
        EXPECT_EQ(size, scratch.read("small.w3x").size());
        return steps;
    }

    FileMap files;
};

TEST_F(ShrinkCommand, TakesOutWhatMakesNoDifferenceAndKeepsTheRest) {
    write_archive("a.w3x", files);
    write_folder("b.w3x", files);
    for (const char* map : {"a.w3x", "b.w3x"}) {
        auto steps = shrink(map);
        EXPECT_THAT(steps["unused"], ElementsAre("spare.blp"));
        EXPECT_THAT(steps["idle-keys"], ElementsAre("u.mdx"));
        EXPECT_THAT(steps["duplicates"], ElementsAre("two.blp"));
        for (const auto& [path, text] : files) {
            EXPECT_EQ(member("small.w3x", path) == text, path != "spare.blp" && path != "u.mdx")
                << path;
        }
    }
    EXPECT_THAT(shrink("a.w3x --keep-unused")["unused"], IsEmpty());
    EXPECT_EQ(run("shrink a.w3x -o a.w3x").status, 2);
    EXPECT_EQ(run("shrink u.mdx -o c.w3x").status, 3);
}

TEST_F(ShrinkCommand, MembersWhoseNamesAreLostAreStillFoundByThem) {
    write_archive("a.w3x", files, false);
    EXPECT_THAT(shrink("a.w3x")["unused"], IsEmpty());
    for (const char* path : {"spare.blp", "long.bin", "war3map.j"}) {
        EXPECT_EQ(member("small.w3x", path), files[path]);
    }
    EXPECT_EQ(member("small.w3x", "absent.blp"), "");
}

TEST_F(ShrinkCommand, KeysAndTexturesGoOnlyAsFarAsTheirErrors) {
    write_archive("a.w3x", files);
    EXPECT_THAT(shrink("a.w3x --texture-error 0.5")["textures"], IsEmpty());
    auto steps = shrink("a.w3x --key-error 0.1 --texture-error 6");
    EXPECT_THAT(steps["textures"], ElementsAre("one.blp", "two.blp"));
    EXPECT_THAT(steps["keys"], ElementsAre("u.mdx"));
    for (const int step : {20, 50, 53, 77}) {
        const json pose = json::parse(
            run(fmt::format("trace small.w3x --member u.mdx --show pose --time {}", 10 * step))
                .out);
        EXPECT_NEAR(pose["nodes"]["0"][1].get<double>(),
                    step < 50 ? 0 : step - 50 + 0.01 * (step * step % 7), 0.1);
    }
}

} // namespace
} // namespace diorama::test
