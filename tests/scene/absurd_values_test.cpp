#include "support/playing.hpp"

namespace diorama::test {
namespace {

constexpr Limits small_pools{.particles = 64, .children = 16, .decals = 8};

/// Whether the model loads. If it does it is played, and must stay within its limits.
bool survives(const FileMap& files) {
    Stage stage{files_of(files, small_pools), {.threads = 1}};
    must(stage.set_ground({HeightMap{{-99, -99}, 198, 2, {0, 1, 2, 3}}}));
    const Result<InstanceId> id = stage.add("model.mdl");
    if (!id) {
        EXPECT_THAT(id.error().file, testing::HasSubstr("model.mdl"));
        return false;
    }
    for (const char* sequence : {"0", "1"}) {
        must(stage.play(*id, {.sequence = sequence}));
        stage.advance(700ms);
        EXPECT_LE(frame_of(stage).views.at(0).sprites.size(), 100 * small_pools.particles);
        EXPECT_LE(stage.census().children, small_pools.children);
        stage.bounds(*id);
    }
    return true;
}

/// Puts an absurd value in place of each number in one file, and counts the models that load.
int survivors(FileMap files, const std::string& path, std::size_t values_each) {
    constexpr std::array values{"nan", "4294967295", "inf", "-3e38",
                                "0",   "2147483647", "-1",  "1e-40"};
    const std::string text = files.at(path);
    int count = 0;
    std::size_t turn = 0;
    for (std::size_t at = 1; at < text.size(); ++at) {
        if (std::isdigit(text[at]) == 0 || (text[at - 1] != ' ' && text[at - 1] != 'K')) {
            continue;
        }
        const std::size_t length = text.find_first_not_of("0123456789.", at) - at;
        for (std::size_t i = 0; i < values_each; ++i) {
            files[path] = std::string{text}.replace(at, length, values[turn++ % values.size()]);
            SCOPED_TRACE(files[path].substr(at - std::min<std::size_t>(at, 40), 60));
            count += survives(files) ? 1 : 0;
        }
    }
    return count;
}

TEST(AbsurdValues, InAModelNeverHangOrCrash) {
    FileMap files = busy_files();
    files["model.mdl"] = model(busy_blocks());
    EXPECT_GT(survivors(files, "model.mdl", 4), 500);
}

TEST(AbsurdValues, InATableNeverHangOrCrash) {
    const FileMap files = with_tables(
        {{"model.mdl", model(event("SPLxMARK", "0"))},
         {"Splats/SplatData.slk",
          table({"MARK Dir=Art file=mark Scale=9 Rows=2 Columns=2 BlendMode=1 Lifespan=1 "
                 "Decay=1 UVLifespanStart=1 UVLifespanEnd=2 LifespanRepeat=1 StartA=9"})}});
    EXPECT_EQ(survivors(files, "Splats/SplatData.slk", 8), 10 * 8);
}

TEST(AbsurdValues, KeyThatIsNoNumberGivesTheDefaultAndAWarning) {
    Playing playing{R"(Bone "b" { )" +
                    track("Translation", "Linear, 0: { nan, 1, inf }, 1000: { 10, 0, 0 }") + "}"};
    EXPECT_TRUE(near(playing.at(500ms).node(0), {5, 0, 0}));
    EXPECT_THAT(playing.warnings(), testing::ElementsAre("not-a-number"));
}

} // namespace
} // namespace diorama::test
