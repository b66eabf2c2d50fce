// Parsing, decoding and drawing real models. DIORAMA_BENCH_SHOTS names a file of JSON lines, with
// `file`, `textures`, `sequence_index`, `eye`, `target` and `fov`; their paths are within
// DIORAMA_BENCH_FILES. Without these two, nothing here runs.
#include "diorama/renderer.hpp"
#include "diorama/stage.hpp"
#include "games/warcraft/format/read.hpp"
#include "image/image.hpp"

#include <benchmark/benchmark.h>
#include <nlohmann/json.hpp>

#include <fstream>
#include <set>

namespace diorama::bench {
namespace {

using namespace std::chrono_literals;
using nlohmann::json;

std::filesystem::path path_of(const std::string& name) {
    const char* root = std::getenv("DIORAMA_BENCH_FILES");
    return std::filesystem::path{root ? root : "."} / name;
}

std::vector<json> shots() {
    const char* list = std::getenv("DIORAMA_BENCH_SHOTS");
    std::ifstream lines{list ? list : ""};
    std::vector<json> all;
    for (std::string line; std::getline(lines, line);) {
        all.push_back(json::parse(line));
    }
    return all;
}

core::Bytes bytes_of(const std::string& name) {
    std::ifstream file{path_of(name), std::ios::binary};
    return {std::istreambuf_iterator<char>{file}, {}};
}

void parse_models(benchmark::State& state) {
    std::vector<core::Bytes> models;
    std::ranges::transform(shots(), std::back_inserter(models),
                           [](const json& shot) { return bytes_of(shot["file"]); });
    std::int64_t bytes = 0;
    while (state.KeepRunning()) {
        for (const core::Bytes& model : models) {
            core::Warnings warnings;
            benchmark::DoNotOptimize(*warcraft::mdx::read_model(model, "", warnings));
            bytes += std::ssize(model);
        }
    }
    state.SetBytesProcessed(bytes);
}

/// The top level of each JPEG BLP file. An item is a pixel.
void decode_textures(benchmark::State& state) {
    std::set<core::Bytes> textures;
    for (const json& shot : shots()) {
        for (const std::string name : shot["textures"]) {
            const core::Bytes bytes = bytes_of(name);
            if (const auto header = image::read_header(bytes, name);
                header && header->kind == image::Kind::blp1 && header->encoding == "jpeg") {
                textures.insert(bytes);
            }
        }
    }
    std::int64_t pixels = 0;
    while (state.KeepRunning()) {
        for (const core::Bytes& texture : textures) {
            pixels += std::ssize(image::decode(texture, "")->pixels) / 4;
        }
    }
    state.SetItemsProcessed(pixels);
}

/// Frames of the first four, at 512 x 512 with 4 samples, read back. An item is a frame.
void draw_models(benchmark::State& state) {
    constexpr std::size_t count = 4;
    constexpr int frames = 60;
    Result<Renderer> renderer = Renderer::create();
    if (!renderer) {
        state.SkipWithError(to_string(renderer.error()).c_str());
        return;
    }
    const auto point = [](const json& numbers) { return Vec3{numbers[0], numbers[1], numbers[2]}; };
    std::vector<std::pair<Stage, FrameOptions>> stages;
    for (const json& shot : shots()) {
        Files files;
        const Result<std::string> path = files.open(path_of(shot["file"]).string());
        if (Stage stage{files}; stages.size() < count && path &&
                                stage.add(*path, {.play = {shot["sequence_index"].dump(), true}})) {
            stage.advance(1s);
            stages.emplace_back(
                std::move(stage),
                FrameOptions{
                    .camera = {point(shot["eye"]), point(shot["target"]), {0, 0, 1}, shot["fov"]},
                    .background = {0, 0, 0, 1}});
        }
    }
    Frame frame;
    const auto draw_each = [&](int times) {
        for (auto& [stage, options] : stages) {
            for (int i = 0; i < times; ++i) {
                stage.advance(33'333us);
                stage.build_frame(options, frame);
                benchmark::DoNotOptimize(*renderer->render(frame));
            }
        }
    };
    draw_each(10);
    while (state.KeepRunning()) {
        draw_each(frames);
    }
    state.SetItemsProcessed(state.iterations() * frames * std::ssize(stages));
}

[[maybe_unused]] const bool registered =
    !shots().empty() &&
    benchmark::RegisterBenchmark("files/parse", parse_models)->Unit(benchmark::kMillisecond) &&
    benchmark::RegisterBenchmark("files/decode", decode_textures)->Unit(benchmark::kMillisecond) &&
    benchmark::RegisterBenchmark("files/draw", draw_models)
        ->MeasureProcessCPUTime()
        ->Unit(benchmark::kMillisecond);

} // namespace
} // namespace diorama::bench
