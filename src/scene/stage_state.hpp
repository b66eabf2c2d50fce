// What is behind the public Stage.
#pragma once

#include "asset/loader.hpp"
#include "scene/ground.hpp"
#include "scene/scene.hpp"

namespace diorama {

struct Stage::State {
    struct CameraScene {
        SceneOptions options;
        std::unique_ptr<scene::Scene> scene;
        scene::SceneNode* node = nullptr;
        std::size_t camera = 0;
    };

    explicit State(std::shared_ptr<asset::Loader> shared) : shared_loader{std::move(shared)} {
        start_world();
    }

    void start_world(Time now = {}) { world.emplace(loader, SceneId::world, now, &terrain); }
    InstanceId next_id() { return InstanceId{++last_id}; }

    std::shared_ptr<asset::Loader> shared_loader;
    asset::Loader& loader = *shared_loader;
    scene::GroundSurface terrain;
    std::optional<scene::Scene> world;
    std::map<SceneId, CameraScene> camera_scenes;
    scene::StepEvents step_events;
    std::uint64_t last_id = 0;
};

namespace scene {

constexpr int last_team = 27;

/// One of a node's cameras, where it is in its scene.
Camera camera_of(const scene::SceneNode& node, std::size_t index, Time now, float aspect);

Result<std::size_t> choose_camera(const ModelInfo& model, std::string_view name);

} // namespace scene
} // namespace diorama
