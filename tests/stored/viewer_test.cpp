// The viewer's settings.
#include "stored/copy.hpp"
#include "support/system.hpp"

namespace diorama::test {
namespace {

/// Starts the viewer on a display of its own, and prints the first state in which it is idle.
constexpr std::string_view first_state = R"sh(
    mkfifo display states
    Xvfb -displayfd 3 -screen 0 900x560x24 -nolisten tcp -noreset 3>display & server=$!
    read -r number <display
    env -u WAYLAND_DISPLAY DISPLAY=":$number" SDL_AUDIODRIVER=dummy XDG_CONFIG_HOME="$PWD" \
        XDG_CACHE_HOME="$PWD" diorama view shard.mdl --json >states & viewer=$!
    timeout 60 grep -m 1 '"busy":false' states
    kill -KILL $viewer; kill $server; wait)sh";

TEST(StoredViewerSettings, MountWhatTheyRemember) {
    DIORAMA_SKIP_ON_WINDOWS("it starts the viewer with the folders of Linux");
    Copy copy{"1/viewer.json"};
    copy.relocate("viewer.json", "/tmp");
    copy.scratch.write("diorama/viewer.json", copy.read("viewer.json"));
    copy.scratch.write("models/shard.mdl", read_bytes(stored("1/batch/uploads/ann/shard.mdl")));
    copy.shell(first_state);
    ASSERT_THAT(copy.out, testing::Not(IsEmpty())) << copy.err;
    const json state = json::parse(copy.out);
    EXPECT_EQ(state["error"], nullptr);
    EXPECT_EQ(state["loads"], 1);
}

} // namespace
} // namespace diorama::test
