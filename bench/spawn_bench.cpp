// Spawning entities. docs/performance.md has the figures.
#include "diorama/level.hpp"
#include "support/maps.hpp"

#include <benchmark/benchmark.h>
#include <unistd.h>

#include <fstream>

namespace {

using namespace diorama;
namespace fs = std::filesystem;

/// A folder with a map of props, each with a target, a model and 40 keys from a def with a parent.
struct Props {
    explicit Props(std::int64_t count) {
        std::string keys = "spawnclass=idStaticEntity; model=prop_0;";
        for (int i = 0; i < 40; ++i) {
            keys += fmt::format("key_{}={};", i, i * i);
        }
        std::string entities = test::map_entity("func_static", "name=prop_0; model=prop_0",
                                                test::box_brush({0, 0, 0}, {8, 8, 8}));
        for (std::int64_t i = 1; i < count; ++i) {
            entities +=
                test::map_entity("prop", fmt::format("name=prop_{}; origin={} {} 0; target=prop_{}",
                                                     i, i % 100 * 16, i / 100 * 16, i - 1));
        }
        fs::create_directories(folder / "def");
        std::ofstream{folder / "def/props.def"}
            << test::def("base", keys)
            << test::def("prop", "inherit=base; key_1=3; diff_0_change_0=key_2; diff_0_arg_0=*2");
        std::ofstream{folder / "props.map"} << test::map_of(entities);
    }
    ~Props() {
        std::error_code ignored;
        fs::remove_all(folder, ignored);
    }

    fs::path folder = fs::temp_directory_path() / fmt::format("diorama-props-{}", getpid());
};

void spawn(benchmark::State& state, bool from_map) {
    const Props props{state.range(0)};
    Files files;
    Stage stage{files.mount(props.folder) ? files : Files{}};
    for ([[maybe_unused]] const auto round : state) {
        Level level{stage};
        bool spawned = !from_map || level.load_map("props.map");
        for (std::int64_t i = 0; !from_map && i < state.range(0); ++i) {
            spawned = spawned && level.spawn("prop", {{"model", ""}});
        }
        if (!spawned) {
            state.SkipWithError("nothing spawned");
        }
    }
    state.counters["per_entity"] = {static_cast<double>(state.range(0)),
                                    benchmark::Counter::kIsIterationInvariantRate |
                                        benchmark::Counter::kInvert};
}

BENCHMARK_CAPTURE(spawn, map, true)->Arg(1'000)->Arg(10'000)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(spawn, one_by_one, false)->Arg(1'000)->Arg(10'000)->Unit(benchmark::kMillisecond);

} // namespace
