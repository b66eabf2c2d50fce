// What a full disk, a kill, a closed pipe and a missing program leave behind, for every command.
#include "workshop.hpp"

#include <unistd.h>

#include <csignal>
#include <random>

namespace diorama::test {
namespace {

using testing::IsEmpty;
using testing::Not;

constexpr const char* needs_own_disk =
    "Wine's server, which opens every file, sees no private mount";

struct Writer {
    std::string name;
    std::string arguments; ///< It writes under `disk`.
    std::string setup;     ///< Arguments that put earlier files there.
};

std::ostream& operator<<(std::ostream& out, const Writer& writer) {
    return out << writer.name;
}

std::vector<Writer> writers() {
    const std::string build = "build box.obj -o disk/b.wmo";
    const std::string bake = "bake disk/b.wmo --quality draft --texel-size 0.25 -o ";
    std::vector<Writer> all{
        {"Save", "trace maps/m.map --show entities --time 500 --save disk/a.save",
         "trace maps/m.map --show events --save disk/a.save"},
        {"Convert", "convert m.mdl -o disk/a.mdx", "convert m.mdl -o disk/a.mdx --version 1000"},
        {"Export", "convert m.mdl -o disk/new/a.glb"},
        {"Fix", "check m.mdl --fix -o disk/a.mdl"},
        {"Build", build + " --scale 2", build},
        {"Bake", bake + "disk/lit/b.wmo", build},
        {"BakeInPlace", bake + "disk/b.wmo", build}};
    for (const std::string format : {"png", "jpg", "webp", "gif", "mp4", "webm", "wav"}) {
        all.push_back(
            {format,
             "render m.mdl --fps 4 --size 256 --turntable --duration 1000 -o disk/a." + format});
    }
    return all;
}

class Mishap : public Workshop {
protected:
    /// The texture becomes noise, so that a clip fills many pages and a disk can run out midway.
    Mishap() {
        std::minstd_rand random;
        std::vector<Rgba> noise(32 * 32);
        std::ranges::generate(noise, [&] {
            return Rgba{static_cast<int>(random() % 256), 90, static_cast<int>(random() % 256),
                        255};
        });
        scratch.write("red.png", png(32, noise));
    }
    void prepare(const std::string& setup = {}) {
        ASSERT_EQ(shell("rm -rf disk && mkdir disk").status, 0);
        ASSERT_EQ(setup.empty() ? 0 : run(setup).status, 0);
    }

    bool can_mount() const { return shell("unshare -rm mount -t tmpfs none maps").status == 0; }

    /// Runs it while `disk` is a real file system of its own, with only this many pages free.
    Outcome run_with_room(std::size_t pages, const std::string& arguments) const {
        scratch.write("small-disk.sh", fmt::format(R"(set -e
            mv disk kept && mkdir disk && mount -t tmpfs -o size=16m none disk
            cp -a kept/. disk && rm -r kept
            fallocate -l $((($(stat -f -c %a disk) - {}) * $(stat -f -c %S disk))) disk/filler
            set +e; '{}' {}; status=$?
            rm disk/filler && cp -a disk kept && umount disk && rmdir disk && mv kept disk
            exit $status)",
                                                   pages, program, arguments));
        return shell("unshare -rm sh small-disk.sh");
    }

    /// What the files that are new in `after` take.
    static std::size_t pages_of(const Contents& after, const Contents& before = {}) {
        const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
        std::size_t pages = 0;
        for (const std::string& name : differences(before, after)) {
            pages += (after.at(name).size() + page - 1) / page;
        }
        return pages;
    }

    static void expect_advice(const Outcome& outcome, const std::string& advice) {
        EXPECT_EQ(outcome.status, 4) << outcome.err;
        EXPECT_THAT(outcome.err, HasSubstr(advice));
    }
};

class Writing : public Mishap, public testing::WithParamInterface<Writer> {};

TEST_P(Writing, FullDiskChangesNothingAndSaysWhatToDo) {
    DIORAMA_SKIP_ON_WINDOWS(needs_own_disk);
    if (!can_mount()) {
        GTEST_SKIP() << "this user may not make a mount namespace";
    }
    const auto& [name, arguments, setup] = GetParam();
    prepare(setup);
    const Contents before = contents("disk");
    ASSERT_LE(run(arguments).status, 1);
    const std::size_t needed = pages_of(contents("disk"), before);
    ASSERT_GT(needed, 0);

    prepare(setup);
    expect_advice(run_with_room(needed - 1, arguments), "free some space");
    EXPECT_THAT(differences(before, contents("disk")), IsEmpty());
    EXPECT_EQ(shell("find disk -mindepth 1 -type d -empty").out, "");
}

// A limit on the size of files kills the process in the very write that passes it.
TEST_P(Writing, KillInMidWriteChangesNothing) {
    DIORAMA_SKIP_ON_WINDOWS("Windows has no limit on the size of files");
    const auto& [name, arguments, setup] = GetParam();
    prepare(setup);
    const Contents before = contents("disk");
    const Outcome killed = run(arguments + " -q >/dev/null",
                               "MESA_SHADER_CACHE_DISABLE=true prlimit --core=0 --fsize=300");
    EXPECT_TRUE(killed.status == 128 + SIGXFSZ || killed.err.find("ffmpeg") != std::string::npos)
        << killed.status << killed.err;
    EXPECT_THAT(differences(before, contents("disk")), IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(, Writing, testing::ValuesIn(writers()));

TEST_F(Mishap, KillWhileFfmpegEncodesLeavesNothing) {
    DIORAMA_SKIP_ON_WINDOWS(needs_sh);
    const auto fake =
        scratch.write("bin/ffmpeg", "#!/bin/sh\nhead -c 4096 >/dev/null; kill -KILL $PPID");
    std::filesystem::permissions(fake, std::filesystem::perms::owner_all);
    prepare();
    EXPECT_EQ(run("render m.mdl --size 32 -o disk/a.mp4", "PATH=$PWD/bin:$PATH").status,
              128 + SIGKILL);
    EXPECT_THAT(contents("disk"), IsEmpty());
}

TEST_F(Mishap, BatchStopsOnAFullDiskAndLaterGoesOn) {
    DIORAMA_SKIP_ON_WINDOWS(needs_own_disk);
    if (!can_mount()) {
        GTEST_SKIP() << "this user may not make a mount namespace";
    }
    const std::string batch = "batch m.mdl box.obj --size 32 --threads 1 -o disk";
    prepare(batch);
    const Contents whole = contents("disk");
    for (std::size_t pages = 0; pages <= pages_of(whole); ++pages) { // The journal takes one more.
        prepare();
        expect_advice(run_with_room(pages, batch), "free some space");
        for (const auto& [name, bytes] : contents("disk")) {
            EXPECT_TRUE(!name.ends_with(".png") || bytes == whole.at(name)) << name;
            EXPECT_THAT(name, Not(HasSubstr(".diorama-")));
        }
        EXPECT_EQ(run(batch).status, 0);
        EXPECT_THAT(differences(whole, contents("disk")), IsEmpty()) << pages;
    }
}

TEST_F(Mishap, DemoOnAFullDiskLeavesNothing) {
    DIORAMA_SKIP_ON_WINDOWS(needs_own_disk);
    if (!can_mount()) {
        GTEST_SKIP() << "this user may not make a mount namespace";
    }
    prepare();
    expect_advice(run_with_room(20, "demo -o disk/demo"), "free some space");
    EXPECT_TRUE(std::filesystem::is_empty(scratch / "disk"));
}

// Without /proc a file cannot be nameless, as on a network's disk or on one of Windows.
TEST_F(Mishap, WritesThroughAHiddenNameWhereItMust) {
    DIORAMA_SKIP_ON_WINDOWS(needs_own_disk);
    if (!can_mount() || shell(fmt::format("grep -q '__[at]san_init' '{}'", program)).status == 0) {
        GTEST_SKIP() << "this user may not make a mount namespace, or a sanitizer needs /proc";
    }
    prepare("convert m.mdl -o disk/a.mdx");
    const Contents usual = contents("disk");
    prepare();
    const std::string no_proc = R"(unshare -rm sh -c 'mount -t tmpfs none /proc && exec "$@"' sh )";
    EXPECT_EQ(run("convert m.mdl -o disk/a.mdx", no_proc).status, 0);
    EXPECT_THAT(differences(usual, contents("disk")), IsEmpty());

    run("convert m.mdl --version 1000 -o disk/a.mdx", no_proc + "prlimit --core=0 --fsize=300");
    EXPECT_THAT(differences(usual, contents("disk")),
                testing::ElementsAre(testing::StartsWith(".diorama-")));
}

TEST_F(Mishap, ResultThatCannotBePrintedIsStatusFourWithAdvice) {
    // Descriptor 5 is a pipe whose reader has gone.
    const std::string closed_pipe = "rm -f pipe; mkfifo pipe; exec 4<>pipe 5>pipe 4<&-;";
    for (const std::string arguments :
         {"--help", "--version", "info m.mdl", "trace m.mdl --show pose --duration 9000",
          "check m.mdl", "explain m --map maps/m.map", "convert m.mdl -o a.mdx --json",
          "build box.obj -o b.wmo", "bake b.wmo --visibility-only", "render m.mdl -o a.wav",
          "batch m.mdl -o out --format wav"}) {
        SCOPED_TRACE(arguments);
        expect_advice(run(arguments + " >/dev/full"), "free some space");
        expect_advice(run(arguments + " >&5", closed_pipe), "stopped reading");
        expect_advice(run(arguments + " >&-"), "that is open");
    }
}

TEST_F(Mishap, WarningsThatCannotBePrintedDoNotStopOrSpoilTheWork) {
    std::filesystem::remove(scratch / "red.png");
    const std::string render = "render m.mdl --size 16 --fps 2 -o ";
    ASSERT_THAT(run(render + "usual.webp").err, HasSubstr("texture-missing"));
    for (const std::string redirection : {" 2>&5", " 2>&-", " 2>/dev/full"}) {
        const Outcome outcome = run(fmt::format("{}a.webp{}", render, redirection),
                                    "rm -f a.webp pipe; mkfifo pipe; exec 4<>pipe 5>pipe 4<&-;");
        EXPECT_EQ(outcome.status, 0) << redirection;
        EXPECT_TRUE(text("a.webp") == text("usual.webp")) << redirection;
    }
}

TEST_F(Mishap, MissingFfmpegLeavesNothingAndSaysWhatToInstall) {
    prepare();
    for (const std::string arguments :
         {"render m.mdl -o disk/a.gif", "render m.mdl -o disk/a.mp4", "render m.mdl -o disk/a.webm",
          "batch m.mdl -o disk --format mp4"}) {
        expect_advice(run(arguments + " --size 8", "PATH=/nowhere"), "install ffmpeg");
    }
    EXPECT_EQ(shell("find disk -name 'a.*' -o -name 'm.*' -o -name '*.tmp'").out, "");
}

TEST_F(Mishap, MissingDriverLeavesNothingAndSaysWhatToInstall) {
    DIORAMA_SKIP_ON_WINDOWS("it hides libraries of Linux");
    prepare();
    scratch.write("spare.mdl", mdl(textures({"red.png", "spare.png"}) +
                                   materials({layer("None", 0)}) + quad(0)));
    for (const std::string arguments :
         {"render m.mdl -o disk/a.png", "render m.mdl -o disk/a.mp4", "batch m.mdl -o disk",
          "check spare.mdl --fix -o disk/a.mdl"}) {
        SCOPED_TRACE(arguments);
        expect_advice(run(arguments, "__EGL_VENDOR_LIBRARY_FILENAMES=/nowhere.json"),
                      "libgl1-mesa-dri");
    }
    EXPECT_EQ(shell("find disk -name 'a.*' -o -name 'm.*' -o -name '*.tmp'").out, "");
}

// An empty file that comes first in the search makes a library fail to load.
TEST_F(Mishap, MissingLibraryIsAnErrorAndNoAbort) {
    DIORAMA_SKIP_ON_WINDOWS("it hides libraries of Linux");
    for (const char* name :
         {"egl/libEGL.so.1", "gl/libGL.so.1", "gl/libOpenGL.so.0", "assimp/libassimp.so.5"}) {
        scratch.write(name, "");
    }
    expect_advice(run("render m.mdl -o a.png", "LD_LIBRARY_PATH=egl"), "libegl1");
    expect_advice(run("render m.mdl -o a.png", "LD_LIBRARY_PATH=gl"), "libgl1");
    scratch.write("box.fbx", "; FBX 7.4.0 project file\n");
    expect_advice(run("build box.fbx -o a.wmo", "LD_LIBRARY_PATH=assimp"), "install Assimp");
    EXPECT_EQ(shell("ls a*.*").out, "");
}

} // namespace
} // namespace diorama::test
