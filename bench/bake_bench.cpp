// A whole bake against bare Embree on the same rays, and on two threads against one.
//
// It bakes a generated dungeon, or the building that DIORAMA_BENCH_WMO names, with
// DIORAMA_BENCH_DATA as its data layer.
#include "api/games.hpp"
#include "collision/embree.hpp"
#include "collision/triangle_set.hpp"
#include "games/wow/bake/baker.hpp"
#include "games/wow/play/building.hpp"
#include "support/dungeon.hpp"
#include "vfs/layer.hpp"

#include <benchmark/benchmark.h>

#include <chrono>
#include <ctime>
#include <numeric>

namespace diorama::bench {
namespace {

using wow::bake::RayLog;

struct Cost {
    double seconds = 0;
    double cpu_seconds = 0;
    double rays = 0;
};

/// `work` answers with its rays.
template <class Work>
Cost cost_of(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    const std::clock_t cpu_start = std::clock();
    const auto rays = static_cast<double>(work());
    return {std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
            static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC, rays};
}

Result<vfs::File> open_building(vfs::FileSystem& files) {
    const char* path = std::getenv("DIORAMA_BENCH_WMO");
    const char* data = std::getenv("DIORAMA_BENCH_DATA");
    if (const Result<> mounted = data != nullptr ? files.mount(data) : Result<>{}; !mounted) {
        return mounted.error();
    }
    if (path == nullptr) {
        std::map<std::string, core::Bytes> made;
        for (const auto& [name, text] :
             test::Dungeon{test::maze({.rooms = 16, .room_side = 13, .shell = true}), 20}.files()) {
            made[name] = {text.begin(), text.end()};
        }
        files.mount(vfs::memory_layer("dungeon", std::move(made)));
    }
    const Result<vfs::Location> location = files.open(path != nullptr ? path : test::Dungeon::path);
    return location ? files.read(*location) : location.error();
}

/// All from reading the groups and textures to the packed lightmaps, with the default settings.
Cost bake_cost(const vfs::FileSystem& files, const wow::Layout& layout, int threads,
               RayLog* log = nullptr) {
    asset::Loader loader{files, api::games(), {.threads = threads}};
    return cost_of(
        [&] { return wow::bake::bake(layout, {}, {}, loader, {.log = log})->tally.rays; });
}

/// With Embree's defaults: not robust, and with no filter for holes.
RTCScene bare_scene(const RayLog& log) {
    const std::size_t count = log.triangles.size();
    RTCGeometry geometry = rtcNewGeometry(collision::device(), RTC_GEOMETRY_TYPE_TRIANGLE);
    std::ranges::copy(log.triangles, static_cast<collision::Triangle*>(rtcSetNewGeometryBuffer(
                                         geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                         sizeof(glm::vec3), 3 * count)));
    auto* indices = static_cast<std::uint32_t*>(rtcSetNewGeometryBuffer(
        geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof(std::uint32_t), count));
    std::iota(indices, indices + 3 * count, 0);
    rtcCommitGeometry(geometry);
    RTCScene scene = rtcNewScene(collision::device());
    rtcAttachGeometry(scene, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(scene);
    return scene;
}

/// One at a time, on one thread, and nothing is done with what they hit.
std::size_t cast_all(RTCScene scene, const RayLog& log) {
    collision::QueryContext context;
    for (const auto& [origin, direction, near, far, any_hit] : log.rays) {
        RTCRayHit query{{origin.x, origin.y, origin.z, near, direction.x, direction.y, direction.z,
                         0, far, ~0U},
                        {.geomID = RTC_INVALID_GEOMETRY_ID}};
        if (any_hit) {
            collision::occlude(scene, query.ray, context);
        } else {
            collision::intersect(scene, query, context);
        }
    }
    return log.rays.size();
}

void bake_building(benchmark::State& state) {
    vfs::FileSystem files{api::games().conventions()};
    const Result<vfs::File> file = open_building(files);
    asset::Loader loader{files, api::games()};
    const Result<wow::Layout> layout = file ? wow::read_layout(*file, loader) : file.error();
    if (!layout) {
        state.SkipWithError(to_string(layout.error()).c_str());
        return;
    }
    RayLog log;
    bake_cost(files, *layout, 0, &log);
    RTCScene scene = bare_scene(log);
    while (state.KeepRunning()) {
        const Cost bare = cost_of([&] { return cast_all(scene, log) + cast_all(scene, log); });
        const Cost one = bake_cost(files, *layout, 1);
        const Cost two = bake_cost(files, *layout, 2);
        state.SetIterationTime(two.seconds);
        state.counters["rays"] = one.rays;
        state.counters["baker_rays_per_cpu_s"] = one.rays / one.cpu_seconds;
        state.counters["embree_rays_per_cpu_s"] = bare.rays / bare.cpu_seconds;
        state.counters["share_of_embree"] =
            one.rays / one.cpu_seconds / (bare.rays / bare.cpu_seconds);
        state.counters["one_thread_s"] = one.seconds;
        state.counters["two_thread_speedup"] = one.seconds / two.seconds;
    }
    rtcReleaseScene(scene);
}

BENCHMARK(bake_building)->Iterations(1)->UseManualTime()->Unit(benchmark::kSecond);

} // namespace
} // namespace diorama::bench
