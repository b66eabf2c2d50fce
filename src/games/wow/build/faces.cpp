#include "games/wow/build/faces.hpp"

#include "games/wow/build/names.hpp"
#include "model/flatten.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::wow::build {
namespace {

/// How far from a triangle's middle the point that selects it may be.
constexpr float anchor_reach = 0.01F;

auto order_of(const model::Vertex& vertex) {
    return std::bit_cast<std::array<float, 8>>(vertex);
}

void add_faces(model::Surface surface, const model::Material& material, std::size_t object,
               const glm::mat4& to_building, std::vector<Face>& faces) {
    const model::TextureUse mapping = mapping_of(material);
    const std::vector<glm::vec2> uvs = uvs_of(surface, mapping);
    for (std::size_t i = 0; i < uvs.size(); ++i) {
        surface.vertices[i].uv =
            uvs[i] / glm::vec2{mapping.mirror_u ? 2 : 1, mapping.mirror_v ? 2 : 1};
    }
    model::transform(surface, to_building);
    for (std::size_t i = 0; i < surface.indices.size(); i += 3) {
        Face face{.object = object, .material = surface.material};
        for (std::size_t corner = 0; corner < 3; ++corner) {
            face.corners[corner] = surface.vertices[surface.indices[i + corner]];
        }
        std::ranges::rotate(face.corners, std::ranges::min_element(face.corners, {}, order_of));
        const Polygon polygon = polygon_of(face.triangle());
        face.middle = middle_of(polygon);
        if (area_of(polygon) > 0) {
            faces.push_back(face);
        }
    }
}

class Selector {
public:
    /// It takes either the selections that name `single` triangles, or the others.
    Selector(const model::Model& model, std::vector<Face>& faces, const Report& report, bool single)
        : model_{model}, faces_{faces}, report_{report}, single_{single} {}

    /// `edit` names what the selections belong to.
    std::vector<Face*> take(const std::vector<Selection>& selections,
                            const std::string& edit) const {
        std::vector<Face*> taken;
        for (const Selection& selection : selections) {
            if (selection.at.empty() == single_) {
                continue;
            }
            const std::size_t before = taken.size();
            const std::vector<bool> objects = matching(model_.meshes, selection.object);
            const std::vector<bool> materials = matching(model_.materials, selection.material);
            const auto passes = [&](const Face& face) {
                return objects[face.object] && materials[face.material] &&
                       (!selection.within ||
                        collision::overlap(*selection.within, {face.middle, face.middle}));
            };
            for (const glm::vec3& point : selection.at) {
                if (!take_nearest(point, passes, taken)) {
                    miss(edit, selection, " at " + to_text(point));
                }
            }
            if (single_) {
                continue;
            }
            for (Face& face : faces_) {
                if (passes(face)) {
                    taken.push_back(&face);
                }
            }
            if (taken.size() == before) {
                miss(edit, selection,
                     selection.within ? " around " + to_text(selection.within->center()) : "");
            }
        }
        return taken;
    }

private:
    template <class Named>
    static std::vector<bool> matching(const std::vector<Named>& all, const std::string& name) {
        std::vector<bool> matches;
        matches.reserve(all.size());
        for (const Named& one : all) {
            matches.push_back(name.empty() || one.name == name || base_name(one.name) == name);
        }
        // A project may know an OBJ's object by the first word of its name.
        if (std::same_as<Named, model::Mesh> && std::ranges::count(matches, true) == 0) {
            for (std::size_t i = 0; i < all.size(); ++i) {
                matches[i] = all[i].name.starts_with(name + ' ');
            }
        }
        return matches;
    }

    bool take_nearest(glm::vec3 point, const auto& passes, std::vector<Face*>& taken) const {
        Face* nearest = nullptr;
        float least = anchor_reach;
        auto face = std::ranges::lower_bound(faces_, point.x - anchor_reach, {},
                                             [](const Face& one) { return one.middle.x; });
        for (; face != faces_.end() && face->middle.x <= point.x + anchor_reach; ++face) {
            if (passes(*face) && glm::distance(face->middle, point) < least) {
                least = glm::distance(face->middle, point);
                nearest = &*face;
            }
        }
        if (nearest != nullptr) {
            taken.push_back(nearest);
        }
        return nearest != nullptr;
    }

    void miss(const std::string& edit, const Selection& selection, const std::string& place) const {
        report_.warn(
            "edit-unmatched",
            fmt::format("{} finds no triangle{}{}{}", edit,
                        selection.object.empty() ? "" : " of \"" + selection.object + '"',
                        selection.material.empty() ? "" : " in \"" + selection.material + '"',
                        place),
            "the edit is kept, and has no effect");
    }

    const model::Model& model_;
    std::vector<Face>& faces_;
    const Report& report_;
    bool single_;
};

void apply_edits(const Project& project, const Selector& selector) {
    for (const Project::Faces& edit : project.faces) {
        for (Face* face : selector.take(edit.triangles, "an entry of \"faces\"")) {
            face->role = edit.role;
        }
    }
    for (std::size_t i = 0; i < project.groups.size(); ++i) {
        const Project::Group& edit = project.groups[i];
        for (Face* face : selector.take(edit.triangles, "group \"" + edit.name + '"')) {
            face->group = i;
        }
    }
    for (std::size_t i = 0; i < project.batches.size(); ++i) {
        const Project::Batch& edit = project.batches[i];
        for (Face* face : selector.take(edit.triangles, "batch \"" + edit.name + '"')) {
            face->batch = i;
        }
    }
}

} // namespace

model::TextureUse mapping_of(const model::Material& material) {
    return material.base.value_or(material.emission_map.value_or(model::TextureUse{}));
}

std::vector<Face> faces_of(const model::Model& model, const glm::mat4& to_building,
                           const Project& project, const Report& report) {
    std::vector<Face> faces;
    for (std::size_t object = 0; object < model.meshes.size(); ++object) {
        for (const model::Surface& surface : model.meshes[object].surfaces) {
            add_faces(surface, model.materials[surface.material], object, to_building, faces);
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

    apply_edits(project, {model, faces, report, false});
    apply_edits(project, {model, faces, report, true});
    std::erase_if(faces, [](const Face& face) { return face.role == Role::ignored; });
    for (Face& face : faces) {
        const model::Material& material = model.materials[face.material];
        face.opaque = face.role != Role::collision && material.alpha == model::Alpha::opaque;
        face.two_sided = material.two_sided;
    }
    return faces;
}

} // namespace diorama::wow::build
