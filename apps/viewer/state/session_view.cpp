// What a session shows: its camera, its frames, and clicks on them.
#include "viewer/state/session.hpp"

#include "core/text.hpp"
#include "frame/view_builder.hpp"
#include "games/wow/play/building.hpp"
#include "scene/stage_access.hpp"
#include "viewer/state/picking.hpp"

namespace diorama::viewer {
namespace {

using core::plain;

constexpr SceneId portrait_scene{1};

/// The game keeps a unit's portrait in a file of its own, if it has one.
std::string portrait_path(preview::Preview& preview) {
    const vfs::FileSystem& files = StageAccess{preview.stage()}.loader().files();
    for (const vfs::GameLayout& layout : files.conventions().layouts()) {
        if (layout.portrait_of != nullptr && files.find(layout.portrait_of(preview.path()))) {
            return layout.portrait_of(preview.path());
        }
    }
    return preview.path();
}

} // namespace

Camera Session::camera() {
    preview::Shot plan = document_->plan;
    plan.camera = free_camera(*document_->preview, plain(navigator.eye), plain(navigator.target),
                              navigator.fov_degrees);
    document_->request.picture = request.picture;
    document_->request.picture.turntable = false;
    return camera_now(*document_->preview, plan);
}

void Session::look_through(std::optional<std::string> name) {
    const asset::Director& director = document_->preview->director();
    const Result<Camera> found = name ? director.camera(*name, 1) : Camera{};
    if (note(found)) {
        document_->plan.own_camera = std::move(name);
        document_->plan.follows_director = director.directs_view();
        navigator.mode = Navigator::Mode::orbit;
    }
}

Navigator& Session::steer() {
    if (preview::Shot& plan = document_->plan; plan.own_camera || plan.follows_director) {
        navigator.take(camera());
        plan.own_camera.reset();
        plan.follows_director = false;
    }
    return navigator;
}

void Session::frame_all() {
    const Time time = timeline_->time();
    Request& own = document_->request;
    own.picture = request.picture;
    // Framed for a turntable, a map is seen whole, and a portrait not through its own camera.
    const std::optional<std::size_t> sequence = document_->plan.setup.sequence;
    own.picture.turntable = document_->preview->director().directs_view() ||
                            (sequence && document_->preview->model().sequences[*sequence].portrait);
    const Result<preview::Shot> framed =
        preview::plan_shot(*document_->preview, preview::Purpose::clip);
    steer().mode = Navigator::Mode::orbit;
    navigator.take(framed ? framed->camera : camera());

    timeline_->replay(time);
}

void Session::submit_portrait() {
    preview::Preview& preview = *document_->preview;
    const int side = std::min(request.picture.width, request.picture.height) / 3;
    SceneOptions options{
        .model = portrait_path(preview),
        .sequence = "Portrait",
        .team = request.play.team,
        .viewport = {request.picture.width - side, request.picture.height - side, side, side},
        .background = Color{0, 0, 0, 1}};
    if (!preview.stage().submit_scene(portrait_scene, options)) {
        options.sequence.clear();
        portrait = note(preview.stage().submit_scene(portrait_scene, options));
    }
}

void Session::compose() {
    preview::Preview& preview = *document_->preview;
    if (portrait) {
        submit_portrait();
    } else {
        preview.stage().release_scene(portrait_scene);
    }
    const Camera live = camera();
    FrameOptions options = preview.frame_options(frozen_.value_or(live));
    options.list_skipped = true;
    options.wait_for_rooms = false;
    if (editor_tools_) {
        EditorThings& things = editor_tools_->things;
        const auto set = request.play.variants.find(std::string{wow::doodad_set_variant.name});
        things.furnish(preview, set == request.play.variants.end() ? "" : set->second);
        options.environment.lights = things.preview_lights(core::to_glm(live.eye));
    }
    // Rooms must show through what is hidden.
    if (editor_tools_ && editor_tools_->hides_any() && options.culling == Culling::portals) {
        options.culling = Culling::frustum;
    }
    preview.stage().build_frame(options, frame_);
    document_->collect_warnings();

    View& view = frame_.views.front();
    if (frozen_) {
        View lens;
        const frame::ViewBuilder aimed{lens, live, view.viewport, options};
        std::swap(view.camera, lens.camera);
        std::swap(view.world_to_eye, lens.world_to_eye);
        std::swap(view.projection, lens.projection);
        draw_frustum(view, lens, 6 * navigator.yard);
    }
    parts_->filter(view);
    if (editor_tools_) {
        editor_tools_->filter(view);
    }
}

const Frame& Session::frame() {
    compose();
    View& view = frame_.views.front();
    const std::optional<asset::EntityDetails> selected =
        document_->preview->director().entity(entity);
    labels_ = overlays_->draw(view, shown, choices.selected,
                              selected ? selected->instance : InstanceId::none);
    if (selected) {
        labels_.push_back({core::to_glm(selected->origin), core::to_utf8(entity)});
    }
    if (editor_tools_) {
        editor_tools_->draw(view, labels_);
    }
    return frame_;
}

void Session::click(glm::vec2 pixel, bool add) {
    compose();
    const View& view = frame_.views.front();
    if (editor_tools_) {
        editor_tools_->click(view, pixel, add);
        return;
    }
    const std::optional<Pick> hit = pick(view, pixel);
    entity.clear();
    choices.selected.clear();
    if (!hit) {
        return;
    }
    for (const asset::EntitySummary& one : document_->preview->director().entities()) {
        entity = one.instance == hit->source.instance ? one.name : entity;
    }
    if (document_->preview->lead() != InstanceId::none) {
        choices.selected = parts_->key_of(hit->source);
    }
}

bool Session::grab(glm::vec2 pixel) {
    if (!editor_tools_ || !editor_tools_->things.held()) {
        return false;
    }
    compose();
    return editor_tools_->things.grab(frame_.views.front(), pixel);
}

void Session::drag(glm::vec2 pixel) {
    compose();
    editor_tools_->things.drag(frame_.views.front(), pixel);
}

void Session::look_at(glm::vec3 point) {
    constexpr float yards = 6;
    Navigator& own = steer();
    const glm::vec3 back = core::unit_or(own.eye - point, {1, 0, 0});
    // No wall may come between.
    const std::optional<RayHit> wall = document_->preview->stage().cast_ray(
        plain(point + back * 0.2F), plain(back), yards * own.yard);
    own.eye = point + back * (wall ? std::max(wall->distance, 0.5F) : yards * own.yard);
    own.target = point;
}

Request Session::repeat(bool clip) {
    const preview::Shot& plan = document_->plan;
    const preview::Preview& preview = *document_->preview;
    Request again = request;
    again.input.data = document_->request.input.data;
    again.play.time = clip ? std::nullopt : std::optional{timeline_->time()};
    again.picture.camera = plan.own_camera;
    if (!plan.own_camera && !plan.follows_director) {
        again.picture.eye = preview.to_file(plain(navigator.eye));
        again.picture.target = preview.to_file(plain(navigator.target));
        again.picture.fov_degrees = navigator.fov_degrees;
    }
    return again;
}

} // namespace diorama::viewer
