// Warcraft III maps of two sizes, which repeat the demo's landscape.
#include "demo/vale.hpp"
#include "preview/planning.hpp"

#include "diorama/renderer.hpp"

#include <benchmark/benchmark.h>

namespace diorama::bench {
namespace {

/// A step and a picture, from the player's camera.
void map_frame(benchmark::State& state) {
    Files files;
    files.mount_bytes("vale", demo::make_vale(static_cast<int>(state.range(0))));
    const Request request{.input = {.file = "war3map.w3e", .mounted = &files},
                          .picture = {.target = Vec3{0, 200, 0}}};
    Result<preview::Preview> preview = preview::Preview::open(request);
    Result<Renderer> renderer = Renderer::create();
    const Result<Camera> camera = preview ? preview->director().camera("game", 1) : preview.error();
    if (!camera || !renderer) {
        return state.SkipWithError("the map cannot be drawn");
    }
    benchmark::DoNotOptimize(renderer->render(preview->frame(*camera)));
    for ([[maybe_unused]] const auto round : state) {
        preview->director().advance(std::chrono::milliseconds{33});
        benchmark::DoNotOptimize(renderer->render(preview->frame(*camera)));
    }
}

BENCHMARK(map_frame)
    ->ArgName("tiles")
    ->Arg(64)
    ->Arg(480)
    ->Unit(benchmark::kMillisecond)
    ->MeasureProcessCPUTime();

} // namespace
} // namespace diorama::bench
