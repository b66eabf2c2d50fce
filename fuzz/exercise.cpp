#include "fuzz/exercise.hpp"

#include "core/wav.hpp"
#include "image/image.hpp"
#include "model/gltf/write.hpp"
#include "model/model.hpp"
#include "vfs/layer.hpp"

namespace diorama::fuzz {
namespace {

using namespace std::chrono_literals;

constexpr Limits small{.file_bytes = 4 << 20,
                       .image_pixels = 512 * 512,
                       .groups = 64,
                       .nodes = 512,
                       .sequences = 32,
                       .particles = 128,
                       .children = 16,
                       .carried = 16,
                       .decals = 16,
                       .triangles = 50'000,
                       .entities = 128,
                       .script_threads = 32,
                       .script_steps = 2'000,
                       .play_seconds = 20};

std::shared_ptr<const vfs::Layer> layer_of(std::string name, const Folder& files) {
    std::map<std::string, core::Bytes> bytes;
    for (const auto& [path, text] : files) {
        bytes[path].assign(text.begin(), text.end());
    }
    return vfs::memory_layer(std::move(name), std::move(bytes));
}

std::optional<core::Bytes> tiny_file(std::string_view path) {
    static const core::Bytes picture = image::encode_png({2, 2, core::Bytes(16, 200)});
    if (path.ends_with(".blp") || path.ends_with(".png") || path.ends_with(".tga")) {
        return picture;
    }
    if (path.ends_with(".wav")) {
        return core::mono_wav(8000, 8, core::Bytes(8));
    }
    return std::nullopt;
}

/// Follows each index that a renderer would, from the first and last triangle of every item.
void look(const Stage& stage, const Camera& camera) {
    Frame frame;
    stage.build_frame({.camera = camera, .list_skipped = true}, frame);
    for (const View& view : frame.views) {
        for (const std::vector<Item>& pass : view.passes) {
            for (const Item& item : pass) {
                if (const std::size_t count = triangle_count(view, item); count > 0) {
                    triangle(view, item, 0);
                    triangle(view, item, count - 1);
                }
            }
        }
    }
}

void question(const Stage& stage, InstanceId instance) {
    constexpr Vec3 inside{1, 1, 0.5F};
    look(stage, {.eye = inside, .target = {9, 1, 0.5F}});
    stage.pose(instance);
    stage.bounds(instance);
    stage.cast_ray(inside, {1, 0, 0});
    stage.move_capsule({}, inside, {1, 0, -1});
    std::ignore = stage.socket(instance, "origin");
    if (const Result<Camera> own = stage.camera(instance, "0", 1)) {
        look(stage, *own);
    }
}

} // namespace

Files mounted(const Folder& files) {
    static const Files base = [] {
        Files layers{small};
        layers.mount("tiny", tiny_file);
        layers.system().mount(layer_of("surroundings", surroundings()));
        return layers;
    }();
    Files layers = base;
    layers.system().mount(layer_of("input", files));
    return layers;
}

std::unique_ptr<api::Opened> open(const Files& files, std::string_view path) {
    const std::optional<vfs::Location> location = files.system().find(path);
    Result<vfs::File> file = location ? files.system().read(*location) : Diagnostic{};
    return file ? std::make_unique<api::Opened>(*std::move(file), files.system(),
                                                StageOptions{.threads = 1})
                : nullptr;
}

bool inspect(api::Opened& opened) {
    auto& [file, loader] = opened;
    const auto document = loader.open(file);
    if (!document || !asset::description_of(**document)) {
        return false;
    }
    asset::Findings findings;
    (*document)->outline();
    (*document)->check(findings);

    // The rest is slow, so each input gets a share of it, by its length.
    constexpr std::array extensions{".mdx", ".mdl", ".blp", ".png", ".fan", ".json", ".wmo"};
    if (const std::size_t turn = file.bytes.size() % 4; turn == 0) {
        (*document)->repair();
    } else if (turn == 1) {
        for (const char* extension : extensions) {
            std::ignore = (*document)->write(extension, {});
        }
    } else if (model::Model scene; turn == 2 && (*document)->to_model({.fps = 1}, scene)) {
        gltf::encode_gltf(scene, true);
    }
    return true;
}

bool play_model(const Files& files, std::string_view path) {
    Stage stage{files, {.threads = 1}};
    const Result<InstanceId> instance = stage.add(path);
    if (!instance) {
        return false;
    }
    const std::size_t sequences = stage.model(*instance)->sequences.size();
    for (std::size_t i = 0; i < std::clamp<std::size_t>(sequences, 1, 3); ++i) {
        std::ignore = stage.play(*instance, {.sequence = std::to_string(i), .cross_fade = 30ms});
        for (const Time step : {20ms, 700ms}) {
            stage.advance(step);
            look(stage, {});
        }
    }
    question(stage, *instance);
    return true;
}

void play_level(Level& level) {
    for (const Time step : {20ms, 300ms}) {
        level.advance(step);
        look(level.stage(), level.camera().value_or(Camera{}));
    }
    std::ignore = level.restore(level.save(), "save");
    level.advance(200ms);
    level.loops();
}

} // namespace diorama::fuzz
