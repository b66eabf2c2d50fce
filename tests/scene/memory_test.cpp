#include "support/playing.hpp"

#include "heap.hpp"

namespace diorama::test {
namespace {

/// Less than a leak of one pointer for each round would add up to.
constexpr std::int64_t heap_slack = 4096;

/// How many more bytes are live after all the rounds than after the first fifth of them.
std::int64_t growth_over(int rounds, const std::function<void()>& round) {
    std::int64_t settled = 0;
    for (int i = 0; i < rounds; ++i) {
        round();
        settled = i == rounds / 5 ? live_heap_bytes() : settled;
    }
    return live_heap_bytes() - settled;
}

TEST(Memory, CounterSeesWhatAStageTakes) {
    Playing playing{""};
    const std::int64_t before = allocation_count();
    EXPECT_GT(growth_over(100, [&] { must(playing.stage.add("model.mdl")); }), heap_slack);
    EXPECT_GT(allocation_count(), before + 100);
}

TEST(Memory, SelfSpawningModelStaysConstant) {
    Playing playing{quad(0) + event("SPNxSELF", "0, 100, 400"), {.limits = {.children = 32}}};
    EXPECT_LT(growth_over(800, [&] { playing.stage.advance(1s); }), heap_slack);
    EXPECT_EQ(playing.stage.census().children, 32);
}

TEST(Memory, AnHourOfDeathsStaysConstant) {
    Playing playing{busy_blocks(), {.files = busy_files(), .options = {.threads = 1}}};
    const auto die = [&] {
        playing.play("Death").stage.advance(1200ms);
        playing.stage.remove(playing.id);
        playing.id = must(playing.stage.add("model.mdl"));
        playing.stage.advance(800ms);
        playing.view();
    };
    EXPECT_LT(growth_over(1800, die), heap_slack);
    EXPECT_EQ(playing.stage.time(), 1h);
    EXPECT_GT(playing.stage.census().children, 0);
    EXPECT_GT(playing.stage.census().decals, 0);
}

TEST(Memory, SteadyPlayingAllocatesNothing) {
    Playing playing{
        R"(Bone "b" { Billboarded, )" + sliding() + "}" + quad(0, 0, 10, bound_to("0")) +
        emitter("Parent 0, static EmissionRate 200, static Speed 9, Both, SortPrimsFarZ,") +
        emitter(burst(20)) +
        R"(RibbonEmitter "r" { Parent 0, EmissionRate 30, LifeSpan 1, MaterialID 0, }
            Light "l" { })"};
    const auto play_five_seconds = [&] {
        for (int i = 0; i < 250; ++i) {
            playing.stage.advance(20ms);
            playing.view();
        }
    };
    play_five_seconds();
    const std::int64_t before = allocation_count();
    play_five_seconds();
    EXPECT_EQ(allocation_count(), before);
    EXPECT_GT(playing.sprites().size(), 400);
}

} // namespace
} // namespace diorama::test
