#include "model/import/surfaces.hpp"

#include "model/sample/shapes.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace diorama::importing {
namespace {

constexpr float largest = 1e18F;

template <class Vector>
Vector clamped(Vector value, float low, float high) {
    for (int i = 0; i < Vector::length(); ++i) {
        value[i] = std::isnan(value[i]) ? 0 : std::clamp(value[i], low, high);
    }
    return value;
}

/// Leaves the surface with these of its vertices, in this order.
void pick_vertices(model::Surface& surface, std::span<const std::uint32_t> picks) {
    const auto pick = [&]<class T>(std::vector<T>& list) {
        std::vector<T> picked(list.empty() ? 0 : picks.size());
        for (std::size_t i = 0; i < picked.size(); ++i) {
            picked[i] = list[picks[i]];
        }
        list = std::move(picked);
    };
    pick(surface.vertices);
    pick(surface.tangents);
    pick(surface.influences);
    std::ranges::for_each(surface.more_uv_sets, pick);
    std::ranges::for_each(surface.color_sets, pick);
}

void tidy_vertices(model::Surface& surface) {
    for (model::Vertex& vertex : surface.vertices) {
        vertex.normal = core::unit_or(vertex.normal, glm::vec3{0});
        vertex.uv = clamped(vertex.uv, -largest, largest);
    }
    for (std::vector<glm::vec2>& set : surface.more_uv_sets) {
        std::ranges::for_each(set, [](glm::vec2& uv) { uv = clamped(uv, -largest, largest); });
    }
    for (std::vector<glm::vec4>& set : surface.color_sets) {
        std::ranges::for_each(set, [](glm::vec4& color) { color = clamped(color, 0, 1); });
    }
    for (glm::vec4& tangent : surface.tangents) {
        tangent = {core::unit_or(tangent, {1, 0, 0}), tangent.w < 0 ? -1 : 1};
    }
}

} // namespace

glm::vec3 area_of(std::span<const glm::vec3> outline) {
    glm::vec3 area{0};
    for (std::size_t i = 2; i < outline.size(); ++i) {
        area += glm::cross(outline[i - 1] - outline[0], outline[i] - outline[0]);
    }
    return area;
}

// Clips ears: corners that bulge outwards, and whose triangles hold no corner that bulges inwards.
std::vector<std::array<std::size_t, 3>> triangulate(std::span<const glm::vec3> outline) {
    const std::size_t count = outline.size();
    const glm::dvec3 front = area_of(outline);
    const auto turn = [&](std::size_t a, std::size_t b, std::size_t c) {
        const glm::dvec3 from = outline[a];
        return glm::dot(glm::cross(glm::dvec3{outline[b]} - from, glm::dvec3{outline[c]} - from),
                        front);
    };
    std::vector<std::size_t> after(count);
    std::vector<std::size_t> dents;
    for (std::size_t i = 0; i < count; ++i) {
        after[i] = (i + 1) % count;
        if (turn((i + count - 1) % count, i, after[i]) < 0) {
            dents.push_back(i);
        }
    }
    const auto is_ear = [&](std::size_t a, std::size_t b, std::size_t c) {
        return turn(a, b, c) >= 0 && std::ranges::none_of(dents, [&](std::size_t dent) {
                   const glm::vec3 at = outline[dent];
                   return at != outline[a] && at != outline[b] && at != outline[c] &&
                          turn(a, b, dent) >= 0 && turn(b, c, dent) >= 0 && turn(c, a, dent) >= 0;
               });
    };
    // A polygon that crosses itself may have no ear, and a vast one no time: they are cut anywhere.
    constexpr std::size_t most_tests_a_corner = 2'048;
    std::size_t tries_left = count * std::min<std::size_t>(count, most_tests_a_corner / 16);
    tries_left = std::min(tries_left, count * most_tests_a_corner / (dents.size() + 1));
    std::vector<std::array<std::size_t, 3>> triangles;
    for (std::size_t before = count <= 4 ? 0 : count - 1; triangles.size() + 2 < count;) {
        const std::array corners{before, after[before], after[after[before]]};
        if (tries_left == 0 || triangles.size() + 3 == count || std::apply(is_ear, corners)) {
            triangles.push_back(corners);
            after[before] = corners[2];
        } else {
            before = corners[1];
        }
        tries_left -= tries_left > 0 ? 1 : 0;
    }
    return triangles;
}

void tidy(model::Surface& surface) {
    tidy_vertices(surface);
    const std::vector<model::Vertex>& vertices = surface.vertices;
    std::vector<std::uint32_t> picks(vertices.size());
    std::iota(picks.begin(), picks.end(), 0);
    std::vector<glm::vec3> flat_normals; // Of the copies, which follow the vertices in `picks`.
    std::vector<std::uint32_t> indices;
    indices.reserve(surface.indices.size());
    for (std::size_t first = 0; first + 2 < surface.indices.size(); first += 3) {
        const auto corners = std::span{surface.indices}.subspan(first, 3);
        const std::array outline{vertices[corners[0]].position, vertices[corners[1]].position,
                                 vertices[corners[2]].position};
        if (!std::ranges::all_of(outline, core::is_finite)) {
            continue;
        }
        for (std::uint32_t corner : corners) {
            if (vertices[corner].normal == glm::vec3{0}) {
                picks.push_back(std::exchange(corner, static_cast<std::uint32_t>(picks.size())));
                flat_normals.push_back(core::unit_or(area_of(outline), {0, 0, 1}));
            }
            indices.push_back(corner);
        }
    }
    std::vector<std::uint32_t> numbers(picks.size()); // At first, whether each is used.
    std::ranges::for_each(indices, [&](std::uint32_t index) { numbers[index] = 1; });
    std::uint32_t kept = 0;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        if (std::exchange(numbers[i], kept) != 0) {
            picks[kept++] = picks[i];
        }
    }
    std::ranges::for_each(indices, [&](std::uint32_t& index) { index = numbers[index]; });
    surface.indices = std::move(indices);
    if (kept != vertices.size() || !flat_normals.empty()) {
        pick_vertices(surface, std::span{picks}.first(kept));
    }
    for (std::size_t i = 0; i < flat_normals.size(); ++i) {
        surface.vertices[kept - flat_normals.size() + i].normal = flat_normals[i];
    }
}

void tidy(model::Model& model) {
    std::vector<std::optional<std::size_t>> numbers;
    for (model::Mesh& mesh : std::exchange(model.meshes, {})) {
        for (model::Surface& surface : mesh.surfaces) {
            tidy(surface);
        }
        std::erase_if(mesh.surfaces, [](const model::Surface& one) { return one.indices.empty(); });
        numbers.emplace_back();
        if (!mesh.surfaces.empty()) {
            numbers.back() = model.meshes.size();
            model.meshes.push_back(std::move(mesh));
        }
    }
    for (model::Node& node : model.nodes) {
        node.mesh = node.mesh ? numbers[*node.mesh] : std::nullopt;
        node.skin = node.mesh ? node.skin : std::nullopt;
    }
}

void settle_classic(model::Material& material) {
    const glm::vec4 color = clamped(material.color, 0, 1);
    material.color = {material.base ? glm::vec3{1} : glm::vec3{color}, color.a > 0 ? color.a : 1};
    material.alpha = material.color.a < 1   ? model::Alpha::blend
                     : material.opacity_map ? model::Alpha::mask
                                            : model::Alpha::opaque;
    material.emission = clamped(material.emission, 0, 1e9F);
    if (material.emission_map && material.emission == glm::vec3{0}) {
        material.emission = glm::vec3{1};
    }
}

void settle_nodes(model::Model& model) {
    std::vector<bool> has_job(model.nodes.size());
    for (const model::Clip& clip : model.clips) {
        for (const model::Channel& channel : clip.channels) {
            for (const std::size_t index : channel.nodes) {
                has_job[index] = true;
                if (model::Node& node = model.nodes[index]; node.matrix) {
                    node.pose = sampling::pose_of(*std::exchange(node.matrix, std::nullopt));
                }
            }
        }
    }
    const auto employ = [&](std::optional<std::size_t> node) {
        if (node) {
            has_job[*node] = true;
        }
    };
    std::ranges::for_each(model.nodes, employ, &model::Node::parent);
    for (const model::Skin& skin : model.skins) {
        std::ranges::for_each(skin.joints, employ, &model::Skin::Joint::node);
    }
    for (model::Light& light : model.lights) {
        employ(light.node);
        light.color = clamped(light.color, 0, 1);
        light.intensity = core::clamp_finite(light.intensity, 0.0F, 1e12F);
        light.range = core::clamp_finite(light.range, 0.0F, 1e12F);
        light.outer_radians = core::clamp_finite(light.outer_radians, 0.0F, core::pi / 2);
        light.inner_radians = core::clamp_finite(light.inner_radians, 0.0F, light.outer_radians);
    }
    for (model::Camera& camera : model.cameras) {
        employ(camera.node);
        camera.fov_radians = core::clamp_finite(camera.fov_radians, 1e-3F, 3.1F);
        camera.aspect = core::clamp_finite(camera.aspect, 0.0F, 1e3F);
        camera.near_clip = core::clamp_finite(camera.near_clip, 1e-6F, 1e12F);
        camera.far_clip =
            camera.far_clip > camera.near_clip ? std::min(camera.far_clip, largest) : 0;
    }
    for (std::size_t i = 0; i < has_job.size(); ++i) {
        if (model::Node& node = model.nodes[i]; node.skin && has_job[i]) {
            model::Node holder{.name = node.name,
                               .parent = i,
                               .mesh = std::exchange(node.mesh, std::nullopt),
                               .skin = std::exchange(node.skin, std::nullopt)};
            model.nodes.push_back(std::move(holder));
        }
    }
}

} // namespace diorama::importing
