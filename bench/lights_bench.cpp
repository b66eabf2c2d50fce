// Lights and shadows, from inside a generated map: a row of halls with pillars and two lamps each.
#include "diorama/level.hpp"
#include "diorama/renderer.hpp"
#include "support/maps.hpp"
#include "support/scratch.hpp"

#include <benchmark/benchmark.h>

namespace diorama::bench {
namespace {

constexpr int halls = 4;
constexpr float hall_length = 512;

std::string hall_at(float x) {
    using test::box_brush;
    const float end = x + hall_length;
    std::string brushes = box_brush({x, -256, -8}, {end, 256, 0}, "stone") +
                          box_brush({x, -256, 192}, {end, 256, 200}, "stone");
    for (const float side : {-1.0F, 1.0F}) {
        brushes += box_brush({x, side * 260 - 4, 0}, {end, side * 260 + 4, 192}, "stone") +
                   box_brush({end - 8, side * 160 - 96, 0}, {end, side * 160 + 96, 192}, "stone");
        for (const float along : {128.0F, 256.0F, 384.0F}) {
            brushes += box_brush({x + along, side * 96 - 12, 0},
                                 {x + along + 24, side * 96 + 12, 192}, "stone");
        }
    }
    return brushes;
}

std::string map_with(bool shadows, std::int64_t unseen_lights) {
    const auto light = [&](float x, float y) {
        return test::map_entity(
            "light", fmt::format("origin={} {} 120; light=300; noshadows={:d}", x, y, !shadows));
    };
    std::string brushes;
    std::string entities = test::map_entity("info_player_start", "origin=16 0 0");
    for (int i = 0; i < halls; ++i) {
        const float x = static_cast<float>(i) * hall_length;
        brushes += hall_at(x);
        entities += light(x + 200, 180) + light(x + 340, -180);
    }
    for (std::int64_t i = 0; i < unseen_lights; ++i) {
        entities += light(-400 - static_cast<float>(i), 0);
    }
    return test::map_of(entities, "", brushes);
}

/// Without its materials, the map is lit by plain lamps.
void lit_frame(benchmark::State& state, bool has_materials, bool shadows) {
    const test::Scratch folder;
    folder.write("halls.map", map_with(shadows, state.range(0)));
    if (has_materials) {
        folder.write("materials/a.mtr",
                     "stone { diffusemap _white  bumpmap _flat  specularmap _white }");
    }
    Files files;
    Stage stage{files.mount(folder.path()) ? files : Files{}};
    Level level{stage};
    Result<Renderer> renderer = Renderer::create();
    if (!renderer || !level.load_map("halls.map")) {
        return state.SkipWithError("the map cannot be drawn");
    }
    Frame frame;
    for ([[maybe_unused]] const auto round : state) {
        level.advance(std::chrono::milliseconds{33});
        stage.build_frame({.camera = level.camera().value_or(Camera{})}, frame);
        benchmark::DoNotOptimize(renderer->render(frame));
    }
}

void with_units(benchmark::internal::Benchmark* one) {
    one->ArgName("unseen_lights")->Arg(0)->Unit(benchmark::kMillisecond)->MeasureProcessCPUTime();
}

BENCHMARK_CAPTURE(lit_frame, plain, false, false)->Apply(with_units);
BENCHMARK_CAPTURE(lit_frame, materials, true, false)->Apply(with_units);
BENCHMARK_CAPTURE(lit_frame, shadows, true, true)->Apply(with_units)->Arg(500);

} // namespace
} // namespace diorama::bench
