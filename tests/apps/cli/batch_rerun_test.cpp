// A rerun leaves the folder that a fresh run would.
#include "batch.hpp"
#include "support/maps.hpp"

#include <random>

namespace diorama::test {
namespace {

namespace fs = std::filesystem;
using vfs::fixtures::zip;

class Rerun : public Batch {
protected:
    /// Files that can find one another in many ways, and the contents that each may have.
    std::map<std::string, std::vector<std::string>> candidates() const {
        const std::vector<std::string> skins{red_skin, blue_skin, "broken"};
        const std::vector<std::string> models{upload(), upload("Art/skin.blp"), "broken"};
        const std::vector<std::string> defs{def("lamp", "spawnclass=idLight"),
                                            def("lamp", "spawnclass=idAbsent")};
        std::map<std::string, std::vector<std::string>> files{
            {"in/b/sign.obj",
             {"mtllib sign.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 1\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\n"}},
            {"in/b/sign.mtl", {"newmtl a\nKd 0 1 0\n", "newmtl a\nKd 1 1 1\nmap_Kd skin.png\n"}},
            {"in/c/maps/m.map",
             {map_of(map_entity("lamp", "name=l"), "", box_brush({0, 0, 0}, {9, 9, 9}, "skin"))}},
            {"in/c/maps/m.reg", {map_of("", "", box_brush({0, 0, 0}, {9, 40, 9}, "skin"))}},
            {"in/c/maps/m.script", {"void main() {}", "void main() { broken }"}},
            {"in/c/def/a.def", defs},
            {"game/def/b.def", defs},
            {"in/c/a.pk4", {zip({{"skin.png", blue_skin}}), zip({{"def/z.def", defs[1]}})}},
            {"game/a.pk4", {zip({{"skin.png", blue_skin}})}},
            {"in/d.zip",
             {zip({{"u.mdl", models[0]}}), zip({{"v.mdl", models[1]}, {"skin.png", red_skin}})}}};
        for (const char* path : {"in/u.mdl", "in/a/u.mdl", "in/a/U.mdl", "in/a/deep/\xE9.mdl"}) {
            files[path] = models;
        }
        for (const char* path :
             {"in/skin.png", "in/a/skin.png", "in/a/SKIN.png", "in/a/skin.tga", "in/a/Art/skin.png",
              "in/a/deep/skin.png", "in/a/_hd.w3mod/skin.png", "in/b/skin.png", "in/c/skin.png",
              "game/skin.png", "game/Art/skin.png"}) {
            files[path] = skins;
        }
        return files;
    }
};

TEST_F(Rerun, EqualsAFreshRunAfterRandomChanges) {
    const auto files = candidates();
    std::mt19937 random{14};
    const auto any_of = [&](const auto& all) -> const auto& {
        return *std::next(all.begin(), static_cast<std::ptrdiff_t>(random() % all.size()));
    };
    for (const auto& [path, contents] : files) {
        if (contents.front() != red_skin) {
            scratch.write(path, contents.front());
        }
    }
    int kept = 0;
    for (int turn = 0; turn < 30 && !HasFailure(); ++turn) {
        for (int change = 0; change < 3; ++change) {
            const auto& [path, contents] = any_of(files);
            std::error_code absent;
            if (const auto kind = random() % 6; kind == 0) {
                fs::remove(scratch / path, absent);
            } else if (kind == 1) {
                fs::rename(scratch / path, scratch / any_of(files).first, absent);
            } else {
                // As unpacking an archive does, this leaves no trace in the modification time.
                fs::last_write_time(scratch.write(path, any_of(contents)), fs::file_time_type{});
            }
        }
        SCOPED_TRACE(turn);
        const std::string arguments =
            fmt::format("in --data game --threads 1 --time 0{}", turn < 20 ? "" : " --no-isolate");
        const Outcome rerun = run("batch --size 32 -o out --json " + arguments);
        kept += rerun.out.empty() ? 0 : json::parse(rerun.out)["kept"].get<int>();
        if (rerun.out.empty()) {
            fs::remove(scratch / "game/a.pk4"); // A broken --data refuses the whole command.
        } else {
            expect_as_fresh(arguments);
        }
    }
    EXPECT_GT(kept, 30) << "redoing everything would be no achievement";
}

TEST_F(Rerun, NewUploadRedoesNothingElse) {
    write_uploads({"a.mdl", "b/u.mdl"});
    for (const std::string options : {"--isolate", "--no-isolate"}) {
        batch("in -o out " + options);
        scratch.write("in/" + options + ".mdl", upload());
        EXPECT_EQ(batch("in -o out " + options)["rendered"], 1);
    }
}

TEST_F(Rerun, RetargetedLinkToTheUploadsIsNoticed) {
    DIORAMA_SKIP_ON_WINDOWS(needs_links);
    write_uploads({"u.mdl"});
    scratch.write("next/u.mdl", upload());
    fs::create_symlink("in", scratch / "current");
    batch("current -o out");
    fs::remove(scratch / "current");
    fs::create_symlink("next", scratch / "current");
    EXPECT_EQ(batch("current -o out"), tally(1, 0, 0));
}

TEST_F(Rerun, DeletingTheJournalRedoesEverythingAndStillSweeps) {
    write_uploads({"a.mdl", "b/u.mdl"});
    batch("in -o out");
    fs::remove_all(scratch / "out/.journal");
    fs::remove_all(scratch / "in/b");
    scratch.write("in/skin.png", blue_skin);
    EXPECT_EQ(batch("in -o out"), tally(1, 0, 0));
    expect_as_fresh("in");
}

TEST_F(Rerun, ShardsSweepAsOneRunDoes) {
    write_uploads({"a.mdl", "b/u.mdl", "c.mdl", "d.mdl", "e.mdl"});
    batch("in -o out");
    fs::remove_all(scratch / "in/b");
    scratch.write("in/c.mdl", "broken");
    for (const char* shard : {"1/3", "2/3", "3/3"}) {
        run(fmt::format("batch in -o out --size 32 --shard {}", shard));
    }
    expect_as_fresh("in");
}

TEST_F(Rerun, FolderOfJournalVersionOneIsTakenOverWithOrWithoutItsJournal) {
    write_uploads({"a.mdl"});
    for (const bool has_journal : {true, false}) {
        fs::remove_all(scratch / "out");
        std::string manifest;
        std::string journal;
        for (const std::string name : {"a.mdl", "gone/b.mdl", "retouched.mdl"}) {
            scratch.write("out/" + name + ".png", blue_skin);
            const std::string fields =
                fmt::format(R"("input":"in/{0}","member":null,"name":"{0}","outputs":["{0}.png"],)"
                            R"("status":"ok","diagnostics":[],"driver":"d","processor":"p")",
                            name);
            manifest += '{' + fields + "}\n";
            journal += "\n{" + fields +
                       R"(,"sources":{"stamp":"0","read":[],"missed":[]},"journal":1,"turn":1})";
        }
        scratch.write("out/manifest.jsonl", manifest);
        if (has_journal) {
            scratch.write("out/.journal/0-of-1.jsonl", journal + '\n');
        }
        const fs::path retouched = scratch / "out/retouched.mdl.png";
        fs::last_write_time(retouched, fs::last_write_time(retouched) + std::chrono::hours{1});

        EXPECT_EQ(batch("in -o out"), tally(1, 0, 0));
        EXPECT_TRUE(fs::remove(retouched));
        expect_as_fresh("in");
    }
}

} // namespace
} // namespace diorama::test
