#include "demo/demo.hpp"
#include "diorama/check.hpp"
#include "diorama/level.hpp"
#include "support/check.hpp"
#include "support/scratch.hpp"
#include "support/system.hpp"

#include <algorithm>
#include <set>

namespace diorama::demo {
namespace {

using namespace std::chrono_literals;
using test::must;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Demo : public testing::Test {
protected:
    void SetUp() override { ASSERT_TRUE(write_sources(folder.path())); }

    /// With nothing mounted but the demo's folder.
    Stage play(std::string_view model, const std::string& sequence) const {
        Files files;
        EXPECT_TRUE(files.mount(folder.path()));
        Stage stage{files};
        must(stage.add(model, {.play = {sequence}}));
        return stage;
    }

    test::Scratch folder;
};

TEST_F(Demo, EverySequencePlaysWithoutWarningsAndEveryEventResolves) {
    const std::vector<std::pair<std::string, std::string>> plays{
        {"portal.mdl", "Stand"},     {"portal.mdl", "Death"}, {"mine.mdl", "Stand"},
        {"mine.mdl", "Death Spell"}, {"walker.mdl", "Walk"},  {"pip.json", "Walk and wave"}};
    std::set<std::string> families;
    for (const auto& [model, sequence] : plays) {
        Stage stage = play(model, sequence);
        stage.advance(6s);
        for (const Event& event : stage.events()) {
            EXPECT_TRUE(event.resolved) << event.node;
            families.insert(event.family);
        }
        EXPECT_THAT(test::codes(stage.take_warnings()), IsEmpty()) << model << ", " << sequence;
    }
    EXPECT_THAT(families, ElementsAre("FPT", "SND", "SPN", "UBR"));
}

TEST_F(Demo, DeathSpellShowsBlastScorchAndFireAtOnceWithSound) {
    Stage stage = play("mine.mdl", "Death Spell");
    stage.advance(650ms);
    EXPECT_EQ(stage.census().children, 0);
    stage.advance(550ms);
    EXPECT_EQ(stage.sounds().size(), 1);
    EXPECT_GT(stage.census().children, 1) << "the blast and its debris";
    EXPECT_EQ(stage.census().decals, 1);

    // The blast is gone by now, so the particles that remain are the mine's own fire.
    stage.advance(1800ms);
    EXPECT_EQ(stage.census().children, 0);
    EXPECT_GT(stage.census().particles, 20);
}

TEST_F(Demo, WalkerLeavesLeftAndRightPrintsInTurnOnUnevenGround) {
    Stage stage = play("walker.mdl", "Walk");
    stage.advance(6s);
    const std::span<const Event> steps = stage.events();
    ASSERT_EQ(steps.size(), 20);
    EXPECT_EQ(stage.sounds().size(), 20);
    for (std::size_t i = 0; i < steps.size(); ++i) {
        EXPECT_EQ(steps[i].id, i % 2 == 0 ? "DFTL" : "DFTR");
    }
    const auto [low, high] =
        std::ranges::minmax(steps, {}, [](const Event& step) { return step.position.z; });
    EXPECT_GT(high.position.z - low.position.z, 30);
}

TEST_F(Demo, AllIsCleanAndTheSceneRunsToItsEndAndSetsOffTheMine) {
    must(make_keep(folder.path(), {},
                   {[](const Diagnostic& warning) { ADD_FAILURE() << to_string(warning); }}));
    for (const Finding& finding :
         must(check_files({}, {{core::text_of(folder.path())}})).findings) {
        ADD_FAILURE() << finding.file << ": " << finding.code->code << ": " << finding.message;
    }
    Files files;
    ASSERT_TRUE(files.mount(folder.path()));
    Stage stage{files};
    Level level{stage, {.strict = true}};
    must(level.load_map("maps/scene.map"));
    level.advance(15s);
    EXPECT_FALSE(level.scripts_running());
    EXPECT_LT(level.find("pip")->origin().x, -200) << "through the gate";
    EXPECT_EQ(std::ranges::count(stage.events(), "UBR", &Event::family), 1);
    EXPECT_GT(std::ranges::count(stage.events(), "FPT", &Event::family), 20);
    EXPECT_THAT(test::codes(stage.take_warnings()), IsEmpty());
}

TEST_F(Demo, RerunRestoresWhatIsMissing) {
    const core::Bytes stone = folder.read("Textures/Stone.png");
    ASSERT_TRUE(std::filesystem::remove(folder / "Textures/Stone.png"));
    EXPECT_TRUE(write_sources(folder.path()));
    EXPECT_EQ(folder.read("Textures/Stone.png"), stone);
}

TEST_F(Demo, ChangedFileIsKeptAndNamed) {
    const std::string edited = std::string{core::as_text(folder.read("mine.mdl"))} + "// Mine.\n";
    folder.write("mine.mdl", edited);
    const Diagnostic error = test::failure(write_sources(folder.path()));
    EXPECT_EQ(error.code, "demo-file-changed");
    EXPECT_THAT(to_string(error), HasSubstr("mine.mdl"));
    EXPECT_TRUE(core::as_text(folder.read("mine.mdl")) == edited);
}

TEST(DemoNextSteps, QuotePathsForTheShell) {
    EXPECT_THAT(next_steps("it's here"),
                HasSubstr(test::on_windows() ? R"( info "it's here/portal.mdl")"
                                             : R"( info 'it'\''s here/portal.mdl')"));
}

} // namespace
} // namespace diorama::demo
