// Culling and streaming, from inside generated dungeons of about 1,500 triangles a room.
#include "diorama/renderer.hpp"
#include "diorama/stage.hpp"
#include "support/dungeon.hpp"

#include <benchmark/benchmark.h>
#include <malloc.h>
#include <unistd.h>

namespace diorama::bench {
namespace {

constexpr std::size_t viewpoints = 16;

/// A dungeon in a temporary folder.
class Site {
public:
    explicit Site(std::int64_t rooms)
        : options_{.rooms = static_cast<std::size_t>(rooms), .room_side = 13},
          folder_{std::filesystem::temp_directory_path() /
                  ("diorama-bench-" + std::to_string(getpid()) + "-" + std::to_string(rooms))} {
        std::filesystem::create_directory(folder_);
        test::Dungeon{test::maze(options_)}.write_to(folder_);
    }
    ~Site() {
        std::error_code ignored;
        std::filesystem::remove_all(folder_, ignored);
    }
    Site(const Site&) = delete;
    Site& operator=(const Site&) = delete;

    static const Site& of(std::int64_t rooms) {
        static std::map<std::int64_t, Site> sites;
        return sites.try_emplace(rooms, rooms).first->second;
    }

    Stage open() const {
        Files files;
        const std::string path = *files.open((folder_ / test::Dungeon::path).string());
        Stage stage{files};
        benchmark::DoNotOptimize(*stage.add(path));
        return stage;
    }

    /// The viewpoints are spread over all rooms and all bearings.
    FrameOptions view(std::size_t index, Culling culling = Culling::portals) const {
        const std::size_t point = index % viewpoints;
        const glm::vec3 eye = test::middle_of(point * options_.rooms / viewpoints, options_);
        const glm::vec3 way = test::turned({5, 0, 0}, 137.5F * static_cast<float>(point));
        return {.camera = {.eye = core::plain(eye),
                           .target = core::plain(eye + way),
                           .fov_degrees = 60},
                .background = {0, 0, 0, 1},
                .culling = culling};
    }

private:
    test::MazeOptions options_;
    std::filesystem::path folder_;
};

void draw(const Stage& stage, const FrameOptions& options, Renderer& renderer, Frame& frame) {
    stage.build_frame(options, frame);
    benchmark::DoNotOptimize(*renderer.render(frame));
}

/// With its shaders compiled. None, and the benchmark is skipped, where nothing can draw.
std::optional<Renderer> warm_renderer(benchmark::State& state, const Site& site) {
    Result<Renderer> renderer = Renderer::create();
    if (!renderer) {
        state.SkipWithError(to_string(renderer.error()).c_str());
        return std::nullopt;
    }
    Frame frame;
    draw(site.open(), site.view(0), *renderer, frame);
    return *std::move(renderer);
}

/// One 512 x 512 frame, read back, of rooms that are loaded.
void building_frame(benchmark::State& state, Culling culling) {
    const Site& site = Site::of(state.range(0));
    std::optional<Renderer> renderer = warm_renderer(state, site);
    if (!renderer) {
        return;
    }
    const Stage stage = site.open();
    Frame frame;
    for (std::size_t index = 0; state.KeepRunning(); ++index) {
        state.PauseTiming();
        draw(stage, site.view(index, culling), *renderer, frame);
        state.ResumeTiming();
        draw(stage, site.view(index, culling), *renderer, frame);
    }
}

/// From mounting the folder for a new stage to the first picture.
void building_first_frame(benchmark::State& state) {
    const Site& site = Site::of(state.range(0));
    std::optional<Renderer> renderer = warm_renderer(state, site);
    for (std::size_t index = 0; renderer && state.KeepRunning(); ++index) {
        Frame frame;
        draw(site.open(), site.view(index), *renderer, frame);
    }
}

double live_heap_bytes() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

/// The most live heap bytes that a new stage and its pictures add, read after each frame while the
/// camera looks all round at one viewpoint. The renderer's fixed cost is left out.
void building_memory(benchmark::State& state) {
    const Site& site = Site::of(state.range(0));
    double peak = 0;
    for (std::size_t index = 0; state.KeepRunning(); ++index) {
        std::optional<Renderer> renderer = warm_renderer(state, site);
        if (!renderer) {
            return;
        }
        const double before = live_heap_bytes();
        const Stage stage = site.open();
        FrameOptions options = site.view(index * 5);
        Frame frame;
        for (int turn = 0; turn < 8; ++turn) {
            const glm::vec3 way = test::turned({5, 0, 0}, 45 * static_cast<float>(turn));
            options.camera.target = core::plain(core::to_glm(options.camera.eye) + way);
            draw(stage, options, *renderer, frame);
            peak = std::max(peak, live_heap_bytes() - before);
        }
    }
    state.counters["peak_heap_bytes"] = peak;
}

void on_both_sizes(benchmark::internal::Benchmark* one) {
    one->ArgName("rooms")->Arg(40)->Arg(400)->UseRealTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(building_frame, portals, Culling::portals)
    ->Apply(on_both_sizes)
    ->Iterations(viewpoints);
BENCHMARK_CAPTURE(building_frame, frustum, Culling::frustum)
    ->Apply(on_both_sizes)
    ->Iterations(viewpoints);
BENCHMARK(building_first_frame)->Apply(on_both_sizes)->Iterations(viewpoints);
BENCHMARK(building_memory)->Apply(on_both_sizes)->Iterations(viewpoints / 2);

} // namespace
} // namespace diorama::bench
