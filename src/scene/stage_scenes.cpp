// The public Stage: camera scenes, and the frame that shows them with the world.
#include "scene/stage_state.hpp"

#include "asset/names.hpp"
#include "core/try.hpp"
#include "frame/view_builder.hpp"

#include <algorithm>

namespace diorama {

namespace {

void lay_veil(Color color, frame::ViewBuilder& view) {
    if (!(color.a > 0)) {
        return;
    }
    const frame::Viewpoint& from = view.viewpoint();
    const float distance = 2 * frame::near_clip_of(view.camera());
    const float reach = 4 * view.near_radius();
    const SpriteRange sprite{static_cast<std::uint32_t>(view.view().sprites.size()), 1};
    view.view().sprites.push_back({.center = core::plain(from.eye - from.back * distance),
                                   .right = core::plain(from.right * reach),
                                   .up = core::plain(from.up * reach),
                                   .color = color});
    view.begin(InstanceId::none, 0, glm::vec4{1});
    view.add(Pass::blended, {sprite,
                             {.blend = Blend::alpha,
                              .depth_test = false,
                              .depth_write = false,
                              .two_sided = true,
                              .lit = false,
                              .fogged = false},
                             {.kind = asset::veil_part.name}});
}

/// It stands at the frame's origin, and turns as the other does.
Camera seen_from(const glm::mat4& frame, Camera camera) {
    const glm::vec3 ahead = core::to_glm(camera.target) - core::to_glm(camera.eye);
    camera.eye = core::plain(glm::vec3{frame[3]});
    camera.target = core::plain(core::transform_point(frame, ahead));
    camera.up = core::plain(glm::mat3{frame} * core::to_glm(camera.up));
    return camera;
}

} // namespace

Camera scene::camera_of(const scene::SceneNode& node, std::size_t index, Time now, float aspect) {
    const glm::mat4 transform = node.locate(now).transform;
    const float scale = core::scale_of(transform).x;
    Camera camera = node.instance->camera(index, node.clock.local(now), aspect);
    camera.eye = core::plain(core::transform_point(transform, core::to_glm(camera.eye)));
    camera.target = core::plain(core::transform_point(transform, core::to_glm(camera.target)));
    camera.up = core::plain(core::transform_vector(transform, core::to_glm(camera.up)));
    camera.near_clip *= scale;
    camera.far_clip *= scale;
    return camera;
}

Result<std::size_t> scene::choose_camera(const ModelInfo& model, std::string_view name) {
    return asset::choose(model.cameras, name.empty() ? "0" : name, "camera", model.file);
}

Result<> Stage::submit_scene(SceneId id, const SceneOptions& options) {
    if (id == SceneId::world) {
        return core::caller_error("bad-scene-id", options.model,
                                  "a camera scene needs an id other than zero");
    }
    const Result<std::shared_ptr<const asset::Asset>> asset = state_->loader.asset(options.model);
    DIORAMA_TRY(asset);
    const ModelInfo& model = (*asset)->info();
    const Result<std::size_t> camera = scene::choose_camera(model, options.camera);
    const Result<asset::Playback> playback =
        asset::choose_playback(model, {.sequence = options.sequence});
    DIORAMA_TRY(camera);
    DIORAMA_TRY(playback);

    State::CameraScene& open = state_->camera_scenes[id];
    const int team = std::clamp(options.team, 0, scene::last_team);
    if (open.node == nullptr || open.node->asset != *asset ||
        open.options.generation != options.generation) {
        open.scene = std::make_unique<scene::Scene>(state_->loader, id, time(), nullptr);
        open.node = &open.scene->add(state_->next_id(), *asset, *playback, team);
    } else if (open.node->instance->sequence() != playback->sequence) {
        open.node->instance->play(*playback, open.node->clock.local(time()));
    }
    open.node->set_team(team, state_->loader);
    open.options = options;
    open.camera = *camera;
    return {};
}

bool Stage::release_scene(SceneId id) {
    return state_->camera_scenes.erase(id) > 0;
}

void Stage::release_scenes(std::uint64_t owner) {
    std::erase_if(state_->camera_scenes,
                  [owner](const auto& entry) { return entry.second.options.owner == owner; });
}

void Stage::build_frame(const FrameOptions& options, Frame& frame) const {
    frame.time = time();
    frame.width = options.width;
    frame.height = options.height;
    frame.events = events();
    frame.sounds = sounds();
    frame.views.resize(1 + options.extra_views.size() + state_->camera_scenes.size());

    thread_local scene::KeptPoses kept;
    for (std::vector<glm::mat4>& pose : kept) {
        pose.clear();
    }
    auto view = frame.views.begin();
    const auto draw_world = [&](const ExtraView& wanted) {
        view->scene = SceneId::world;
        view->background = wanted.background;
        view->fog = options.fog;
        frame::ViewBuilder builder{*view, state_->world->world().fit_near_clip(wanted.camera),
                                   wanted.viewport, options};
        builder.set_environment(options.environment);
        state_->terrain.draw(builder);
        state_->world->draw(builder, options.extra_views.empty() ? nullptr : &kept);
        lay_veil(options.veil, builder);
        const std::optional<glm::mat4>& sky = state_->world->portal_sky;
        view->backdrop.resize(sky && !view->items(Pass::sky).empty() ? 1 : 0);
        if (sky && !view->backdrop.empty()) {
            frame::ViewBuilder beyond{view->backdrop[0], seen_from(*sky, view->camera),
                                      wanted.viewport, options};
            state_->world->draw(beyond);
        }
    };
    draw_world({options.camera, {0, 0, options.width, options.height}, options.background});
    for (const ExtraView& extra : options.extra_views) {
        ++view;
        draw_world(extra);
    }

    for (const auto& [id, open] : state_->camera_scenes) {
        const Viewport& viewport = open.options.viewport;
        (++view)->scene = id;
        view->background = open.options.background;
        view->fog.reset();
        const Camera camera =
            scene::camera_of(*open.node, open.camera, time(), frame::aspect_of(viewport));
        frame::ViewBuilder builder{*view, camera, viewport, options};
        open.scene->draw(builder);
    }
}

} // namespace diorama
