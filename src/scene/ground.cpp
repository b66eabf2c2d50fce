#include "scene/ground.hpp"

#include "core/diagnostics.hpp"
#include "core/try.hpp"
#include "frame/meshes.hpp"
#include "frame/textures.hpp"
#include "frame/view_builder.hpp"

#include <algorithm>
#include <numeric>

namespace diorama::scene {
namespace {

using core::plain;
using core::to_glm;

/// The ground's texture repeats at this distance, and has two checks each way.
constexpr float pattern_size = 256;

void join_grid(Mesh& mesh, std::uint32_t columns) {
    for (std::uint32_t i = 0; i + columns < mesh.vertices.size(); ++i) {
        if (i % columns != columns - 1) {
            frame::join_cell(mesh, i, columns);
        }
    }
}

std::vector<asset::Triangle> triangles_of(const Mesh& mesh) {
    std::vector<asset::Triangle> triangles(mesh.indices.size() / 3);
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        triangles[i / 3][i % 3] = to_glm(mesh.vertices[mesh.indices[i]].position);
    }
    return triangles;
}

/// Smooths the normals, and lays the texture on from above.
std::shared_ptr<const Mesh> finish(std::shared_ptr<Mesh> mesh) {
    std::vector<glm::vec3> normals(mesh->vertices.size(), glm::vec3{0});
    for (std::size_t i = 0; i < mesh->indices.size(); i += 3) {
        const auto at = [&](std::size_t k) {
            return to_glm(mesh->vertices[mesh->indices[i + k]].position);
        };
        for (std::size_t k = 0; k < 3; ++k) {
            normals[mesh->indices[i + k]] += glm::cross(at(1) - at(0), at(2) - at(0));
        }
    }
    for (std::size_t i = 0; i < normals.size(); ++i) {
        Vertex& vertex = mesh->vertices[i];
        vertex.normal = plain(core::unit_or(normals[i], {0, 0, 1}));
        vertex.uv[0] = {vertex.position.x, vertex.position.y};
    }
    frame::measure(*mesh);
    return mesh;
}

Result<std::shared_ptr<const Mesh>> mesh_of(const HeightMap& map) {
    if (map.columns < 2 || map.heights.size() < 2 * map.columns ||
        map.heights.size() % map.columns != 0 || !(map.spacing > 0)) {
        return core::caller_error("bad-ground", {},
                                  "a height map needs whole rows, two or more each way, "
                                  "and a spacing above zero");
    }
    auto mesh = std::make_shared<Mesh>();
    for (std::size_t i = 0; i < map.heights.size(); ++i) {
        const glm::vec2 cell{i % map.columns, i / map.columns};
        mesh->vertices.push_back(
            {plain(glm::vec3{to_glm(map.corner) + cell * map.spacing, map.heights[i]})});
    }
    join_grid(*mesh, static_cast<std::uint32_t>(map.columns));
    return finish(mesh);
}

Result<std::shared_ptr<const Mesh>> mesh_of(const Triangles& triangles) {
    if (triangles.corners.size() % 3 != 0) {
        return core::caller_error("bad-ground", {}, "the ground's corners do not come in threes");
    }
    auto mesh = std::make_shared<Mesh>();
    for (const Vec3& corner : triangles.corners) {
        mesh->vertices.push_back({corner});
    }
    mesh->indices.resize(triangles.corners.size());
    std::iota(mesh->indices.begin(), mesh->indices.end(), 0);
    return finish(mesh);
}

Result<std::shared_ptr<const Mesh>> mesh_of(const Plane& plane) {
    if (!std::isfinite(plane.height)) {
        return core::caller_error("bad-ground", {}, "the ground's height is not a finite number");
    }
    return nullptr;
}

Result<std::shared_ptr<const Mesh>> mesh_of(const NoGround& /*nothing*/) {
    return nullptr;
}

/// A square from -1 to 1, finest in the middle, where lights at the vertices need it.
const Mesh& level_sheet() {
    static const std::shared_ptr<const Mesh> sheet = [] {
        constexpr int half = 16;
        const auto spread = [](int i) { return std::pow(static_cast<float>(i) / half, 3.0F); };
        auto mesh = std::make_shared<Mesh>();
        for (int y = -half; y <= half; ++y) {
            for (int x = -half; x <= half; ++x) {
                mesh->vertices.push_back({{spread(x), spread(y), 0}});
            }
        }
        join_grid(*mesh, 2 * half + 1);
        return finish(mesh);
    }();
    return *sheet;
}

Material ground_material() {
    static const std::shared_ptr<const Texture> checks =
        frame::make_texture("ground", frame::paint(128, 128, [](glm::vec2 at) {
                                const float shade = at.x * at.y > 0 ? 1.0F : 0.94F;
                                return glm::vec4{glm::vec3{0.70F, 0.66F, 0.55F} * shade, 1};
                            }));
    // Lit colours are clamped to one, so white would show no slope that faces the key light.
    return {.base = {checks.get(), true, true},
            .color = {0.82F, 0.82F, 0.82F, 1},
            .uv = {{1 / pattern_size, 0}, {0, 1 / pattern_size}}};
}

/// A level sheet that reaches to the horizon, wherever the camera looks.
Item level_item(frame::ViewBuilder& view, float height, Material material, std::string_view kind) {
    const Camera& camera = view.camera();
    const float reach = 30 * glm::distance(to_glm(camera.eye), to_glm(camera.target));
    const glm::vec2 middle{camera.target.x, camera.target.y};
    material.uv = {
        {reach / pattern_size, 0}, {0, reach / pattern_size}, plain(middle / pattern_size)};
    const std::uint32_t copy =
        view.add_copy(to_glm(placement({middle.x, middle.y, height}, 0, reach)));
    return {view.add_part(frame::whole(level_sheet()), copy), material, {.kind = kind}};
}

} // namespace

Result<> GroundSurface::set_ground(const Ground& ground) {
    const Result<std::shared_ptr<const Mesh>> mesh =
        std::visit([](const auto& shape) { return mesh_of(shape); }, ground.shape);
    DIORAMA_TRY(mesh);
    const auto finite = [](const Vertex& vertex) {
        return core::is_finite(to_glm(vertex.position));
    };
    if (*mesh && !std::ranges::all_of((*mesh)->vertices, finite)) {
        return core::caller_error("bad-ground", {},
                                  "a corner of the ground is not a finite number");
    }
    const auto* plane = std::get_if<Plane>(&ground.shape);
    plane_ = plane ? std::optional{plane->height} : std::nullopt;
    drawn_ = ground.drawn;
    solid_ = ground.solid;
    mesh_ = *mesh && !(*mesh)->indices.empty() ? *mesh : nullptr;
    triangles_ = mesh_ ? std::make_unique<collision::TriangleSet>(triangles_of(*mesh_)) : nullptr;
    return {};
}

void GroundSurface::collect(const core::Bounds& box,
                            std::vector<asset::Triangle>& triangles) const {
    if (plane_) {
        collision::cover_with_level(box, *plane_, triangles);
    }
    if (triangles_) {
        triangles_->collect(box, triangles);
    }
}

std::optional<collision::Hit> GroundSurface::cast(const collision::Ray& ray) const {
    if (triangles_) {
        return triangles_->cast(ray);
    }
    const float distance = plane_ ? (*plane_ - ray.origin.z) / ray.direction.z : -1;
    return distance >= 0 && distance <= ray.reach && std::isfinite(distance)
               ? std::optional<collision::Hit>{{distance}}
               : std::nullopt;
}

void GroundSurface::draw(frame::ViewBuilder& view) const {
    view.begin(InstanceId::none, 0, glm::vec4{1});
    if (drawn_ && plane_) {
        // A little low, so that a model's own base at this height does not flicker through it.
        const Camera& camera = view.camera();
        const float sink = 1e-4F * glm::distance(to_glm(camera.eye), to_glm(camera.target));
        view.add(Pass::solid, level_item(view, *plane_ - sink, ground_material(), "ground"));
    }
    if (drawn_ && mesh_) {
        view.add(Pass::solid, {view.add_part(frame::whole(*mesh_), view.add_copy(glm::mat4{1})),
                               ground_material(),
                               {.kind = "ground"}});
    }
    if (water_) {
        const Material water{.color = {0.13F, 0.36F, 0.52F, 0.55F},
                             .blend = Blend::alpha,
                             .depth_write = false,
                             .two_sided = true};
        view.add(Pass::water, level_item(view, *water_, water, "water"));
    }
}

} // namespace diorama::scene
