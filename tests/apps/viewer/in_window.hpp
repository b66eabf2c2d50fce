// Runs the viewer under Xvfb, with real input events. It says its state as JSON. With DIORAMA_EXE,
// it is the diorama-view.exe beside that, in a Wine prefix of the test's own.
#pragma once

#include "apps/cli/command.hpp"

#include <thread>

namespace diorama::test {

class InWindow : public Command {
protected:
    ~InWindow() override {
        if (on_windows()) {
            shell(
                R"(for own in "$PWD"/wine/display-*; do WINEPREFIX=$own wineserver --kill; done)");
        }
        shell("kill -KILL $(cat viewer.pid); kill $(cat server.pid)");
    }

    /// The wait is long only so that a broken test ends.
    static void wait_until(const std::function<bool()>& holds,
                           const std::function<std::string()>& complaint) {
        for (int tries = 0; !holds(); ++tries) {
            if (tries == 6000) {
                throw std::runtime_error{complaint()};
            }
            std::this_thread::sleep_for(std::chrono::milliseconds{10});
        }
    }

    void start_display(const char* size = "900x560") {
        shell(fmt::format("Xvfb -displayfd 3 -screen 0 {}x24 -nolisten tcp -noreset 3>display "
                          ">server.log 2>&1 & echo $! >server.pid",
                          size));
        wait_until([this] { return text("display").ends_with('\n'); },
                   [this] { return text("server.log"); });
        environment_ = fmt::format("env -u WAYLAND_DISPLAY DISPLAY=:{} SDL_AUDIODRIVER=dummy ",
                                   core::trim(text("display")));
        if (on_windows()) {
            make_wine_prefix();
        } else {
            environment_ += R"(XDG_CONFIG_HOME="$PWD/settings" XDG_CACHE_HOME="$PWD/cache" )";
        }
    }

    /// Runs a command on the display, and does not wait for it.
    void launch(const std::string& command) {
        shell(fmt::format("rm -f status states; ({} {} >states 2>errors & echo $! >viewer.pid; "
                          "wait $!; echo $? >status) >/dev/null 2>&1 & true",
                          environment_, command));
    }

    void start(const std::string& arguments) {
        if (environment_.empty()) {
            start_display();
        }
        launch(fmt::format("'{}' view {} --json", program, arguments));
        await({{"busy", false}, {"error", nullptr}});
        window_ = await_window("Diorama$");
        focus_viewer();
    }

    Outcome on_display(const std::string& command) const { return shell(environment_ + command); }

    /// Gives the number of the first window that has such a title.
    std::string await_window(const std::string& title) const {
        std::string found;
        wait_until(
            [&] {
                found = on_display("xdotool search --onlyvisible --name '" + title + "'").out;
                return !found.empty();
            },
            [&] { return "no window is called " + title + ". " + text("errors"); });
        return found.substr(0, found.find('\n'));
    }

    /// There is no window manager to do it.
    void focus_viewer() const {
        input(fmt::format("windowfocus --sync {0} mousemove --window {0} 400 200", window_));
    }

    /// Answers the question for a path. With none, it takes the one that is offered.
    void answer(const std::string& title, const std::string& path = {}) const {
        await({{"asking", true}});
        if (on_windows()) {
            input("windowfocus --sync " + await_window('^' + title + '$'));
        }
        if (!path.empty()) {
            input("type '" + path + "'");
        }
        input("key Return");
        await({{"asking", false}});
        focus_viewer();
    }

    void drop(const std::string& file) const {
        ASSERT_EQ(
            on_display(fmt::format(R"('{}' {} "file://$PWD/{}")", DIORAMA_DROP, window_, file))
                .status,
            0);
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
        ASSERT_EQ(on_display("xdotool " + actions).status, 0);
    }

    /// A share of the way along an area that the state names.
    std::string spot(const char* area, double share) const {
        const std::array<double, 4> box = state()[area];
        return fmt::format("mousemove --window {} {:.0f} {:.0f}", window_, box[0] + share * box[2],
                           box[1] + box[3] / 2);
    }

    std::string clipboard() const { return on_display("xclip -o -selection clipboard").out; }

    void await_exit(int status = 0) const {
        wait_until([this] { return text("status").ends_with('\n'); },
                   [this] { return state().dump(); });
        EXPECT_EQ(text("status"), fmt::format("{}\n", status)) << text("errors");
    }

    /// The value is a text, unless a `type` is given.
    void set_in_registry(const std::string& key, const std::string& name, const std::string& value,
                         const char* type = "REG_SZ") const {
        const Outcome outcome = on_display(fmt::format(
            R"('{}' reg add '{}' /f /v '{}' /t {} /d '{}')", DIORAMA_WINE, key, name, type, value));
        ASSERT_EQ(outcome.status, 0) << outcome.err;
    }

    /// Of a name in the scratch folder, as a Windows program writes it.
    std::string windows_path(std::string_view name) const {
        std::string path = "Z:" + (scratch / name).string();
        std::ranges::replace(path, '/', '\\');
        return path;
    }

private:
    /// It has its own registry, and its user's folders lie in the scratch folder. The drive C: is
    /// that of the project's prefix, which is large.
    void make_wine_prefix() {
        ASSERT_EQ(
            shell(fmt::format(
                      "env -u DISPLAY '{}' cmd /c exit && mkdir wine settings cache pictures && "
                      R"(ln -s "${{DIORAMA_WINE_HOME:-${{XDG_CACHE_HOME:-$HOME/.cache}})"
                      R"(/diorama/windows/wine}}/base" wine)",
                      DIORAMA_WINE))
                .status,
            0);
        environment_ += R"(DIORAMA_WINE_HOME="$PWD/wine" )";
        for (const auto& [name, folder] : {std::pair{"AppData", "settings"},
                                           {"Local AppData", "cache"},
                                           {"My Pictures", "pictures"}}) {
            set_in_registry(
                R"(HKCU\Software\Microsoft\Windows\CurrentVersion\Explorer\User Shell Folders)",
                name, windows_path(folder));
        }
    }

    std::string environment_; ///< What goes before a command, for it to run on the display.
    std::string window_;
};

} // namespace diorama::test
