#include "games/ecstatica/play/simulation_draw.hpp"

#include "frame/view_builder.hpp"
#include "games/ecstatica/play/part_kinds.hpp"

#include <algorithm>

namespace diorama::ecstatica {
namespace {

using core::plain;

/// A part with a half-axis of zero is a disc, and is given this much.
constexpr float thinnest = 0.5F;

struct Painter {
    const Appearance& appearance;
    const glm::mat4& to_world;
    frame::ViewBuilder& view;

    Material material_of(int colour, int shade) const {
        const float level = core::clamp_finite(static_cast<float>(shade) / one, 0.0F, 2.0F);
        return {.base = {appearance.sphere_of(colour)},
                .color = {level, level, level, 1},
                .uv_from = UvSource::sphere,
                .lit = false};
    }

    /// A flat face takes the light that a sphere has where it faces the same way.
    glm::vec2 sphere_uv(glm::vec3 normal) const {
        const frame::Viewpoint& eye = view.viewpoint();
        return glm::vec2{glm::dot(normal, eye.right), -glm::dot(normal, eye.up)} / 2.0F + 0.5F;
    }

    static glm::vec3 normal_of(std::span<const glm::vec3> corners) {
        return core::unit_or(glm::cross(corners[1] - corners[0], corners[2] - corners[0]),
                             {0, 0, 1});
    }

    /// Three corners, or four of which the last two swap as in a strip. `uvs` may be empty.
    void polygon(std::span<const glm::vec3> corners, std::span<const glm::vec2> uvs,
                 glm::vec3 lit_as, Material material, const Source& source) const {
        if (!uvs.empty()) {
            const float light = 0.7F + 0.6F * (0.5F - sphere_uv(lit_as).y);
            material.color = plain(core::to_glm(material.color) * glm::vec4{glm::vec3{light}, 1});
        }
        material.uv_from = UvSource::first;
        material.two_sided = true;
        const TriangleRange range{static_cast<std::uint32_t>(view.vertices().size()),
                                  corners.size() == 3 ? 3U : 6U};
        constexpr std::array<std::size_t, 6> strip{0, 1, 2, 2, 1, 3};
        for (const std::size_t i : std::span{strip}.first(range.count)) {
            view.vertices().push_back(
                {plain(corners[i]), plain(uvs.empty() ? sphere_uv(lit_as) : uvs[i])});
        }
        view.add(Pass::solid, {range, material, source});
    }

    void box(const Part& part, const glm::mat4& frame, const Source& source) const {
        constexpr std::array<glm::vec2, 4> square{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}};
        Material material = material_of(part.now[colour].x, part.shade);
        const Texture* texture = appearance.texture(part.texture);
        material.base.texture = texture ? texture : material.base.texture;
        for (int side = 0; side < 6; ++side) {
            const int axis = side / 2;
            std::array<glm::vec3, 4> corners;
            std::ranges::transform(square, corners.begin(), [&](glm::vec2 at) {
                glm::vec3 local;
                local[axis] = side % 2 == 0 ? -1 : 1;
                local[(axis + 1) % 3] = 2 * at.x - 1;
                local[(axis + 2) % 3] = 2 * at.y - 1;
                return core::transform_point(frame, local);
            });
            const glm::vec3 outward =
                core::unit_or(glm::vec3{frame[axis]}, {0, 0, 1}) * (side % 2 == 0 ? -1.0F : 1.0F);
            if (glm::dot(outward, view.viewpoint().eye - corners[0]) > 0) {
                polygon(corners, std::span{square}.first(texture ? 4 : 0), outward, material,
                        source);
            }
        }
    }

    void part(const Part& part) const {
        glm::mat4 frame = frame_of(part);
        for (int axis = 0; axis < 3; ++axis) {
            frame[axis] *=
                std::max(static_cast<float>(std::abs(part.now[half_axes][axis])), thinnest);
        }
        frame = to_world * frame;
        Source source{.kind = part.has(Part::box) ? box_part.name : ellipsoid_part.name,
                      .index = part.id};
        if (part.has(Part::hidden) || part.now[half_axes] == Vector{0}) {
            view.skip(source,
                      part.has(Part::hidden) ? "the part is hidden" : "the part has no size");
            return;
        }
        Ellipsoid shape{
            plain(glm::vec3{frame[3]}),
            {plain(glm::vec3{frame[0]}), plain(glm::vec3{frame[1]}), plain(glm::vec3{frame[2]})}};
        Material material = material_of(part.now[colour].x, part.shade);
        if (!part.has(Part::shadow | Part::smoke)) {
            part.has(Part::box) ? box(part, frame, source)
                                : view.add(Pass::solid, {shape, material, source});
            return;
        }
        // The game recolours pixels through tables. Smoke veils what is behind it, a shadow darkens
        // what is inside it, and a beam, which is both, brightens that instead.
        material.depth_write = false;
        material.blend = Blend::alpha;
        material.opacity = 0.45F;
        if (part.has(Part::smoke)) {
            source.kind = smoke_part.name;
            view.add(Pass::blended, {shape, material, source});
        }
        if (part.has(Part::shadow)) {
            shape.inside_only = true;
            source.kind = part.has(Part::smoke) ? beam_part.name : shadow_part.name;
            material.blend = part.has(Part::smoke) ? Blend::additive : Blend::modulate;
            material.color = part.has(Part::smoke) ? material.color : Color{0, 0, 0, 1};
            view.add(Pass::blended, {shape, material, source});
        }
    }

    /// Empty when one of its first three points is gone.
    std::vector<glm::vec3> corners_of(const Thing& thing, const Face& face) const {
        std::vector<glm::vec3> corners;
        for (const int id : face.points) {
            const std::optional<Vector> place = thing.place_of(id);
            if (!place) {
                break;
            }
            corners.push_back(core::transform_point(to_world, *place));
        }
        corners.resize(corners.size() < 3 ? 0 : corners.size());
        return corners;
    }

    void face(const Thing& thing, const Face& face) const {
        const Source source{.kind = triangle_part.name, .index = face.id};
        const std::vector<glm::vec3> corners = corners_of(thing, face);
        if (corners.empty() || (face.flags & Face::hidden) != 0) {
            view.skip(source, "the triangle is hidden, or has lost a point");
            return;
        }
        // The front is clockwise.
        const bool from_front = glm::dot(normal_of(corners), view.viewpoint().eye - corners[0]) < 0;
        if (!from_front && (face.flags & Face::two_sided) == 0) {
            view.skip(source, "it is one-sided, and faces away from the camera");
            return;
        }
        const auto other = std::ranges::find(thing.faces, face.lit_as, &Face::id);
        const std::vector<glm::vec3> lit_as =
            other == thing.faces.end() ? corners : corners_of(thing, *other);
        Material material = material_of(from_front ? face.front : face.back, face.shade);
        std::array<glm::vec2, 4> uvs{};
        const Texture* texture = appearance.texture(face.texture);
        for (std::size_t i = 0; texture != nullptr && i < uvs.size(); ++i) {
            material.base = {texture, true, true};
            uvs[i] = glm::vec2{face.uvs[2 * i], face.uvs[2 * i + 1]} /
                     glm::vec2{texture->levels[0].width, texture->levels[0].height};
        }
        polygon(corners, std::span{uvs}.first(texture ? 4 : 0),
                normal_of(lit_as.empty() ? corners : lit_as) * (from_front ? -1.0F : 1.0F),
                material, source);
    }
};

} // namespace

glm::mat4 frame_of(const Part& part) {
    const auto axis = [&](int i) {
        return glm::vec4{glm::vec3{part.matrix.column(i)} / static_cast<float>(one), 0};
    };
    return {axis(0), axis(1), axis(2), glm::vec4{part.middle, 1}};
}

void draw(const Simulation& simulation, const Appearance& appearance, const glm::mat4& to_world,
          frame::ViewBuilder& view) {
    const Painter painter{appearance, to_world, view};
    for (const Performer& performer : simulation.performers()) {
        const Thing& thing = performer.thing;
        if ((thing.flags & Thing::visible) == 0) {
            view.skip({.kind = actor_part.name, .index = thing.actor}, "the actor is hidden");
            continue;
        }
        for (const int index : thing.draw_order()) {
            painter.part(thing.parts[index]);
        }
        for (const Face& face : thing.faces) {
            painter.face(thing, face);
        }
    }
}

} // namespace diorama::ecstatica
