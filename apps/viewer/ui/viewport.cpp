// The picture in the middle, and the pointer and keys that steer it.
#include "viewer/ui/app.hpp"

#include "core/try.hpp"
#include "viewer/state/debug_draw.hpp"
#include "viewer/state/picking.hpp"

#include <SDL_scancode.h>
#include <epoxy/gl.h>
#include <fmt/core.h>

#include <algorithm>

namespace diorama::viewer {
namespace {

constexpr float degrees_a_point = 0.3F;
/// A pointer that moves further between press and release drags, and does not click.
constexpr float click_slack_points = 3;

glm::vec3 effort(const Window& window) {
    const ImGuiIO& io = ImGui::GetIO();
    const auto axis = [&](int more, int less) {
        return static_cast<float>(int{window.is_held(more)} - int{window.is_held(less)});
    };
    const glm::vec3 way{axis(SDL_SCANCODE_W, SDL_SCANCODE_S), axis(SDL_SCANCODE_D, SDL_SCANCODE_A),
                        axis(SDL_SCANCODE_E, SDL_SCANCODE_Q)};
    return way * (io.WantTextInput || io.KeyCtrl ? 0.0F : io.KeyShift ? 3.0F : 1.0F);
}

void note_frame(App& app, const View& view) {
    app.labels.clear();
    for (const auto& [position, words] : app.session.labels()) {
        if (const std::optional<glm::vec2> pixel = pixel_of(view, position)) {
            app.labels.emplace_back(
                *pixel * app.viewport.w / static_cast<float>(view.viewport.height), words);
        }
    }
    const auto note = [&app](const Sampler& sampler) {
        if (const auto texture =
                sampler.texture ? sampler.texture->weak_from_this().lock() : nullptr;
            texture && !texture->stand_in) {
            app.textures.try_emplace(core::to_utf8(texture->name), texture);
        }
    };
    app.whereabouts = view.buildings;
    app.draw_order.clear();
    for (const Pass pass : all_passes) {
        for (const Item& item : view.items(pass)) {
            if (item.source.kind != overlay_kind) {
                app.draw_order.push_back({pass, item.source, triangle_count(view, item)});
            }
            note(item.material.base);
            note(item.material.normal_map);
            note(item.material.emissive_map);
            note(item.material.physical.value_or(PhysicalMaps{}).orm);
        }
    }
}

std::string_view advice_for(Session& session) {
    using enum EditorTools::Tool;
    const auto tool = session.editor_tools() ? session.editor_tools()->tool() : select;
    if (tool != select) {
        return tool == portal    ? "Click the floor or the side of an opening"
               : tool == corners ? "Click each corner, and then the first again or press Enter"
                                 : "Click a surface";
    }
    switch (session.navigator.mode) {
    case Navigator::Mode::fly:
        return "W A S D fly, E and Q rise and sink, drag to look, Shift hurries";
    case Navigator::Mode::walk:
        return "W A S D walk, drag to look, Shift runs";
    case Navigator::Mode::orbit:
        break;
    }
    return "Drag to orbit, right-drag to pan, wheel to zoom, click to pick";
}

void write(ImVec2 at, std::string_view words, ImU32 color) {
    Glyphs::want(words);
    ImGui::GetWindowDrawList()->AddText({at.x + 1, at.y + 1}, IM_COL32(0, 0, 0, 200), words.begin(),
                                        words.end());
    ImGui::GetWindowDrawList()->AddText(at, color, words.begin(), words.end());
}

void show_error(App& app) {
    const std::string words =
        core::printable(to_string(*app.session.error)) +
        (app.session.document() ? "\nThe last good state is shown. Escape dismisses this." : "");
    Glyphs::want(words);
    const ImVec2 at{app.viewport.x + ems(0.7F), app.viewport.y + ems(0.5F)};
    const float width = app.viewport.z - ems(1.4F);
    const float height = ImGui::CalcTextSize(words.c_str(), nullptr, false, width).y;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled({app.viewport.x, app.viewport.y},
                       {app.viewport.x + app.viewport.z, at.y + height + ems(0.5F)},
                       IM_COL32(110, 30, 28, 235));
    list.AddText(nullptr, 0, at, IM_COL32_WHITE, words.c_str(), nullptr, width);
}

/// Answers whether the pointer belongs to one of the editor's handles.
bool follow_handle(Session& session, glm::vec2 pixel) {
    if (ImGui::IsItemActivated() && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        return session.grab(pixel);
    }
    if (!session.editor_tools() || !session.editor_tools()->things.is_dragging()) {
        return false;
    }
    session.drag(pixel);
    if (!ImGui::IsItemActive()) {
        session.editor_tools()->things.drop();
    }
    return true;
}

} // namespace

bool steer(App& app, float seconds) {
    Session& session = app.session;
    session.request.picture.width = std::max(static_cast<int>(app.viewport.z), 1);
    session.request.picture.height = std::max(static_cast<int>(app.viewport.w), 1);
    ImGui::InvisibleButton("scene",
                           {std::max(app.viewport.z, 1.0F), std::max(app.viewport.w, 1.0F)},
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    if (!session.timeline()) {
        return false;
    }
    const ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 pointer{io.MousePos.x - app.viewport.x, io.MousePos.y - app.viewport.y};
    if (follow_handle(session, pointer)) {
        return true;
    }
    const std::pair before{session.navigator.eye, session.navigator.target};
    const glm::vec2 drag{io.MouseDelta.x, io.MouseDelta.y};
    const float slack = click_slack_points * app.window.scale();
    const auto drags = [slack](ImGuiMouseButton one) {
        return ImGui::IsItemActive() && ImGui::IsMouseDragging(one, slack);
    };
    const bool orbits = session.navigator.mode == Navigator::Mode::orbit;
    if (drags(ImGuiMouseButton_Left) || drags(ImGuiMouseButton_Middle) ||
        drags(ImGuiMouseButton_Right)) {
        if (orbits && (io.KeyShift || drags(ImGuiMouseButton_Right))) {
            session.steer().pan(drag / app.viewport.w);
        } else {
            session.steer().turn(drag * degrees_a_point / app.window.scale());
        }
    }
    if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
        session.steer().zoom(io.MouseWheel);
    }
    if (ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
        io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] < slack * slack) {
        session.click(pointer, io.KeyShift || io.KeyCtrl);
    }
    session.navigator.travel(effort(app.window), seconds, session.document()->preview->stage());
    return before != std::pair{session.navigator.eye, session.navigator.target};
}

Result<> draw_scene(App& app, bool is_moving) {
    Session& session = app.session;
    if (!session.timeline()) {
        if (session.document() && session.document()->picture) {
            app.picture.set(*session.document()->picture);
        }
        return {};
    }
    // While the camera moves, a slow scene is drawn smaller, so that it keeps up with the hand.
    constexpr float wanted_seconds = 0.04F;
    const float share = is_moving ? app.resolution_scale : 1;
    PictureRequest& picture = session.request.picture;
    const PictureRequest whole = picture;
    picture.width = std::max(static_cast<int>(share * whole.width), 1);
    picture.height = std::max(static_cast<int>(share * whole.height), 1);
    const auto start = std::chrono::steady_clock::now();
    const Frame& frame = session.frame();
    picture = whole;
    note_frame(app, frame.views.front());

    DIORAMA_TRY(app.scene.resize(frame.width, frame.height));
    DIORAMA_TRY(app.renderer.draw(frame, app.scene.target()));
    app.scene.resolve();
    glFinish(); // So that the time is that of drawing, and not of asking for it.
    const float seconds =
        std::chrono::duration<float>{std::chrono::steady_clock::now() - start}.count();
    app.resolution_scale =
        std::clamp(std::round(4 * share * std::sqrt(wanted_seconds / seconds)) / 4, 0.5F, 1.0F);
    return {};
}

void show_scene(App& app) {
    Session& session = app.session;
    const ImVec4 area = app.viewport;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled({area.x, area.y}, {area.x + area.z, area.y + area.w},
                       IM_COL32(43, 47, 54, 255));
    const ImU32 dim = ImGui::GetColorU32(ImGuiCol_TextDisabled);
    if (session.timeline()) {
        // The scene's colours are premultiplied, and Dear ImGui's are not.
        list.AddCallback([](const ImDrawList*,
                            const ImDrawCmd*) { glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA); },
                         nullptr);
        list.AddImage(texture_id(app.scene.texture()), {area.x, area.y},
                      {area.x + area.z, area.y + area.w});
        list.AddCallback(
            [](const ImDrawList*, const ImDrawCmd*) {
                glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
            },
            nullptr);
        for (const auto& [pixel, words] : app.labels) {
            write({std::floor(area.x + pixel.x + ems(0.6F)),
                   std::floor(area.y + pixel.y - ems(0.5F))},
                  words, IM_COL32_WHITE);
        }
        write({area.x + ems(0.7F), area.y + area.w - ems(1.6F)}, advice_for(session),
              IM_COL32(215, 218, 225, 255));
    } else if (session.document() && session.document()->picture) {
        const ImVec2 size = app.picture.size();
        const float scale = 0.95F * std::min(area.z / size.x, area.w / size.y);
        const ImVec2 corner{area.x + (area.z - size.x * scale) / 2,
                            area.y + (area.w - size.y * scale) / 2};
        list.AddImage(app.picture.id(), corner,
                      {corner.x + size.x * scale, corner.y + size.y * scale});
    } else if (!session.editor_tools()) {
        write({area.x + ems(2), area.y + area.w / 2},
              session.document() ? "This file has no looks. The Info tab says what is in it."
                                 : "Drop a file here, or choose one on the left.",
              dim);
    }
    if (session.error) {
        show_error(app);
    }
}

} // namespace diorama::viewer
