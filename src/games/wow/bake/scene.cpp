#include "games/wow/bake/scene.hpp"

#include "frame/textures.hpp"
#include "games/wow/play/paths.hpp"

namespace diorama::wow::bake {
namespace {

constexpr float farthest = 1e7F;
constexpr float least_area = 1e-12F;

Surface surface_of(const Material& material, std::size_t material_id) {
    constexpr float nearly_opaque = 0.95F;
    Surface surface{material, material_id};
    surface.cutoff = material.blend == Blend::alpha ? nearly_opaque : material.alpha_cutoff;
    if (material.blend != Blend::opaque && material.blend != Blend::alpha) {
        surface.shadow = Surface::Shadow::none;
    } else if (surface.cutoff > 0) {
        surface.shadow = Surface::Shadow::cut_out;
    }
    return surface;
}

/// Works out its normal and area, and mends corner normals that are missing or lean too far.
void measure(Face& face) {
    const glm::vec3 across =
        glm::cross(face.corners[1] - face.corners[0], face.corners[2] - face.corners[0]);
    face.area = glm::length(across) / 2;
    const auto is_near = [](glm::vec3 corner) { return glm::length(corner) < farthest; };
    if (!std::ranges::all_of(face.corners, is_near) || face.area < least_area) {
        face.area = 0;
        face.corners = {};
    }
    face.normal = face.area > 0 ? across / (2 * face.area) : glm::vec3{0, 0, 1};
    for (glm::vec3& normal : face.normals) {
        normal = core::unit_or(normal, face.normal);
        normal = glm::dot(normal, face.normal) > 0.3F ? normal : face.normal;
    }
}

void add_faces(const MeshPart& part, const Surface& surface, std::size_t group,
               const glm::mat4& transform, Scene& scene) {
    for (std::size_t first = part.first; first < std::size_t{part.first} + part.count; first += 3) {
        Face& face = scene.faces.emplace_back();
        face.surface = static_cast<std::uint32_t>(scene.surfaces.size());
        face.group = static_cast<std::uint32_t>(group);
        for (std::size_t i = 0; i < 3; ++i) {
            face.vertices[i] = part.mesh->indices[first + i];
            const Vertex& vertex = part.mesh->vertices[face.vertices[i]];
            face.corners[i] = core::transform_point(transform, core::to_glm(vertex.position));
            face.normals[i] = core::transform_vector(transform, core::to_glm(vertex.normal));
            face.uvs[i] = core::to_glm(vertex.uv[0]);
        }
        measure(face);
    }
    scene.surfaces.push_back(surface);
}

} // namespace

Scene::Scene(const Layout& building, bool furnished, asset::Loader& loader,
             std::vector<std::optional<wmo::Group>> groups)
    : layout{building} {
    const std::optional<std::size_t> set = furnished ? std::optional<std::size_t>{0} : std::nullopt;
    for (std::size_t i = 0; i < layout.root.groups.size(); ++i) {
        Room& room = rooms.emplace_back(Room{.first_face = faces.size()});
        std::optional<wmo::Group> records =
            i < groups.size() ? std::move(groups[i])
                              : load_group(layout.location, layout.root, i, loader);
        if (!records) {
            continue;
        }
        room.shape =
            std::make_unique<GroupShape>(*std::move(records), layout.root, layout.graph, i);
        if (!layout.graph.cells()[i].drawn) {
            continue;
        }
        room.look = std::make_unique<GroupLook>(*room.shape, i, layout, set, loader);
        for (const WallBatch& batch : room.look->batches) {
            add_faces(batch.part, surface_of(batch.material, batch.material_id), i, glm::mat4{1},
                      *this);
        }
        room.face_count = faces.size() - room.first_face;
    }
    wall_count = faces.size();
    for (const Face& face : faces) {
        wall_area += face.area;
    }
    for (Surface& surface : surfaces) {
        surface.material.base.texture = averaged(surface.material.base.texture);
    }
}

const Texture* Scene::averaged(const Texture* texture) const {
    if (texture == nullptr || texture->stand_in) {
        return texture;
    }
    std::shared_ptr<const Texture>& made = averaged_[texture->name];
    if (!made) {
        made = frame::make_texture(texture->name, texture->levels[0]);
    }
    return made.get();
}

void Scene::add_furniture(std::span<const LightSource> lights) {
    constexpr float holder_margin = 0.3F;
    std::set<std::size_t> added;
    for (const Room& room : rooms) {
        for (const Furnishing& one : room.furniture()) {
            const core::Bounds box = collision::grown(box_of(one), holder_margin);
            const auto is_held = [&](const LightSource& light) {
                return light.is_lamp() && collision::overlap(box, {light.position, light.position});
            };
            if (!added.insert(one.index).second || std::ranges::any_of(lights, is_held)) {
                continue;
            }
            for (auto [part, material] : one.model->solid_batches()) {
                material.two_sided = true; // What lies under a doodad is shaded, and not buried.
                add_faces(part, surface_of(material, nothing), nothing, one.transform, *this);
            }
        }
    }
}

core::Bounds box_of(const Furnishing& doodad) {
    const Box& own = doodad.model->mesh().bounds;
    return collision::transformed({core::to_glm(own.minimum), core::to_glm(own.maximum)},
                                  doodad.transform);
}

std::size_t level_for(const Sampler& sampler, const Face& face, float area) {
    if (sampler.texture == nullptr) {
        return 0;
    }
    const Image& top = sampler.texture->levels[0];
    const glm::vec2 a = face.uvs[1] - face.uvs[0];
    const glm::vec2 b = face.uvs[2] - face.uvs[0];
    const float pixels = std::abs(a.x * b.y - a.y * b.x) / 2 * static_cast<float>(top.width) *
                         static_cast<float>(top.height) * area / face.area;
    return static_cast<std::size_t>(std::log2(core::clamp_finite(pixels, 1.0F, 1e12F)) / 2);
}

} // namespace diorama::wow::bake
