// The tab of cameras, colours, ground and culling.
#include "api/games.hpp"

#include "asset/names.hpp"
#include "core/paths.hpp"
#include "platform/disk.hpp"
#include "viewer/ui/app.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace diorama::viewer {
namespace {

void camera_controls(Session& session) {
    const preview::Shot& plan = session.document()->plan;
    const asset::Director& director = session.document()->preview->director();
    heading("Camera");
    std::vector<std::string> names{"Free"};
    if (director.directs_view()) {
        names.emplace_back("As the map directs");
    }
    const std::size_t first_own = names.size();
    const std::vector<std::string> own = director.cameras();
    names.insert(names.end(), own.begin(), own.end());
    std::size_t now = plan.follows_director ? 1 : 0;
    if (plan.own_camera) {
        const Result<std::size_t> index = asset::choose(own, *plan.own_camera, "camera", {});
        now = index ? first_own + *index : now;
    }
    if (const auto chosen = choose("Through", names, now); chosen == 0) {
        session.steer();
    } else if (chosen && *chosen < first_own) {
        session.look_through(std::nullopt);
    } else if (chosen) {
        // A name holds while other cameras come and go, but two cameras may share one.
        const bool is_unique =
            std::ranges::count(own, names[*chosen]) == 1 && !names[*chosen].empty();
        session.look_through(is_unique ? names[*chosen] : std::to_string(*chosen - first_own));
    }

    if (const auto mode = choose("Steering", {"Orbit", "Fly", "Walk"},
                                 static_cast<std::size_t>(session.navigator.mode))) {
        session.steer().mode = static_cast<Navigator::Mode>(*mode);
    }
    if (float fov = session.camera().fov_degrees; ImGui::SliderFloat(
            "Field of view", &fov, 5, 120, "%.0f degrees", ImGuiSliderFlags_AlwaysClamp)) {
        session.steer().fov_degrees = fov;
    }
    if (ImGui::Button("Frame all")) {
        session.frame_all();
    }
    if (director.lead() != InstanceId::none) {
        ImGui::SameLine();
        ImGui::Checkbox("Portrait inset", &session.portrait);
    }
}

/// A choice by name among the model's own, which takes a reload.
void variant(App& app, const char* label, std::vector<std::string> names, std::string& chosen,
             const char* none = nullptr) {
    if (names.size() + (none ? 1 : 0) < 2) {
        return;
    }
    const std::size_t count = names.size();
    if (none != nullptr) {
        names.emplace_back(none);
    }
    const std::size_t now = chosen.empty() ? 0
                                           : core::parse_number<std::size_t>(chosen).value_or(
                                                 std::ranges::find(names, chosen) - names.begin());
    if (const auto index = choose(label, names, now)) {
        chosen = *index < count ? std::to_string(*index) : names[*index];
        app.reload();
    }
}

void look_controls(App& app) {
    Request& request = app.session.request;
    const asset::Director& director = app.session.document()->preview->director();
    heading("Looks");
    if (ImGui::SliderInt("Team", &request.play.team, 0, 27, "%d", ImGuiSliderFlags_AlwaysClamp)) {
        app.reload();
    }
    for (const asset::Variant* one : api::games().variants()) {
        variant(app, std::string{one->title}.c_str(), director.choices(*one),
                request.play.variants[std::string{one->name}], one->may_be_none ? "none" : nullptr);
    }

    std::string& ground = request.play.ground.kind;
    if (const auto kind = choose("Ground", {"Unseen", "Flat", "None", "Height map..."},
                                 ground.empty()     ? 0
                                 : ground == "flat" ? 1
                                 : ground == "none" ? 2
                                                    : 3);
        kind == 3) {
        app.dialog = {
            {PathQuestion::Kind::file, "Height map", "A greyscale picture, as seen from above."},
            [&app](const std::string& path) {
                app.session.request.play.ground.kind = path;
                app.reload();
            }};
    } else if (kind) {
        ground = std::array{"", "flat", "none"}[*kind];
        app.reload();
    }
    if (Color& back = request.picture.background;
        ImGui::ColorEdit3("Background", &back.r, ImGuiColorEditFlags_DisplayHex)) {
        // As the command line can spell it.
        back =
            core::plain(glm::vec4{glm::round(glm::vec3{core::to_glm(back)} * 255.0F) / 255.0F, 1});
    }
    ImGui::Checkbox("Lighting", &request.picture.lighting);
    if (ImGui::Checkbox("Effects", &request.play.effects)) {
        app.reload();
    }
    if (ImGui::Checkbox("Stand-ins for events and PopcornFX", &request.play.stage.stand_ins)) {
        app.reload();
    }
}

void building_controls(App& app) {
    Session& session = app.session;
    heading("Building");
    if (const auto culling = choose("Culling", {"Portals", "Frustum", "None"},
                                    static_cast<std::size_t>(session.request.picture.culling))) {
        session.request.picture.culling = static_cast<Culling>(*culling);
    }
    if (bool frozen = session.culling_frozen();
        ImGui::Checkbox("Freeze the culling camera", &frozen)) {
        session.freeze_culling(frozen);
    }
    ImGui::Checkbox("Lightmaps", &session.request.picture.lightmaps);
    ImGui::Checkbox("Portals", &session.shown.portals);
    ImGui::SameLine();
    ImGui::Checkbox("Groups", &session.shown.groups);
    tooltip("Green is visible, blue is loaded, and grey is neither");
    for (const Whereabouts& where : app.whereabouts) {
        hint(fmt::format("{}; {} groups are visible, and {} loaded.",
                         where.group ? fmt::format("In group {}", *where.group) : "Outdoors",
                         where.visible_groups.size(), where.loaded_groups.size()));
    }
}

} // namespace

void scene_panel(App& app) {
    Session& session = app.session;
    const bool is_mesh = session.document()->outline.is_plain_mesh;
    const bool has_project =
        is_mesh && platform::exists(wow::edit::Editor::project_for(session.request.input));
    if (!session.editor_tools() && (is_mesh || session.document()->description.format == "wmo") &&
        ImGui::Button(!is_mesh      ? "Edit this building"
                      : has_project ? "Edit its building"
                                    : "Make a building of it")) {
        app.later([&session] { session.edit(); });
    }
    camera_controls(session);
    look_controls(app);
    if (!app.whereabouts.empty()) {
        building_controls(app);
    }
}

} // namespace diorama::viewer
