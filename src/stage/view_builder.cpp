#include "stage/view_builder.hpp"

#include "stage/meshes.hpp"

#include <glm/matrix.hpp>

namespace diorama::stage {
namespace {

using core::plain;
using core::to_glm;

constexpr float near_clip_share = 1.0F / 40;
constexpr float key_among_lamps = 0.5F;

glm::mat4 world_to_eye(const Viewpoint& viewpoint) {
    const glm::mat3 turn = glm::transpose(glm::mat3{viewpoint.right, viewpoint.up, viewpoint.back});
    glm::mat4 matrix{turn};
    matrix[3] = glm::vec4{-(turn * viewpoint.eye), 1};
    return matrix;
}

glm::mat4 projection(const Camera& camera, float aspect) {
    const float near_clip = near_clip_of(camera);
    const float near_over_far = camera.far_clip > near_clip ? near_clip / camera.far_clip : 0;
    const float fov = core::confine(camera.fov_degrees, 0.01F, 179.0F) * core::radians_per_degree;

    glm::mat4 matrix{0};
    matrix[1][1] = 1 / std::tan(fov / 2);
    matrix[0][0] = matrix[1][1] / aspect;
    matrix[2][2] = -(1 + near_over_far) / (1 - near_over_far);
    matrix[2][3] = -1;
    matrix[3][2] = -2 * near_clip / (1 - near_over_far);
    return matrix;
}

/// Above and to the left of the camera, so that every side of a turning model is lit alike.
Light key_light(const Viewpoint& viewpoint, float strength = 1) {
    const glm::vec3 towards =
        0.65F * viewpoint.back + 0.65F * viewpoint.up - 0.4F * viewpoint.right;
    return {.directional = true,
            .position = plain(glm::normalize(towards)),
            .color = plain(glm::vec3{0.62F * strength}),
            .ambient = plain(glm::vec3{0.58F * strength})};
}

} // namespace

Viewpoint Viewpoint::within(const glm::mat4& transform) const {
    const glm::mat4 inverse = glm::inverse(transform);
    const auto axis = [&](glm::vec3 v) {
        return core::unit_or(core::transform_vector(inverse, v), v);
    };
    return {core::transform_point(inverse, eye), axis(right), axis(up), axis(back)};
}

float near_clip_of(const Camera& camera) {
    const float distance = glm::distance(to_glm(camera.eye), to_glm(camera.target));
    return camera.near_clip > 0 ? camera.near_clip : std::max(distance * near_clip_share, 1e-3F);
}

float aspect_of(const Viewport& viewport) {
    return static_cast<float>(std::max(viewport.width, 1)) /
           static_cast<float>(std::max(viewport.height, 1));
}

Viewpoint viewpoint_of(const Camera& camera) {
    const glm::vec3 back = core::unit_or(to_glm(camera.eye) - to_glm(camera.target), {1, 0, 0});
    const glm::vec3 spare_right = core::unit_or(glm::cross({0, 1, 0}, back), {1, 0, 0});
    const glm::vec3 right = core::unit_or(glm::cross(to_glm(camera.up), back), spare_right);
    return {to_glm(camera.eye), right, glm::cross(back, right), back};
}

ViewBuilder::ViewBuilder(View& view, const Camera& camera, const Viewport& viewport,
                         const FrameOptions& options)
    : view_{view}, options_{options}, viewpoint_{viewpoint_of(camera)} {
    view.camera = camera;
    view.world_to_eye = plain(world_to_eye(viewpoint_));
    view.projection = plain(projection(camera, aspect_of(viewport)));
    view.viewport = viewport;
    view.lights.clear();
    view.lamps.clear();
    for (std::vector<Item>& items : view.passes) {
        items.clear();
    }
    view.parts.clear();
    view.copies.clear();
    view.buildings.clear();
    view.holds.clear();
    view.bones.clear();
    view.sprites.clear();
    view.vertices.clear();
    view.skipped.clear();
    add(key_light(viewpoint_));
}

glm::mat4 ViewBuilder::world_to_clip() const {
    return to_glm(view_.projection) * to_glm(view_.world_to_eye);
}

float ViewBuilder::near_radius() const {
    const glm::mat4 lens = to_glm(view_.projection);
    return near_clip_of(camera()) * glm::length(glm::vec3{1 / lens[0][0], 1 / lens[1][1], 1});
}

void ViewBuilder::fix_key_light() {
    if (!view_.lights.empty()) {
        view_.lights.front() =
            key_light(viewpoint_of(Camera{}), view_.lamps.empty() ? 1 : key_among_lamps);
    }
}

std::uint32_t ViewBuilder::add_copy(const glm::mat4& transform) {
    view_.copies.push_back(
        {plain(transform), light_, static_cast<std::uint32_t>(view_.bones.size())});
    return static_cast<std::uint32_t>(view_.copies.size() - 1);
}

MeshRange ViewBuilder::add_part(const MeshPart& part, std::uint32_t copy) {
    view_.parts.push_back(part);
    return {.first_part = static_cast<std::uint32_t>(view_.parts.size() - 1), .first_copy = copy};
}

void ViewBuilder::begin(InstanceId instance, int depth, glm::vec4 tint, const RoomLight& light) {
    light_ = light;
    instance_ = instance;
    depth_ = depth;
    tint_ = tint;
}

void ViewBuilder::add(Pass pass, Item item) {
    if (sees_ && !sees_(bounds_of(view_, item))) {
        skip(item.source, "it is out of sight");
        return;
    }
    Material& material = item.material;
    material.color = plain(to_glm(material.color) * glm::vec4{glm::vec3{tint_}, 1});
    material.opacity *= tint_.a;
    material.lit = material.lit && options_.lighting;
    material.lightmap = material.lit && options_.lightmaps ? material.lightmap : nullptr;
    if (tint_.a < 1 && pass == Pass::solid) {
        pass = Pass::blended;
    }
    item.source.instance = instance_;
    item.source.depth = depth_;
    view_.passes[static_cast<std::size_t>(pass)].push_back(item);
}

void ViewBuilder::add(const Light& light) {
    if (options_.lighting) {
        view_.lights.push_back(light);
    }
}

void ViewBuilder::add(Lamp lamp) {
    if (options_.lighting) {
        lamp.color = plain(to_glm(lamp.color) * glm::vec3{tint_} * tint_.a);
        view_.lamps.push_back(lamp);
        fix_key_light();
    }
}

void ViewBuilder::skip(Source source, std::string_view reason) {
    if (options_.list_skipped) {
        source.instance = instance_;
        source.depth = depth_;
        view_.skipped.push_back({source, reason});
    }
}

} // namespace diorama::stage
