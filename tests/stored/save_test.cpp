// Saves, and the scripts' state within them.
#include "stored/stored.hpp"

namespace diorama::test {
namespace {

struct Game {
    explicit Game(std::string_view folder) : stage{mounted(stored(folder))} {}

    std::vector<std::string> prints_until(Time time) {
        level.advance(time - level.time());
        std::vector<std::string> lines;
        for (const Print& print : level.prints()) {
            lines.push_back(print.text.substr(0, print.text.find('\n')));
        }
        return lines;
    }

    Stage stage;
    Level level{stage};
};

/// When this fails after a change to the compiler, see "Saved state" in docs/scripts.md.
TEST(StoredSave, ThreadsThatWaitInEveryKindOfPlaceGoOn) {
    Game game{"1/threads"};
    must(game.level.restore(stored("1/threads/threads.save")));
    EXPECT_EQ(game.level.time(), 1s);
    const std::vector<std::pair<Time, std::vector<std::string>>> expected{
        {1250ms, {}},
        {1750ms, {"statements 17"}},
        {2250ms, {"nested deep 10 bell 1"}},
        {2750ms, {"operands 95"}},
        {3250ms, {"arguments 2 3 0 0 lift 9"}},
        {3750ms, {"target 440"}},
        {4250ms, {"init amber 10"}},
        {4750ms, {"mover 0 0 90", "thread 0"}},
        {5250ms, {"eachFrame 1"}},
        {5750ms, {"waitUntil"}},
        {6250ms, {"spawn flour", "signal bell"}},
        {8000ms,
         {"lap 1", "lap 2", "globals 12 0 -4 0.5 the cat lift 1", "cvar rye", "random 2843"}}};
    for (const auto& [time, lines] : expected) {
        EXPECT_EQ(game.prints_until(time), lines) << "by " << time / 1ms << " ms";
        // What it saves in turn, in today's version, must serve as well.
        must(game.level.restore(game.level.save(), "again"));
    }
    EXPECT_FALSE(game.level.scripts_running());
    EXPECT_THAT(codes(game.stage.take_warnings()), IsEmpty());
}

TEST(StoredSave, EntitiesOfEveryClassStandAsTheyStoodAndGoOn) {
    Game game{"1/classes"};
    must(game.level.restore(stored("1/classes/classes.save")));
    EXPECT_EQ(game.level.time(), 2500ms);
    EXPECT_EQ(game.level.loops().size(), 1);
    std::string text = "# restored\n" + describe(game.level) + "# at 4 s\n";
    for (const std::string& line : game.prints_until(4s)) {
        // Without the places, which scripts print to six decimals.
        text += line.substr(0, line.find(' ', line.find(' ') + 1)) + '\n';
    }
    expect_pinned(stored("pins/classes.txt"), text + describe(game.level));
    EXPECT_THAT(codes(game.stage.take_warnings()), IsEmpty());
}

} // namespace
} // namespace diorama::test
