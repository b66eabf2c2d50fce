// What only the viewer for Windows does. With DIORAMA_SCREENSHOTS, a folder, each keeps a picture
// of the screen there.
#include "apps/viewer/in_window.hpp"

namespace diorama::test {
namespace {

class UnderWine : public InWindow {
protected:
    void SetUp() override {
        if (!on_windows()) {
            GTEST_SKIP() << "DIORAMA_EXE names no Windows program";
        }
    }

    Image screenshot(const std::string& name) const {
        const Outcome outcome = on_display(fmt::format(
            R"(sh -c 'ffmpeg -v error -y -f x11grab -draw_mouse 0 -i "$DISPLAY" -frames:v 1 {0}.png && )"
            R"(cp {0}.png "${{DIORAMA_SCREENSHOTS:-cache}}"')",
            name));
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return picture(name + ".png");
    }

    /// As Explorer starts it, with neither a console nor pipes.
    void launch_from_explorer(const std::string& arguments, const char* variables = "") {
        launch(fmt::format(
            R"(WINEDEBUG=-all,+msgbox {} '{}' start /wait /unix "${{DIORAMA_EXE%.exe}}-view.exe" {})",
            variables, DIORAMA_WINE, arguments));
    }

    /// Wine's trace tells the text of the box.
    void expect_message_box(const std::string& name, const char* words, int status) const {
        const std::string box = await_window("^Diorama$");
        wait_until([&] { return text("errors").find("msgbox") != std::string::npos; },
                   [] { return "it shows no message box"; });
        screenshot(name);
        input("windowfocus --sync " + box + " key Return");
        await_exit(status);
        EXPECT_THAT(text("errors"), testing::ContainsRegex(fmt::format("msgbox.*{}", words)));
    }
};

bool is_mostly_green_in_the_middle(const Image& screen) {
    const std::size_t at =
        4 * (std::size_t{1} * screen.width * (screen.height / 2) + screen.width * 2 / 5);
    return screen.pixels[at + 1] > 100 && screen.pixels[at] < 50 && screen.pixels[at + 2] < 50;
}

TEST_F(UnderWine, ModelDroppedOnTheProgramHasTheTexturesOfTheGameInTheRegistry) {
    scratch.write("Spiele/WC3/war3.mpq", "PK\x05\x06" + std::string(18, '\0'));
    scratch.write("Spiele/WC3/Textures/Own.png", png(1, {{0, 255, 0, 255}}));
    scratch.write("模型 Модели/兵士.mdl",
                  mdl(textures({"Textures\\Own.png"}) + materials({layer("None", 0)}) + quad(0)));
    start_display();
    set_in_registry(R"(HKCU\Software\Blizzard Entertainment\Warcraft III)", "InstallPath",
                    windows_path("Spiele/WC3"));
    launch_from_explorer("'" + windows_path("模型 Модели/兵士.mdl") + "'");
    await_window("mdl - Diorama$");
    wait_until([this] { return is_mostly_green_in_the_middle(screenshot("installed-game")); },
               [] { return "the game's texture does not show"; });
}

TEST_F(UnderWine, DialogsOpenAFileAndMountAFolderWhichIsRemembered) {
    scratch.write("other/second.mdl", text("m.mdl"));
    start("m.mdl --time 0");
    input("key ctrl+o");
    await_window("^Open$");
    screenshot("open-dialog");
    answer("Open", windows_path("other/second.mdl"));
    await({{"loads", 2}, {"error", nullptr}});
    EXPECT_THAT(state()["file"].get<std::string>(), testing::EndsWith("other/second.mdl"));

    input("key ctrl+m");
    answer("Mount a folder", windows_path("other"));
    await({{"loads", 3}});
    EXPECT_EQ(json::parse(text("settings/Diorama/viewer.json"))["mounts"],
              json::array({"Z:" + (scratch / "other").string()}));
}

TEST_F(UnderWine, At192DotsAnInchAllIsTwiceAsLargeAndClicksLand) {
    start_display("1800x1120");
    set_in_registry(R"(HKCU\Control Panel\Desktop)", "LogPixels", "192", "REG_DWORD");
    start("m.mdl --time 0");
    await({{"scale", 2}});
    // Windows would give a program that it stretches half as many pixels.
    EXPECT_GT(state()["viewport"][3], 700);
    input(spot("timeline", 0.75) + " click 1");
    await_that([](json& now) { return now["time_ms"] >= 745 && now["time_ms"] <= 755; });
    screenshot("192-dpi");
}

TEST_F(UnderWine, BadOptionGoesToAPipeOrElseToAMessageBox) {
    start_display();
    const Outcome piped = on_display(
        fmt::format(R"('{}' "${{DIORAMA_EXE%.exe}}-view.exe" --colour red)", DIORAMA_WINE));
    EXPECT_EQ(piped.status, 2);
    EXPECT_THAT(piped.err, HasSubstr("--colour"));

    launch_from_explorer("--colour red");
    expect_message_box("bad-option", "--colour", 2);
}

TEST_F(UnderWine, WithNoDriverItSaysWhatToDo) {
    constexpr const char* no_driver = "MESA_GL_VERSION_OVERRIDE=2.1";
    start_display();
    const Outcome piped = on_display(fmt::format("{} '{}' view m.mdl", no_driver, program));
    EXPECT_EQ(piped.status, 4);
    EXPECT_THAT(piped.err, HasSubstr("install the latest driver"));

    launch_from_explorer("m.mdl", no_driver);
    expect_message_box("no-driver", "install the latest driver", 4);
}

} // namespace
} // namespace diorama::test
