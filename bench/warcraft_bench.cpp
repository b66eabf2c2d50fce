// Parsing, posing and drawing a Warcraft III model.
#include "diorama/renderer.hpp"
#include "diorama/stage.hpp"
#include "figure.hpp"
#include "games/warcraft/format/read.hpp"

#include <benchmark/benchmark.h>

namespace diorama::bench {
namespace {

using namespace std::chrono_literals;

constexpr Time frame_time{16'667};

/// Each at its own phase, with its particles flowing.
Stage crowd(std::int64_t count, float particle_rate, int threads = 1) {
    Stage stage{figure_files(particle_rate), {.threads = threads}};
    for (std::int64_t i = 0; i < count; ++i) {
        const std::int64_t row = i / 32;
        const Vec3 place{-130 * static_cast<float>(row), 130 * static_cast<float>(i % 32), 0};
        benchmark::DoNotOptimize(*stage.add(
            "figure.mdx", {.transform = placement(place), .play = {.offset = i * 617ms}}));
    }
    stage.advance(1s);
    return stage;
}

void parse_mdx(benchmark::State& state) {
    const core::Bytes bytes = figure_mdx();
    core::Warnings warnings;
    while (state.KeepRunning()) {
        benchmark::DoNotOptimize(*warcraft::mdx::read_model(bytes, "figure.mdx", warnings));
    }
    state.SetBytesProcessed(state.iterations() * std::ssize(bytes));
}

/// One frame, up to where a renderer takes over.
void play(benchmark::State& state) {
    Stage stage =
        crowd(state.range(0), static_cast<float>(state.range(1)), static_cast<int>(state.range(2)));
    Frame frame;
    while (state.KeepRunning()) {
        stage.advance(frame_time);
        stage.build_frame({.culling = Culling::none}, frame);
    }
    state.SetItemsProcessed(state.iterations() * state.range(0));
}

/// The same for a camera among 10,000, which sees few of them.
void play_culled(benchmark::State& state) {
    Stage stage = crowd(10'000, 0);
    Frame frame;
    while (state.KeepRunning()) {
        stage.advance(frame_time);
        stage.build_frame({.camera = {.eye = {-2000, 1500, 1500}, .target = {-2500, 1500, 0}}},
                          frame);
    }
    state.counters["posed"] = static_cast<double>(frame.views[0].copies.size());
}

/// The second crowd's time for an instance over the first's. They take turns, so that a host whose
/// speed drifts treats both alike, and the median turn is reported.
void compare(benchmark::State& state, Stage first, Stage second) {
    Frame frame;
    const auto seconds_each = [&](Stage& stage) {
        constexpr int frames = 8;
        std::chrono::steady_clock::time_point start;
        // The first two frames fill the caches and wake the threads.
        for (int i = -2; i < frames; ++i) {
            start = i == 0 ? std::chrono::steady_clock::now() : start;
            stage.advance(frame_time);
            stage.build_frame({.culling = Culling::none}, frame);
        }
        return std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count() /
               static_cast<double>(stage.census().instances);
    };
    std::vector<double> ratios;
    while (state.KeepRunning()) {
        const double base = seconds_each(first);
        ratios.push_back(seconds_each(second) / base);
    }
    std::ranges::sort(ratios);
    state.counters["ratio"] = ratios[ratios.size() / 2];
}

void one_thread_over_two(benchmark::State& state) {
    compare(state, crowd(1000, 100, 2), crowd(1000, 100, 1));
}

void large_crowd_over_small(benchmark::State& state) {
    compare(state, crowd(1000, 0), crowd(10'000, 0));
}

/// One 512 x 512 frame, read back.
void draw(benchmark::State& state) {
    Result<Renderer> renderer = Renderer::create({static_cast<int>(state.range(0))});
    if (!renderer) {
        state.SkipWithError(to_string(renderer.error()).c_str());
        return;
    }
    Stage stage = crowd(1, 100);
    Frame frame;
    const auto next_picture = [&] {
        stage.advance(frame_time);
        stage.build_frame(
            {.camera = {.eye = {210, -100, 150}, .target = {0, 0, 75}}, .background = {0, 0, 0, 1}},
            frame);
        benchmark::DoNotOptimize(*renderer->render(frame));
    };
    next_picture(); // It compiles the shaders.
    while (state.KeepRunning()) {
        next_picture();
    }
}

/// A frame of 1,000 small instances, which go out in a few instanced draws.
void draw_crowd(benchmark::State& state) {
    Result<Renderer> renderer = Renderer::create();
    if (!renderer) {
        state.SkipWithError(to_string(renderer.error()).c_str());
        return;
    }
    Frame frame;
    const Stage stage = crowd(1000, 0);
    stage.build_frame({.camera = {.eye = {3500, 2000, 3500}, .target = {-2000, 2000, 0}},
                       .background = {0, 0, 0, 1}},
                      frame);
    benchmark::DoNotOptimize(*renderer->render(frame));
    while (state.KeepRunning()) {
        benchmark::DoNotOptimize(*renderer->render(frame));
    }
}

BENCHMARK(play_culled)->Unit(benchmark::kMillisecond);
BENCHMARK(draw_crowd)->MeasureProcessCPUTime()->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(one_thread_over_two)->Iterations(21)->Unit(benchmark::kMillisecond);
BENCHMARK(large_crowd_over_small)->Iterations(9)->Unit(benchmark::kMillisecond);
BENCHMARK(parse_mdx)->Unit(benchmark::kMicrosecond);
BENCHMARK(play)
    ->ArgNames({"instances", "particles_each", "threads"})
    ->Args({1000, 0, 1})
    ->Args({10'000, 0, 1})
    ->Args({1000, 100, 1})
    ->Args({1000, 100, 2})
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK(draw)->ArgName("samples")->Arg(1)->Arg(4)->MeasureProcessCPUTime()->UseRealTime()->Unit(
    benchmark::kMillisecond);

} // namespace
} // namespace diorama::bench
