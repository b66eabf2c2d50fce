// No command loses a file that it read, another's file or a user's edit, or leaves one stale.
#include "workshop.hpp"

namespace diorama::test {
namespace {

using testing::IsEmpty;
using testing::Not;

class Overwriting : public Workshop {
protected:
    static constexpr std::string_view hearth =
        R"({"name": "hearth", "kind": "point", "position": [1, -1, 1]} // Warm.)"
        "\n";

    void must_run(const std::string& arguments) const {
        const Outcome outcome = run(arguments);
        ASSERT_EQ(outcome.status, 0) << arguments << '\n' << outcome.err;
    }

    void expect_refusal(const std::string& arguments, const std::string& code) const {
        Contents before = contents(".");
        const Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.status, 2) << arguments;
        EXPECT_THAT(outcome.err, HasSubstr(code)) << arguments;
        EXPECT_THAT(differences(before, contents(".")), testing::IsSubsetOf({".out", ".err"}))
            << arguments;
    }

    void bake(const std::string& arguments) const {
        must_run("bake --quality draft --texel-size 1 " + arguments);
    }

    void paint(const std::string& color, const std::string& material = "Wall") const {
        scratch.write("box.mtl", "newmtl Wall\nKd " + color + '\n');
        ASSERT_EQ(shell("sed -i 's/Wall/" + material + "/' box.mtl box.obj").status, 0);
    }

    void replace(const std::string& file, const std::string& old, std::string_view fresh) const {
        std::string all = text(file);
        scratch.write(file, all.replace(all.find(old), old.size(), fresh));
    }

    /// A project whose one lamp has this intensity.
    void write_project(int intensity) const {
        scratch.write("p.json", fmt::format(R"({{"format": "diorama-project", "version": 1,
            "mesh": "box.obj", "lights": [{{"name": "lamp", "kind": "point", "intensity": {}}}]}})",
                                            intensity));
    }

    std::string said_of(const std::string& building) const { return run("info " + building).err; }
};

TEST_F(Overwriting, AnyInputIsRefused) {
    scratch.write("box.mtl", "newmtl Wall\nmap_Kd red.png\n");
    scratch.write("game/Units/a.mdl", text("m.mdl"));
    scratch.write("game/m.mdl", text("m.mdl"));
    scratch.write("hill.png", png(2, std::vector<Rgba>(4)));
    ASSERT_EQ(shell("ln -s red.png soft.png && ln red.png hard.png").status, 0);
    for (const char* arguments :
         {"render box.obj -o red.png", "render box.obj -o soft.png", "render box.obj -o hard.png",
          "render game/m.mdl --ground hill.png -o hill.png", "convert red.png -o ./red.png",
          "convert Units/a.mdl --data game -o game/Units/a.mdl",
          "trace maps/m.map --show stats --save maps/m.script",
          "render maps/m.map -o new.png --save m.mdl", "check m.mdl --fix -o m.mdl"}) {
        expect_refusal(arguments, "output-is-input");
    }
    expect_refusal("render maps/m.map -o a.png --save a.png", "output-twice");
}

TEST_F(Overwriting, ASaveMayReplaceTheOneThatItGoesOnFrom) {
    must_run("trace maps/m.map --show stats --time 100 --save a.save");
    must_run("trace maps/m.map --show stats --time 200 --restore a.save --save a.save");
}

TEST_F(Overwriting, AThumbnailIsNotTakenForTheTextureThatAModelLacks) {
    scratch.write("imp.mdl", mdl(textures({"imp.blp"}) + materials({layer("None", 0)}) +
                                 quad(0, 0, 10, bound_to("0")) + R"(Bone "b" { ObjectId 0, })"));
    must_run("render imp.mdl --size 16 -o imp.png");
    const std::string first = text("imp.png");
    must_run("render imp.mdl --size 16 -o imp.png");
    EXPECT_TRUE(text("imp.png") == first);
    must_run("convert red.png -o imp.png");
    expect_refusal("render imp.mdl --size 16 -o imp.png", "output-is-input");
}

TEST_F(Overwriting, RepairsHaveTheFormatOfTheirNameAndReplaceOnlyEarlierRepairs) {
    ASSERT_LE(run("check m.mdl --fix -o fixed.mdx").status, 1);
    EXPECT_TRUE(text("fixed.mdx").starts_with("MDLX"));
    ASSERT_LE(run("check fixed.mdx --fix -o again.MDL").status, 1);
    EXPECT_THAT(text("again.MDL"), HasSubstr("FormatVersion"));

    scratch.write("a/m.mdl", text("m.mdl"));
    scratch.write("b/m.mdl", text("m.mdl"));
    expect_refusal("check a --fix -o b", "output-taken");
    ASSERT_LE(run("check a --fix -o out").status, 1);
    replace("a/m.mdl", "\"root\"", "\"spine\"");
    ASSERT_LE(run("check a --fix -o out").status, 1);
    EXPECT_THAT(text("out/m.mdl"), HasSubstr("spine"));
}

TEST_F(Overwriting, ABuildingNeverTakesAnothersFiles) {
    paint("1 0 0", "hall_stone");
    must_run("build box.obj -o keep.wmo");
    expect_refusal("build box.obj -o keep_000.wmo", "a group of another building");
    must_run("build box.obj -o tower_000.wmo");
    expect_refusal("build box.obj -o tower.wmo", "the root of another building");
    expect_refusal("bake keep.wmo -o tower.wmo", "the root of another building");
    ASSERT_EQ(shell("sed -i 's/hall_stone/stone/' box.mtl box.obj").status, 0);
    expect_refusal("build box.obj -o keep_hall.wmo", "a texture of keep.wmo");
    scratch.write("Textures/shed_stone.blp", "mine");
    expect_refusal("build box.obj -o shed.wmo", "output-taken");
}

TEST_F(Overwriting, BuildingsThatAreNamedInAnyScriptHaveTheirOwnTextures) {
    must_run("build box.obj -o дом.wmo");
    paint("0 0 1");
    must_run("build box.obj -o сад.wmo");
    EXPECT_EQ(contents("Textures").size(), 2);
}

TEST_F(Overwriting, APictureDoesNotBecomeTheTextureThatItsModelNames) {
    scratch.write("box.mtl", "newmtl Wall\nmap_Kd Maps/Crate.png\n");
    for (const char* output : {"maps/crate.png", "Crate.png"}) {
        expect_refusal(fmt::format("render box.obj --size 8 -o {}", output), "output-is-input");
    }
    must_run("render box.obj --size 8 -o previews/Crate.png");
}

TEST_F(Overwriting, AnAddedEmissionFollowsItsMaterial) {
    must_run("build box.obj -o b.wmo");
    replace("b.wmo.lights", R"("emissions": [)",
            R"("emissions": [{"material": 0, "radiance": [1, 2, 3]})");
    scratch.write("box.mtl", "newmtl Carpet\nKd 1 0 0\n" + text("box.mtl"));
    replace("box.obj", "usemtl Wall\n",
            "v 1 1 1\nv 2 1 1\nv 1 1 2\nusemtl Carpet\nf 1 2 3\nusemtl Wall\n");
    must_run("build box.obj -o b.wmo");
    EXPECT_THAT(text("b.wmo.lights"), HasSubstr(R"({"material": 1, "radiance": [1, 2, 3]})"));
    paint("0 1 0", "Stone");
    expect_refusal("build box.obj -o b.wmo", "material is gone");
}

TEST_F(Overwriting, ACarriedTextureIsAtItsOwnPathAndStaysCurrent) {
    must_run("build box.obj -o in/World/b.wmo --game-path World");
    bake("in/World/b.wmo -o out/b.wmo");
    paint("0 0 1");
    must_run("build box.obj -o in/World/b.wmo --game-path World");
    bake("in/World/b.wmo --data in/World -o out/b.wmo");
    EXPECT_EQ(text("out/World/b_wall.blp"), text("in/World/b_wall.blp"));
    must_run("info out/b.wmo --strict");
}

TEST_F(Overwriting, ARepairOfAnOlderInputIsRemovedOrNamed) {
    scratch.write("in/a.mdl", text("m.mdl"));
    scratch.write("in/b.mdl", text("m.mdl"));
    run("check in --fix -o fixed");
    ASSERT_TRUE(exists("fixed/a.mdl"));
    scratch.write("in/a.mdl", text("fixed/a.mdl"));
    std::filesystem::remove(scratch / "in/b.mdl");
    EXPECT_THAT(run("check in --fix -o fixed").out, HasSubstr("may be out of date: b.mdl."));
    EXPECT_FALSE(exists("fixed/a.mdl"));
    expect_refusal("check m.mdl --fix -o x.zip", "unknown-output");
}

TEST_F(Overwriting, ARebuildRemovesWhatOnlyTheEarlierBuildingHad) {
    std::filesystem::copy(DIORAMA_ROOT "/tests/stored/1/building/hut.obj", scratch.path());
    must_run("build hut.obj --up z -o b.wmo");
    ASSERT_TRUE(exists("b_001.wmo"));
    bake("b.wmo -o b.wmo");
    scratch.write("floor.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n");
    must_run("build floor.obj -o b.wmo");
    EXPECT_FALSE(exists("b_001.wmo") || exists("b.wmo.lightmap"));
}

TEST_F(Overwriting, EditedLightsAreMergedThroughBuildAndBake) {
    write_project(1);
    must_run("build p.json -o b.wmo");
    bake("b.wmo -o lit/b.wmo");
    replace("b.wmo.lights", "\"radius\": 0.1", "\"radius\": 0.25 /* Soft. */");
    replace("lit/b.wmo.lights", "}\n  ]", "}, " + std::string{hearth} + "]");

    write_project(7);
    must_run("build p.json -o b.wmo");
    EXPECT_THAT(text("b.wmo.lights"),
                testing::AllOf(HasSubstr("0.25 /* Soft. */"), HasSubstr("\"intensity\": 7")));
    const json baked =
        run("bake b.wmo --quality draft --texel-size 1 -o lit/b.wmo --json").lines().at(0);
    EXPECT_EQ(baked["lamps"], 2);
    EXPECT_THAT(text("lit/b.wmo.lights"), testing::AllOf(HasSubstr(hearth), HasSubstr("0.25"),
                                                         HasSubstr("\"intensity\": 7")));
    EXPECT_THAT(said_of("lit/b.wmo"), IsEmpty());

    replace("b.wmo.lights", "\"intensity\": 7", "\"intensity\": 8");
    write_project(9);
    EXPECT_THAT(run("build p.json -o b.wmo").err, HasSubstr("lights \"lamp\" intensity"));
    EXPECT_THAT(text("b.wmo.lights"), HasSubstr("\"intensity\": 8"));
}

TEST_F(Overwriting, LightsThatMayHoldEditsAreRefusedWithoutAReceipt) {
    write_project(1);
    must_run("build p.json -o b.wmo");
    std::filesystem::remove(scratch / "b.wmo.files");
    must_run("build p.json -o b.wmo");
    std::filesystem::remove(scratch / "b.wmo.files");
    write_project(2);
    expect_refusal("build p.json -o b.wmo", "may hold edits");
}

TEST_F(Overwriting, ALightmapNoticesItsLightsAndTexturesAndABakeCarriesTheNewOnes) {
    write_project(1);
    must_run("build p.json -o b.wmo");
    bake("b.wmo -o b-lit.wmo");
    bake("b.wmo -o lit/b.wmo");
    scratch.write("lit/b.wmo.lights", "// Only a comment.\n" + text("lit/b.wmo.lights"));
    EXPECT_THAT(said_of("lit/b.wmo"), IsEmpty());
    replace("lit/b.wmo.lights", "\"intensity\": 1", "\"intensity\": 2");
    EXPECT_THAT(said_of("lit/b.wmo"), HasSubstr("the lights file has changed"));

    paint("0 0 1");
    must_run("build p.json -o b.wmo");
    EXPECT_THAT(said_of("b-lit.wmo"), HasSubstr("b_wall.blp\" has changed"));
    bake("b.wmo -o lit/b.wmo");
    EXPECT_TRUE(text("lit/Textures/b_wall.blp") == text("Textures/b_wall.blp"));
    EXPECT_THAT(said_of("lit/b.wmo"), IsEmpty());
}

TEST_F(Overwriting, ALightmapNoticesATextureThatWasMissingButNotOneThatIsNow) {
    must_run("build box.obj -o b.wmo");
    bake("b.wmo -o with.wmo");
    std::filesystem::rename(scratch / "Textures", scratch / "away");
    bake("b.wmo -o without.wmo");
    EXPECT_THAT(said_of("with.wmo"), Not(HasSubstr("stale")));
    std::filesystem::rename(scratch / "away", scratch / "Textures");
    EXPECT_THAT(said_of("without.wmo"), HasSubstr("was missing when"));
}

// The library kills the command at its Nth rename.
TEST_F(Overwriting, AKillAmongTheRenamesIsNoticedAndARerunSweepsUp) {
    DIORAMA_SKIP_ON_WINDOWS("it preloads a library of Linux");
    must_run("build box.obj -o old/b.wmo");
    paint("0 0 1");
    must_run("build box.obj --scale 2 -o new/b.wmo");
    int mixes = 0;
    for (int rename = 1;; ++rename) {
        ASSERT_EQ(shell("rm -rf now && cp -r old now").status, 0);
        const std::string build = "build box.obj --scale 2 -o now/b.wmo";
        const std::string killer =
            fmt::format("ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD='{}' KILL_AT_RENAME={}",
                        DIORAMA_KILLER, rename);
        if (run(build, killer).status == 0) {
            break;
        }
        if (exists("now/b.wmo.unfinished")) {
            ++mixes;
            EXPECT_THAT(run("check now/b.wmo").out, HasSubstr("building-unfinished"));
            EXPECT_EQ(run("bake now/b.wmo -o lit.wmo").status, 3);
        } else {
            EXPECT_THAT(differences(contents("old"), contents("now")),
                        testing::Each(HasSubstr(".diorama-")));
        }
        must_run(build);
        EXPECT_THAT(differences(contents("new"), contents("now")), IsEmpty()) << rename;
    }
    EXPECT_GE(mixes, 5);
}

} // namespace
} // namespace diorama::test
