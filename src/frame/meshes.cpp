#include "frame/meshes.hpp"

#include "collision/geometry.hpp"

#include <algorithm>

namespace diorama::frame {
namespace {

using core::to_glm;

void add_box(core::Bounds& sum, const core::Bounds& box) {
    if (!box.empty()) {
        sum.add(box.low);
        sum.add(box.high);
    }
}

/// A skinned vertex is a blend of its places under its bones, so it stays within all of them.
core::Bounds bounds_of(const View& view, const Mesh& mesh, const MeshCopy& copy) {
    const core::Bounds rest{to_glm(mesh.bounds.minimum), to_glm(mesh.bounds.maximum)};
    core::Bounds posed = rest;
    for (const Mat4& bone : std::span{view.bones}.subspan(copy.first_bone, mesh.bone_count)) {
        add_box(posed, collision::transformed(rest, to_glm(bone)));
    }
    return collision::transformed(posed, to_glm(copy.transform));
}

} // namespace

void measure(Mesh& mesh) {
    core::Bounds box;
    for (const Vertex& vertex : mesh.vertices) {
        if (core::is_finite(to_glm(vertex.position))) {
            box.add(to_glm(vertex.position));
        }
    }
    mesh.bounds = box.empty() ? Box{} : Box{core::plain(box.low), core::plain(box.high)};
}

void join_cell(Mesh& mesh, std::uint32_t corner, std::uint32_t columns) {
    const std::uint32_t above = corner + columns;
    mesh.indices.insert(mesh.indices.end(),
                        {corner, corner + 1, above + 1, corner, above + 1, above});
}

core::Bounds bounds_of(const View& view, const Item& item) {
    return bounds_of(view, view, item);
}

core::Bounds bounds_of(const View& view, const View& whole, const Item& item) {
    core::Bounds box;
    if (const auto* range = std::get_if<MeshRange>(&item.geometry)) {
        for (const MeshPart& part :
             std::span{view.parts}.subspan(range->first_part, range->part_count)) {
            for (const MeshCopy& copy :
                 std::span{view.copies}.subspan(range->first_copy, range->copy_count)) {
                add_box(box, bounds_of(whole, *part.mesh, copy));
            }
        }
    } else if (const auto* sprites = std::get_if<SpriteRange>(&item.geometry)) {
        for (const Sprite& sprite :
             std::span{whole.sprites}.subspan(sprites->first, sprites->count)) {
            const glm::vec3 reach = glm::abs(to_glm(sprite.right)) + glm::abs(to_glm(sprite.up));
            add_box(box, {to_glm(sprite.center) - reach, to_glm(sprite.center) + reach});
        }
    } else if (const auto* shape = std::get_if<Ellipsoid>(&item.geometry)) {
        const glm::vec3 reach = glm::abs(to_glm(shape->axes[0])) +
                                glm::abs(to_glm(shape->axes[1])) + glm::abs(to_glm(shape->axes[2]));
        box = {to_glm(shape->center) - reach, to_glm(shape->center) + reach};
    } else {
        const auto& [first, count] = std::get<TriangleRange>(item.geometry);
        for (const LooseVertex& vertex : std::span{view.vertices}.subspan(first, count)) {
            box.add(to_glm(vertex.position));
        }
    }
    return box;
}

UvTransform uv_transform(glm::vec2 shift, glm::vec4 rotation, glm::vec2 scale) {
    const float angle = 2 * std::atan2(rotation.z, rotation.w);
    const glm::vec2 u_axis = glm::vec2{std::cos(angle), std::sin(angle)} * scale.x;
    const glm::vec2 v_axis = glm::vec2{-std::sin(angle), std::cos(angle)} * scale.y;
    shift -= 0.5F;
    return {core::plain(u_axis), core::plain(v_axis),
            core::plain(u_axis * shift.x + v_axis * shift.y + 0.5F)};
}

core::Bounds bounds_of(const LightVolume& volume) {
    const core::Bounds shape{{volume.shape == LightVolume::Shape::pyramid ? 0 : -1, -1, -1},
                             glm::vec3{1}};
    return collision::transformed(shape, core::to_glm(volume.transform));
}

bool may_show(const core::Bounds& box, const glm::mat4& to_clip) {
    const glm::mat4 rows = glm::transpose(to_clip);
    return std::ranges::all_of(
        std::array{rows[3] - rows[0], rows[3] + rows[0], rows[3] - rows[1], rows[3] + rows[1]},
        [&](glm::vec4 side) {
            return glm::dot(side, glm::vec4{box.center(), 1}) +
                       glm::dot(glm::abs(glm::vec3{side}), box.size() / 2.0F) >=
                   0;
        });
}

} // namespace diorama::frame
