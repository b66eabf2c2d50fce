#include "games/wow/build/faces.hpp"

#include "core/gamma.hpp"
#include "games/wow/build/game_materials.hpp"
#include "model/flatten.hpp"

#include <algorithm>

namespace diorama::wow::build {
namespace {

/// Modelling programs fill a new set of colours with white, so all white is no paint.
bool is_painted(const model::Mesh& mesh) {
    const auto is_dark = [](glm::vec4 color) {
        return std::min({color.r, color.g, color.b}) < 0.99F;
    };
    return std::ranges::any_of(mesh.surfaces, [&](const model::Surface& surface) {
        return !surface.color_sets.empty() && std::ranges::any_of(surface.color_sets[0], is_dark);
    });
}

/// `blank` has what all of the surface's faces share.
void add_faces(model::Surface surface, const model::Material& material, const Face& blank,
               const glm::mat4& to_building, std::vector<Face>& faces) {
    const std::vector<glm::vec2> uvs = building_uvs(surface, material);
    for (std::size_t i = 0; i < uvs.size(); ++i) {
        surface.vertices[i].uv = uvs[i];
    }
    model::transform(surface, to_building);
    const auto order_of = [&](std::uint32_t vertex) {
        return std::bit_cast<std::array<float, 8>>(surface.vertices[vertex]);
    };
    for (std::size_t i = 0; i < surface.indices.size(); i += 3) {
        const std::span vertices = std::span{surface.indices}.subspan(i, 3);
        std::ranges::rotate(vertices, std::ranges::min_element(vertices, {}, order_of));
        Face face = blank;
        for (std::size_t corner = 0; corner < 3; ++corner) {
            face.corners[corner] = surface.vertices[vertices[corner]];
            if (face.paint) {
                (*face.paint)[corner] =
                    wmo::Bgra::of({core::to_display(surface.color_sets[0][vertices[corner]]), 0});
            }
        }
        const Polygon polygon = polygon_of(face.triangle());
        face.middle = middle_of(polygon);
        if (area_of(polygon) > 0) {
            faces.push_back(face);
        }
    }
}

} // namespace

model::TextureUse mapping_of(const model::Material& material) {
    return material.base.value_or(material.emission_map.value_or(model::TextureUse{}));
}

std::vector<glm::vec2> building_uvs(const model::Surface& surface,
                                    const model::Material& material) {
    const model::TextureUse mapping = mapping_of(material);
    std::vector<glm::vec2> uvs = uvs_of(surface, mapping);
    for (glm::vec2& uv : uvs) {
        uv /= glm::vec2{mapping.mirror_u ? 2 : 1, mapping.mirror_v ? 2 : 1};
    }
    return uvs;
}

std::vector<Face> faces_of(const model::Model& model, const glm::mat4& to_building,
                           const Project& project, const Report& report) {
    std::vector<Face> faces;
    for (std::size_t object = 0; object < model.meshes.size(); ++object) {
        const bool painted = is_painted(model.meshes[object]);
        for (const model::Surface& surface : model.meshes[object].surfaces) {
            Face blank{{.object = object, .material = surface.material}};
            if (painted && !surface.color_sets.empty()) {
                blank.paint.emplace();
            }
            add_faces(surface, model.materials[surface.material], blank, to_building, faces);
        }
    }
    std::ranges::stable_sort(faces, {}, [](const Face& face) {
        return std::tuple{face.middle.x,
                          face.middle.y,
                          face.middle.z,
                          face.corners[0].normal.x,
                          face.corners[0].normal.y,
                          face.corners[0].normal.z};
    });
    SourceNames names;
    std::ranges::transform(model.meshes, std::back_inserter(names.objects), &model::Mesh::name);
    std::ranges::transform(model.materials, std::back_inserter(names.materials),
                           &model::Material::name);
    std::vector<Selectable*> all;
    std::ranges::transform(faces, std::back_inserter(all), [](Face& face) { return &face; });
    apply_edits(std::move(all), names, project, report);
    std::erase_if(faces, [](const Face& face) { return face.role == Role::ignored; });

    std::vector<Project::Material> games;
    games.reserve(model.materials.size());
    for (const model::Material& material : model.materials) {
        games.push_back(game_material(material, project));
    }
    for (Face& face : faces) {
        const model::Material& material = model.materials[face.material];
        const Project::Material& game = games[face.material];
        face.opaque = face.role != Role::collision &&
                      (game.blend ? game.blend == 0U : material.alpha == model::Alpha::opaque);
        face.two_sided =
            game.flags ? (*game.flags & wmo::Material::two_sided) != 0 : material.two_sided;
    }
    return faces;
}

} // namespace diorama::wow::build
