#include "frame/view_builder.hpp"

#include "collision/geometry.hpp"
#include "core/prefetch.hpp"
#include "frame/meshes.hpp"

#include <glm/matrix.hpp>

#include <algorithm>

namespace diorama::frame {
namespace {

using core::plain;
using core::to_glm;

constexpr float near_clip_share = 1.0F / 40;
constexpr float key_among_volumes = 0.5F;

glm::mat4 world_to_eye(const Viewpoint& viewpoint) {
    const glm::mat3 turn = glm::transpose(glm::mat3{viewpoint.right, viewpoint.up, viewpoint.back});
    glm::mat4 matrix{turn};
    matrix[3] = glm::vec4{-(turn * viewpoint.eye), 1};
    return matrix;
}

glm::mat4 projection(const Camera& camera, float aspect) {
    const float near_clip = near_clip_of(camera);
    const float near_over_far = camera.far_clip > near_clip ? near_clip / camera.far_clip : 0;
    const float fov =
        core::clamp_finite(camera.fov_degrees, 0.01F, 179.0F) * core::radians_per_degree;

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

void clear_lists(View& view) {
    view.lights.clear();
    for (std::vector<Item>& items : view.passes) {
        items.clear();
    }
    view.casters.clear();
    view.parts.clear();
    view.copies.clear();
    view.buildings.clear();
    view.holds.clear();
    view.vertices.clear();
    view.skipped.clear();
}

} // namespace

Viewpoint Viewpoint::within(const glm::mat4& transform) const {
    const glm::mat3 inverse = glm::inverse(glm::mat3{transform});
    const auto axis = [&](glm::vec3 v) { return core::unit_or(inverse * v, v); };
    return {inverse * (eye - glm::vec3{transform[3]}), axis(right), axis(up), axis(back)};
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
    : root_{*this}, view_{view}, whole_{view}, options_{options}, viewpoint_{viewpoint_of(camera)} {
    view.camera = camera;
    view.world_to_eye = plain(world_to_eye(viewpoint_));
    view.projection = plain(projection(camera, aspect_of(viewport)));
    view.viewport = viewport;
    clear_lists(view);
    add(key_light(viewpoint_));
    const glm::mat4 rows = glm::transpose(world_to_clip());
    planes_ = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1], rows[3]};
}

ViewBuilder::ViewBuilder(ViewBuilder& whole, DrawCounts start, View* own)
    : root_{whole}, view_{own ? *own : whole.view_}, whole_{whole.view_}, used_{start},
      has_reserved_room_{true}, options_{whole.options_}, viewpoint_{whole.viewpoint_} {
    if (own != nullptr) {
        clear_lists(*own);
    }
}

ViewBuilder::ViewBuilder(ViewBuilder& whole, View& own)
    : root_{whole}, view_{own}, whole_{own}, options_{whole.options_},
      viewpoint_{whole.viewpoint_} {
    own.camera = whole.view_.camera;
    own.world_to_eye = whole.view_.world_to_eye;
    own.projection = whole.view_.projection;
    own.viewport = whole.view_.viewport;
    clear_lists(own);
}

ViewBuilder::~ViewBuilder() {
    settle();
    if (&root_ == this && options_.lighting) {
        aim_sun();
    }
    if (&root_ == this && !shadow_reaches_.empty()) {
        std::vector<Item>& solid = view_.passes[static_cast<std::size_t>(Pass::solid)];
        const auto is_unseen = [](const Item& item) {
            return item.material.shadows == Shadows::only;
        };
        std::ranges::copy_if(solid, std::back_inserter(view_.casters), is_unseen);
        std::erase_if(solid, is_unseen);
    }
}

void ViewBuilder::set_environment(const Environment& environment) {
    environment_ = &environment;
    for (const Light& light : environment.lights) {
        add(light);
        if (light.volume && light.volume->casts_shadows) {
            add_shadow_reach(bounds_of(*light.volume));
        }
    }
}

void ViewBuilder::add_shadow_reach(const core::Bounds& box) {
    if (options_.lighting && may_show(box, world_to_clip())) {
        root_.shadow_reaches_.push_back(box);
    }
}

bool ViewBuilder::may_cast_shadow(const core::Bounds& box) const {
    return std::ranges::any_of(root_.shadow_reaches_, [&](const core::Bounds& reach) {
        return collision::overlap(reach, box);
    });
}

void ViewBuilder::add_caster_for(const Ellipsoid& ellipsoid) {
    static const std::shared_ptr<const Mesh> sphere = [] {
        auto mesh = std::make_shared<Mesh>();
        const Item unit{Ellipsoid{{}, {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}}};
        const View none;
        for (std::size_t i = 0; i < triangle_count(none, unit); ++i) {
            for (const LooseVertex& corner : triangle(none, unit, i)) {
                mesh->indices.push_back(static_cast<std::uint32_t>(mesh->vertices.size()));
                mesh->vertices.push_back({corner.position});
            }
        }
        measure(*mesh);
        return mesh;
    }();
    const auto& [x, y, z] = ellipsoid.axes;
    const glm::mat4 transform{
        glm::mat4x3{to_glm(x), to_glm(y), to_glm(z), to_glm(ellipsoid.center)}};
    add(Pass::solid, {add_part(whole(*sphere), add_copy(transform)), {.shadows = Shadows::only}});
}

void ViewBuilder::aim_sun() {
    Light& sun = view_.lights.front();
    // Among the lights of a map it is dimmed, so that they show.
    const auto has_volume = [](const Light& light) { return light.volume.has_value(); };
    const bool has_volumes =
        std::ranges::count_if(view_.lights, has_volume) >
        (environment_ != nullptr ? std::ranges::count_if(environment_->lights, has_volume) : 0);
    if (has_volumes || is_key_fixed_) {
        sun = key_light(viewpoint_of(Camera{}), has_volumes ? key_among_volumes : 1);
    }
    // Among lights that are as the game's, dark is dark.
    if (has_volumes && std::ranges::any_of(view_.lights, [](const Light& light) {
            return light.volume && light.volume->projection != nullptr;
        })) {
        sun.color = sun.ambient = {};
    }
    if (environment_ != nullptr && environment_->sun) {
        sun.position = plain(core::unit_or(to_glm(environment_->sun->towards), {0, 0, 1}));
        sun.color = environment_->sun->color;
    }
    if (environment_ != nullptr) {
        sun.ambient = environment_->ambient.value_or(sun.ambient);
    }
}

bool ViewBuilder::may_see(const core::Bounds& box) const {
    if (options_.culling == Culling::none || may_cast_shadow(box)) {
        return true;
    }
    const glm::vec4 center{box.center(), 1};
    const glm::vec3 half = box.size() / 2.0F;
    for (const glm::vec4& plane : root_.planes_) {
        if (glm::dot(plane, center) + glm::dot(glm::abs(glm::vec3{plane}), half) < 0) {
            return false;
        }
    }
    return !root_.sees_ || root_.sees_(box);
}

void ViewBuilder::settle() {
    if (used_ && !has_reserved_room_) {
        view_.bones.resize(used_->bones);
        view_.sprites.resize(used_->sprites);
        used_.reset();
    }
}

DrawCounts ViewBuilder::reserve(DrawCounts counts) {
    const DrawCounts start = used();
    const DrawCounts end{start.bones + counts.bones, start.sprites + counts.sprites};
    if (whole_.bones.size() < end.bones) {
        whole_.bones.resize(end.bones);
    }
    if (whole_.sprites.size() < end.sprites) {
        whole_.sprites.resize(end.sprites);
    }
    used_ = used_ ? std::optional{end} : std::nullopt;
    return start;
}

std::span<Mat4> ViewBuilder::add_bones(std::size_t count) {
    const std::size_t first = reserve({.bones = count}).bones;
    // The next instance is likely to need as many.
    core::prefetch(whole_.bones.data() + first + count,
                   std::min(count, whole_.bones.size() - first - count) * sizeof(Mat4));
    return std::span{whole_.bones}.subspan(first, count);
}

std::pair<std::uint32_t, std::span<Sprite>> ViewBuilder::add_sprites(std::size_t count) {
    const std::size_t first = reserve({.sprites = count}).sprites;
    core::prefetch(whole_.sprites.data() + first + count,
                   std::min({count, whole_.sprites.size() - first - count, std::size_t{128}}) *
                       sizeof(Sprite));
    return {first, std::span{whole_.sprites}.subspan(first, count)};
}

void ViewBuilder::take_in(const View& share, bool is_reserved) {
    const auto append = [](auto& list, const auto& more) {
        const std::size_t size = list.size();
        list.insert(list.end(), more.begin(), more.end());
        return static_cast<std::uint32_t>(size);
    };
    const std::uint32_t first_part = append(view_.parts, share.parts);
    const std::uint32_t first_copy = append(view_.copies, share.copies);
    const std::uint32_t first_vertex = append(view_.vertices, share.vertices);
    DrawCounts first;
    if (!is_reserved) {
        first = reserve({share.bones.size(), share.sprites.size()});
        std::ranges::copy(share.bones, view_.bones.data() + first.bones);
        std::ranges::copy(share.sprites, view_.sprites.data() + first.sprites);
        for (MeshCopy& copy : std::span{view_.copies}.subspan(first_copy)) {
            copy.first_bone += static_cast<std::uint32_t>(first.bones);
        }
    }
    append(view_.holds, share.holds);
    append(view_.lights, share.lights);
    append(view_.skipped, share.skipped);
    for (std::size_t pass = 0; pass < all_passes.size(); ++pass) {
        for (const Item& item : share.passes[pass]) {
            auto& geometry = view_.passes[pass].emplace_back(item).geometry;
            if (auto* mesh = std::get_if<MeshRange>(&geometry)) {
                mesh->first_part += first_part;
                mesh->first_copy += first_copy;
            } else if (auto* loose = std::get_if<TriangleRange>(&geometry)) {
                loose->first += first_vertex;
            } else if (auto* sprites = std::get_if<SpriteRange>(&geometry)) {
                sprites->first += static_cast<std::uint32_t>(first.sprites);
            }
        }
    }
}

glm::mat4 ViewBuilder::world_to_clip() const {
    return to_glm(whole_.projection) * to_glm(whole_.world_to_eye);
}

float ViewBuilder::near_radius() const {
    const glm::mat4 lens = to_glm(whole_.projection);
    return near_clip_of(camera()) * glm::length(glm::vec3{1 / lens[0][0], 1 / lens[1][1], 1});
}

std::uint32_t ViewBuilder::add_copy(const glm::mat4& transform) {
    view_.copies.push_back({plain(transform), light_, static_cast<std::uint32_t>(used().bones)});
    return static_cast<std::uint32_t>(view_.copies.size() - 1);
}

MeshRange ViewBuilder::add_part(const MeshPart& part, std::uint32_t copy) {
    // Field by field: the caller has just stored them so, and one wide load would have to wait.
    MeshPart& added = view_.parts.emplace_back();
    added.mesh = part.mesh;
    added.count = part.count;
    added.first = part.first;
    return {.first_part = static_cast<std::uint32_t>(view_.parts.size() - 1), .first_copy = copy};
}

void ViewBuilder::begin(InstanceId instance, int depth, glm::vec4 tint, const RoomLight& light) {
    light_ = light;
    instance_ = instance;
    depth_ = depth;
    tint_ = tint;
    casts_shadows_ = true;
}

void ViewBuilder::add(Pass pass, const Item& item) {
    std::vector<Item>& items = list_for(pass);
    const std::size_t count = items.size();
    items.push_back(item);
    adopt_last(items);
    if (const auto* ellipsoid = std::get_if<Ellipsoid>(&item.geometry);
        ellipsoid != nullptr && items.size() > count && pass == Pass::solid &&
        !ellipsoid->inside_only && !root_.shadow_reaches_.empty()) {
        add_caster_for(*ellipsoid);
    }
}

std::vector<Item>& ViewBuilder::list_for(Pass pass) {
    const Pass its_pass = tint_.a < 1 && pass == Pass::solid ? Pass::blended : pass;
    std::vector<Item>& items = view_.passes[static_cast<std::size_t>(its_pass)];
    if (constexpr std::size_t ahead = 8; items.size() + ahead < items.capacity()) {
        core::prefetch(items.data() + items.size() + ahead, sizeof(Item));
    }
    return items;
}

void ViewBuilder::adopt_last(std::vector<Item>& items) {
    Item& added = items.back();
    if (root_.sees_ && !root_.sees_(bounds_of(view_, whole_, added))) {
        skip(added.source, "it is out of sight");
        return items.pop_back();
    }
    if (added.material.shadows == Shadows::only && (!casts_shadows_ || tint_.a < 1)) {
        return items.pop_back();
    }
    Material& material = added.material;
    material.color = plain(to_glm(material.color) * glm::vec4{glm::vec3{tint_}, 1});
    material.opacity *= tint_.a;
    material.shadows = casts_shadows_ ? material.shadows : Shadows::none;
    material.lit = material.lit && options_.lighting;
    material.lightmap = material.lit && options_.lightmaps ? material.lightmap : nullptr;
    added.source.instance = instance_;
    added.source.depth = depth_;
}

void ViewBuilder::add(const Light& light) {
    if (options_.lighting) {
        view_.lights.push_back(light);
    }
}

void ViewBuilder::add_tinted(Light light) {
    light.color = plain(to_glm(light.color) * glm::vec3{tint_} * tint_.a);
    light.ambient = plain(to_glm(light.ambient) * glm::vec3{tint_} * tint_.a);
    add(light);
}

void ViewBuilder::skip(Source source, std::string_view reason) {
    if (options_.list_skipped) {
        source.instance = instance_;
        source.depth = depth_;
        view_.skipped.push_back({source, reason});
    }
}

} // namespace diorama::frame
