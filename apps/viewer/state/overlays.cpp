#include "viewer/state/overlays.hpp"

#include "core/units.hpp"
#include "scene/stage_access.hpp"
#include "viewer/state/debug_draw.hpp"
#include "viewer/state/picking.hpp"

#include <algorithm>

namespace diorama::viewer {
namespace {

using core::to_glm;

constexpr Color wire_color{0.85F, 0.9F, 1, 0.4F};
constexpr Color bone_color{0.45F, 0.85F, 1, 0.9F};
constexpr Color socket_color{1, 0.45F, 0.85F, 1};
constexpr Color collision_color{0.45F, 1, 0.5F, 0.7F};
constexpr Color portal_color{1, 0.9F, 0.25F, 1};

void draw_wires(View& view, Color color, const std::function<bool(const Source&)>& wanted) {
    const std::size_t blended = view.items(Pass::blended).size();
    DebugDraw draw{view, DebugDraw::Depth::on_surfaces, 1};
    draw.color = color;
    for (const Pass pass : {Pass::solid, Pass::blended}) {
        for (const Item& item : std::span{view.items(pass)}.first(
                 pass == Pass::solid ? view.items(pass).size() : blended)) {
            const bool drawn = item.source.kind != overlay_kind &&
                               item.source.kind != asset::veil_part.name && wanted(item.source);
            for (std::size_t i = 0, count = drawn ? triangle_count(view, item) : 0; i < count;
                 ++i) {
                draw.loop(corners_of(view, item, i));
            }
        }
    }
}

void draw_shape(const asset::Outline::Shape& shape, glm::vec3 pivot, DebugDraw& draw) {
    using Kind = asset::Outline::Shape::Kind;
    const glm::vec3 first = pivot + to_glm(shape.points[0]);
    const glm::vec3 second = pivot + to_glm(shape.points[1]);
    const float radius = shape.radius;
    if (shape.kind == Kind::sphere) {

        for (int axis = 0; axis < 3; ++axis) {
            draw.circle(first, radius, axis);
        }
    } else if (shape.kind == Kind::cylinder) {
        draw.circle(first, radius, 2);
        draw.circle(second, radius, 2);
        for (const glm::vec3 way : {glm::vec3{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}}) {
            draw.line(first + way * radius, second + way * radius);
        }
    } else {
        draw.box({glm::min(first, second), glm::max(first, second)});
    }
}

} // namespace

void Overlays::draw_nodes(View& view, const Shown& shown, const std::string& selected,
                          std::vector<Label>& labels) const {
    const std::vector<NodePosition> nodes =
        document_.preview->stage().pose(document_.preview->lead());
    DebugDraw draw{view, DebugDraw::Depth::over_all};
    for (const NodePosition& node : nodes) {
        const std::string key = Parts::key_of_node(node.id);
        const Parts::Row& row = parts_.row(key);
        const glm::vec3 place = to_glm(node.position);
        const bool is_socket = shown.attachments && row.is_socket;
        const bool is_selected = parts_.row(selected).node == node.id;
        if (shown.skeleton && !parts_.is_hidden(key) && row.is_joint) {
            const auto parent = std::ranges::lower_bound(nodes, node.parent, {}, &NodePosition::id);
            draw.color = bone_color;
            draw.line(place, parent != nodes.end() && parent->id == node.parent
                                 ? to_glm(parent->position)
                                 : place);
            draw.dot(place, 5);
        }
        if (is_selected || (is_socket && !parts_.is_hidden(key))) {
            draw.color = is_selected ? selection_color : socket_color;
            draw.dot(place, 9);
            labels.push_back({place, row.label});
        }
    }
    draw.color = collision_color;
    for (const asset::Outline::Shape& shape : document_.outline.collision_shapes) {
        if (const auto node = std::ranges::find(nodes, shape.node, &NodePosition::id);
            shown.collision && node != nodes.end()) {
            draw_shape(shape, to_glm(node->position), draw);
        }
    }
}

void Overlays::draw_collision(View& view) const {
    const glm::vec3 target = to_glm(view.camera.target);
    const float reach =
        std::max(glm::distance(target, to_glm(view.camera.eye)),
                 12 * core::map_units_in_yard / document_.preview->model().map_units);
    std::vector<collision::Triangle> solid;
    StageAccess{document_.preview->stage()}.scene().world().collect_solid(
        {target - reach, target + reach}, solid);
    DebugDraw draw{view, DebugDraw::Depth::on_surfaces, 1};
    draw.color = collision_color;
    std::ranges::for_each(solid, [&](const collision::Triangle& triangle) { draw.loop(triangle); });
}

void Overlays::draw_places(View& view, const Shown& shown, std::vector<Label>& labels) {
    const scene::Scene& scene = StageAccess{document_.preview->stage()}.scene();
    DebugDraw draw{view, DebugDraw::Depth::over_all, 2};
    for (const scene::SceneNode* actor : scene.world().buildings()) {
        const auto [found, is_new] = places_.try_emplace(actor->asset.get());
        BuildingOutline& place = found->second;
        if (is_new) {
            asset::FloorPlan plan = actor->instance->cell_graph()->floor_plan();
            for (const asset::FloorPlan::Room& room : plan.rooms) {
                core::Bounds& box = place.groups.emplace_back();
                for (const collision::Triangle& floor : room.floors) {
                    std::ranges::for_each(floor, [&box](glm::vec3 corner) { box.add(corner); });
                }
            }
            place.doors = std::move(plan.doors);
        }
        const glm::mat4 transform = actor->locate(scene.now()).transform;
        draw.color = portal_color;
        for (std::size_t i = 0; shown.portals && i < place.doors.size(); ++i) {
            std::vector<glm::vec3> corners = place.doors[i].corners;
            std::ranges::for_each(corners, [&](glm::vec3& corner) {
                corner = core::transform_point(transform, corner);
            });
            draw.loop(corners);
        }
        const auto where = std::ranges::find(view.buildings, actor->id, &Whereabouts::building);
        for (std::size_t i = 0;
             shown.groups && where != view.buildings.end() && i < place.groups.size(); ++i) {
            draw.color = std::ranges::count(where->visible_groups, i) > 0 ? Color{0.4F, 1, 0.45F, 1}
                         : std::ranges::count(where->loaded_groups, i) > 0
                             ? Color{0.35F, 0.6F, 1, 0.9F}
                             : Color{0.6F, 0.6F, 0.6F, 0.6F};
            if (!place.groups[i].empty()) {
                const core::Bounds box = collision::transformed(place.groups[i], transform);
                draw.box(box);
                labels.push_back({box.center(), std::to_string(i)});
            }
        }
    }
}

std::vector<Label> Overlays::draw(View& view, const Shown& shown, const std::string& selected,
                                  InstanceId instance) {
    std::vector<Label> labels;
    if (shown.wireframe) {
        draw_wires(view, wire_color, [](const Source&) { return true; });
    }
    if (!selected.empty() || instance != InstanceId::none) {
        draw_wires(view, {selection_color.r, selection_color.g, selection_color.b, 0.7F},
                   [&](const Source& source) {
                       return instance != InstanceId::none
                                  ? source.instance == instance
                                  : parts_.is_within(parts_.key_of(source), selected);
                   });
    }
    if (shown.collision) {
        draw_collision(view);
    }
    if (const std::optional<Box> box =
            shown.bounds ? document_.preview->stage().bounds(
                               instance == InstanceId::none ? document_.preview->lead() : instance)
                         : std::nullopt) {
        DebugDraw{view, DebugDraw::Depth::on_surfaces}.box(
            {to_glm(box->minimum), to_glm(box->maximum)});
    }
    if (shown.portals || shown.groups) {
        draw_places(view, shown, labels);
    }
    if (shown.skeleton || shown.attachments || shown.collision || parts_.row(selected).node) {
        draw_nodes(view, shown, selected, labels);
    }
    return labels;
}

void draw_frustum(View& view, const View& other, float reach) {
    const glm::vec2 size{other.viewport.width, other.viewport.height};
    std::vector<glm::vec3> ends;
    DebugDraw draw{view, DebugDraw::Depth::over_all};
    for (const glm::vec2 corner : {glm::vec2{0, 0}, {1, 0}, {1, 1}, {0, 1}}) {
        ends.push_back(ray_through(other, corner * size).at(reach));
        draw.line(to_glm(other.camera.eye), ends.back());
    }
    draw.loop(ends);
}

} // namespace diorama::viewer
