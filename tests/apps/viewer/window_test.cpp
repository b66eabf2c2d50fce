// The viewer in a real window, on either system.
#include "apps/viewer/in_window.hpp"
#include "demo/demo.hpp"

namespace diorama::test {
namespace {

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
    answer("Save a picture");
    const std::string command = clipboard();
    ASSERT_THAT(command, testing::StartsWith("diorama render m.mdl"));
    const Image saved = picture(on_windows() ? "pictures/m-view.png" : "m-view.png");
    EXPECT_EQ(on_display('\'' + program + '\'' + command.substr(command.find(' '))).status, 0);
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
    EXPECT_EQ(state()["group"], 2);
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
    EXPECT_THAT(state()["file"].get<std::string>(),
                testing::ContainsRegex("/cache/.iorama/demo-.*/portal.mdl$"));
}

TEST_F(InWindow, DroppedFileOpensWhateverItsScript) {
    scratch.write("模型 Модели/兵士.mdl", text("m.mdl"));
    start("m.mdl --time 0");
    drop("模型 Модели/兵士.mdl");
    await({{"loads", 2}, {"error", nullptr}, {"letters_lacking", 0}});
    EXPECT_THAT(state()["file"].get<std::string>(), testing::EndsWith("兵士.mdl"));
    await_window("mdl - Diorama$");
}

TEST_F(InWindow, SoundReachesTheSpeaker) {
    must(demo::write_sources(scratch.path()));
    // This driver of SDL's writes to a file.
    start_display();
    launch(fmt::format("SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=heard.raw '{}' view mine.mdl "
                       "--sequence 'Death Spell' --samples 1 --json",
                       program));
    wait_until([this] { return text("heard.raw").find_first_not_of('\0') != std::string::npos; },
               [this] { return "it is silent. " + text("errors"); });
}

TEST_F(InWindow, WithNoDisplayItSaysSo) {
    DIORAMA_SKIP_ON_WINDOWS("Windows always has a display");
    const Outcome outcome =
        run("view m.mdl", "env -u DISPLAY -u WAYLAND_DISPLAY -u XDG_RUNTIME_DIR");
    EXPECT_EQ(outcome.status, 4);
    EXPECT_THAT(outcome.err, HasSubstr("there is no display"));
}

} // namespace
} // namespace diorama::test
