// The viewer in a real window under Xvfb, with real input events. It says its state as JSON.
#include "apps/cli/command.hpp"
#include "demo/demo.hpp"

#include <thread>

namespace diorama::test {
namespace {

using namespace std::chrono_literals;

class InWindow : public Command {
protected:
    ~InWindow() override { shell("kill -KILL $(cat viewer.pid); kill $(cat server.pid)"); }

    /// The wait is long only so that a broken test ends.
    static void wait_until(const std::function<bool()>& holds,
                           const std::function<std::string()>& complaint) {
        for (int tries = 0; !holds(); ++tries) {
            if (tries == 6000) {
                throw std::runtime_error{complaint()};
            }
            std::this_thread::sleep_for(10ms);
        }
    }

    void start(const std::string& arguments) {
        shell("Xvfb -displayfd 3 -screen 0 900x560x24 -nolisten tcp -noreset 3>display >server.log "
              "2>&1 & echo $! >server.pid");
        wait_until([this] { return text("display").ends_with('\n'); },
                   [this] { return text("server.log"); });
        display_ = fmt::format("DISPLAY=:{}", core::trim(text("display")));
        shell(
            fmt::format("(env -u WAYLAND_DISPLAY {} SDL_AUDIODRIVER=dummy XDG_CONFIG_HOME=\"$PWD\" "
                        "XDG_CACHE_HOME=\"$PWD\" '{}' view {} --json "
                        ">states 2>errors & echo $! >viewer.pid; wait $!; echo $? >status) "
                        ">/dev/null 2>&1 & true",
                        display_, DIORAMA_COMMAND, arguments));
        await({{"busy", false}, {"error", nullptr}});
        input("mousemove 400 200");
    }

    json state() const {
        const std::string all = text("states");
        const std::vector<std::string_view> lines =
            core::split(std::string_view{all}.substr(0, all.rfind('\n') + 1), "\n");
        return lines.empty() ? json::object() : json::parse(lines.back());
    }

    void await_that(const std::function<bool(json&)>& holds) const {
        wait_until(
            [&] {
                json now = state();
                return !now.empty() && holds(now);
            },
            [this] { return state().dump() + text("errors"); });
    }

    void await(const json& wanted) const {
        SCOPED_TRACE(wanted.dump());
        await_that([&](json& now) {
            json merged = now;
            merged.update(wanted);
            return merged == now;
        });
    }

    void input(const std::string& actions) const {
        ASSERT_EQ(shell(display_ + " xdotool " + actions).status, 0);
    }

    /// A share of the way along an area that the state names.
    std::string spot(const char* area, double share) const {
        const std::array<double, 4> box = state()[area];
        return fmt::format("mousemove {:.0f} {:.0f}", box[0] + share * box[2], box[1] + box[3] / 2);
    }

    std::string clipboard() const { return shell(display_ + " xclip -o -selection clipboard").out; }

    void await_exit() const {
        wait_until([this] { return text("status").ends_with('\n'); },
                   [this] { return state().dump(); });
        EXPECT_EQ(text("status"), "0\n") << text("errors");
    }

private:
    std::string display_;
};

TEST_F(InWindow, LettersComeFromTheSystemsFonts) {
    // No font has the last, which Unicode has not assigned.
    scratch.write(
        "names.mdl",
        mdl("Sequences 1 { Anim \"攻击 공격 こうげき Удар \u0378\" { Interval { 0, 1000 }, } }"));
    start("names.mdl");
    await({{"letters_lacking", 1}});
}

TEST_F(InWindow, ModelChangesSequenceScrubsReloadsAndIsSavedAsItsCommandRendersIt) {
    start("m.mdl");
    await({{"sequence", 0}, {"playing", true}});
    input("key Down");
    await({{"sequence", 1}});
    input(spot("timeline", 0.9) + " mousedown 1 " + spot("timeline", 0.25) + " mouseup 1");
    await_that([](json& now) { return now["time_ms"] >= 245 && now["time_ms"] <= 255; });
    const json framed = state()["eye"];
    input(spot("viewport", 0.5) + " click 5");
    await_that([&](json& now) { return now["eye"] != framed; });

    const json before = state();
    const std::string whole = text("m.mdl");
    scratch.write("m.mdl", whole.substr(0, whole.size() / 2));
    await_that([](json& now) { return !now["error"].is_null() && now["loads"] == 1; });
    scratch.write("m.mdl", whole + "\n");
    await({{"loads", 2},
           {"error", nullptr},
           {"sequence", 1},
           {"time_ms", before["time_ms"]},
           {"eye", before["eye"]}});

    input("key ctrl+c ctrl+p");
    await({{"asking", true}});
    const std::string command = clipboard();
    ASSERT_THAT(command, testing::StartsWith("diorama render m.mdl"));
    input("key Return");
    await({{"asking", false}});
    const Image saved = picture("m-view.png");
    EXPECT_EQ(run(command.substr(command.find(' '))).status, 0);
    EXPECT_TRUE(saved == picture("m-view.png"));
    input("key ctrl+q");
    await_exit();
}

TEST_F(InWindow, WalkerGoesThroughADoorAndIsStoppedByAWall) {
    must(demo::write_sources(scratch.path()));
    ASSERT_EQ(run("build keep.project.json -o keep.wmo").status, 0);
    start("keep.wmo --time 0 --samples 1 --eye 11.6,-2,2.5 --target 11.6,-4,2.5");
    await({{"group", 1}});
    input("key 3 keydown w");
    // The store's far wall is at -10.44, and a person is 0.35 in radius.
    await_that([](json& now) { return now["eye"][1] < -10; });
    // Pushing on against it, the walker gets along it and no further into it.
    input("keydown d");
    await_that([](json& now) { return now["eye"][0] < 9; });
    input("keyup w keyup d");
    EXPECT_NEAR(state()["eye"][1].get<double>(), -10.09, 0.05);
    EXPECT_NEAR(state()["eye"][2].get<double>(), 1.8, 0.05);
    EXPECT_EQ(state()["group"], 3);
}

TEST_F(InWindow, PortalIsPlacedUndoneRedoneSavedAndBuilt) {
    must(demo::write_sources(scratch.path()));
    scratch.write(
        "own.project.json",
        R"({"format": "diorama-project", "version": 1, "mesh": "keep.obj", "up": "z", "find_portals": false})");
    start("own.project.json --time 0 --eye 6.8,2,2 --target 6.8,4.8,0");
    await({{"portals", 0}, {"unsaved", false}, {"streaming", false}});
    input("key p " + spot("viewport", 0.5) + " click 1");
    await({{"portals", 1}, {"unsaved", true}});
    input("key ctrl+z");
    await({{"portals", 0}, {"unsaved", false}});
    input("key ctrl+y");
    await({{"portals", 1}, {"unsaved", true}, {"busy", false}});

    input("key ctrl+q");
    await({{"asking", true}});
    input("key Escape");
    await({{"asking", false}, {"unsaved", true}});
    input("key ctrl+s ctrl+b");
    await({{"unsaved", false}, {"file", "own.wmo"}});
    EXPECT_EQ(json::parse(text("own.project.json"))["portals"].size(), 1);
    EXPECT_EQ(json::parse(run("info own.wmo --json").out)["counts"]["portals"], 1);
    input("key ctrl+q");
    await_exit();
}

TEST_F(InWindow, WithNoFileTheDemoOpens) {
    start("--time 0");
    EXPECT_THAT(state()["file"].get<std::string>(), testing::EndsWith("portal.mdl"));
}

TEST_F(InWindow, WithNoDisplayItSaysSo) {
    const Outcome outcome =
        run("view m.mdl", "env -u DISPLAY -u WAYLAND_DISPLAY -u XDG_RUNTIME_DIR");
    EXPECT_EQ(outcome.status, 4);
    EXPECT_THAT(outcome.err, HasSubstr("there is no display"));
}

} // namespace
} // namespace diorama::test
