// What a CASC storage of 200,000 files adds to the command's first picture, from the start of its
// process: the same model is drawn from the storage and from a folder, in turns.
#include "figure.hpp"
#include "support/dungeon.hpp"
#include "vfs/casc/storage_writer.hpp"
#include "vfs/file_system.hpp"

#include <benchmark/benchmark.h>
#include <fmt/core.h>
#include <unistd.h>

#include <fstream>
#include <random>

namespace diorama::bench {
namespace {

namespace fs = std::filesystem;
using Folder = std::map<std::string, std::string>;

constexpr std::size_t file_count = 200'000;

/// The asset's files among others, whose names are random and so pack badly. All have names, and
/// all lie in one manifest, which is the worst case for either game.
std::vector<test::StoredFile> among_others(const Folder& asset, const std::string& prefix) {
    std::mt19937 random{1}; // NOLINT(cert-msc*,bugprone-random-generator-seed)
    std::vector<test::StoredFile> files;
    for (const auto& [path, bytes] : asset) {
        files.push_back({prefix + path, bytes});
    }
    while (files.size() < file_count) {
        const std::string path = fmt::format("{}kind{}/thing{:x}/part_{:x}.dds", prefix,
                                             random() % 40, random() % 500, random());
        files.push_back({path, path, 0, test::Packing::plain});
    }
    std::ranges::shuffle(files, random);
    for (std::uint32_t id = 0; test::StoredFile & file : files) {
        file.id = id += 1 + random() % 20;
    }
    return files;
}

void compare(benchmark::State& state, test::StorageWriter& storage, const Folder& asset,
             std::string_view model) {
    const fs::path work = fs::temp_directory_path() / fmt::format("diorama-bench-{}", getpid());
    storage.write(work / "game");
    fs::create_directory(work / "loose");
    for (const auto& [path, bytes] : asset) {
        std::ofstream{work / "loose" / path, std::ios::binary} << bytes;
    }
    const auto milliseconds = [&](std::string_view data) {
        const std::string command =
            fmt::format("cd '{}' && '{}' render {} --data {} -o a.png -q --strict", work.string(),
                        DIORAMA_COMMAND, model, data);
        const auto start = std::chrono::steady_clock::now();
        if (std::system(command.c_str()) != 0) { // NOLINT(bugprone-command-processor)
            state.SkipWithError("the command has failed");
        }
        return std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - start}
            .count();
    };
    milliseconds("game"); // It fills the cache of shaders.
    std::map<std::string, std::vector<double>> turns;
    while (state.KeepRunning()) {
        const double loose = turns["loose_ms"].emplace_back(milliseconds("loose"));
        turns["ratio"].push_back(turns["storage_ms"].emplace_back(milliseconds("game")) / loose);
    }
    for (auto& [name, values] : turns) {
        std::ranges::sort(values);
        state.counters[name] = values[values.size() / 2];
    }
    fs::remove_all(work);
}

void first_picture_from_warcraft(benchmark::State& state) {
    const Files files = figure_files();
    Folder asset;
    for (const char* path : {"figure.mdx", "skin.png"}) {
        asset[path] = core::as_text(files.system().read(*files.system().find(path))->bytes);
    }
    compare(state, test::StorageWriter{}.add_warcraft(among_others(asset, "war3.w3mod:")), asset,
            "figure.mdx");
}

void first_picture_from_wow(benchmark::State& state) {
    const Folder asset = test::Dungeon{test::maze({})}.files();
    compare(state, test::StorageWriter{}.add_wow(among_others(asset, "")), asset,
            test::Dungeon::path);
}

BENCHMARK(first_picture_from_warcraft)->Iterations(11)->Unit(benchmark::kMillisecond);
BENCHMARK(first_picture_from_wow)->Iterations(11)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace diorama::bench
