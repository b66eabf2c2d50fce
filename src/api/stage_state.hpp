// What is behind the public Stage.
#pragma once

#include "stage/ground.hpp"
#include "stage/loader.hpp"
#include "stage/scene.hpp"

namespace diorama {

struct Stage::State {
    struct CameraScene {
        SceneOptions options;
        std::unique_ptr<stage::Scene> scene;
        stage::Actor* actor = nullptr;
        std::size_t camera = 0;
    };

    State(const Files& files, const StageOptions& options);

    void start_world(Time now = {}) { world.emplace(loader, SceneId::world, now, &terrain); }
    InstanceId next_id() { return InstanceId{++last_id}; }

    stage::Loader loader;
    stage::Terrain terrain;
    std::optional<stage::Scene> world;
    std::map<SceneId, CameraScene> camera_scenes;
    stage::Fired fired;
    std::uint64_t last_id = 0;
};

namespace api {

constexpr int last_team = 27;

/// One of an actor's cameras, where it is in its scene.
Camera camera_of(const stage::Actor& actor, std::size_t index, Time now, float aspect);

Result<std::size_t> choose_camera(const ModelInfo& model, std::string_view name);

} // namespace api
} // namespace diorama
