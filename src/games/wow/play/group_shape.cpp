#include "games/wow/play/group_shape.hpp"

#include <algorithm>

namespace diorama::wow {
namespace {

std::vector<std::uint32_t> faces_of(const wmo::Group& group, bool solid) {
    std::vector<std::uint32_t> faces;
    for (std::uint32_t face = 0; face < group.index_count() / 3; ++face) {
        if (group.solid(face) == solid && group.is_whole(std::size_t{3} * face)) {
            faces.push_back(face);
        }
    }
    return faces;
}

std::vector<collision::Triangle> triangles_of(const wmo::Group& group,
                                              const std::vector<std::uint32_t>& faces) {
    std::vector<collision::Triangle> triangles(faces.size());
    for (std::size_t i = 0; i < 3 * faces.size(); ++i) {
        triangles[i / 3][i % 3] =
            group.positions[group.index(std::size_t{3} * faces[i / 3] + i % 3)];
    }
    return triangles;
}

} // namespace

GroupShape::GroupShape(wmo::Group group, const wmo::Root& root, const PortalGraph& graph,
                       std::size_t index)
    : records_{std::move(group)}, sorted_doodads_{records_.doodads},
      light_{prepare_light(root, graph, index, records_)}, liquid_{wmo::read_liquid(records_)},
      solid_faces_{faces_of(records_, true)}, decorative_faces_{faces_of(records_, false)},
      solid_{triangles_of(records_, solid_faces_)},
      decorative_{triangles_of(records_, decorative_faces_)} {
    std::ranges::sort(sorted_doodads_);
}

std::optional<collision::Hit> GroupShape::cast(const collision::Ray& ray) const {
    std::optional<collision::Hit> hit = solid_.cast(ray);
    if (!hit) {
        return hit;
    }
    // The batches say what is drawn. The faces' own material fields are too narrow in large roots.
    const std::size_t index = std::size_t{3} * solid_faces_[hit->triangle];
    for (const wmo::Batch& batch : records_.batches) {
        if (index >= batch.first_index && index - batch.first_index < batch.index_count) {
            hit->material = static_cast<int>(batch.material());
        }
    }
    return hit;
}

bool GroupShape::lists_doodad(std::size_t doodad) const {
    return std::ranges::binary_search(sorted_doodads_, doodad);
}

std::optional<GroupShape::Floor> GroupShape::floor_below(glm::vec3 point) const {
    collision::Ray ray{point};
    std::optional<collision::Hit> hit;
    collision::keep_nearer(solid_.cast(ray), ray, hit);
    const std::optional<collision::Hit> decoration = decorative_.cast(ray);
    collision::keep_nearer(decoration, ray, hit);
    if (!hit) {
        return std::nullopt;
    }
    const std::size_t face = (decoration ? decorative_faces_ : solid_faces_)[hit->triangle];
    const glm::vec3 barycentrics{1 - hit->barycentrics.x - hit->barycentrics.y, hit->barycentrics};
    Floor floor{point.z - hit->distance, glm::vec4{0}};
    for (int corner = 0; corner < 3; ++corner) {
        const auto [r, g, b, a] = light_[records_.index(3 * face + corner)];
        floor.light += glm::vec4{r, g, b, a} * (barycentrics[corner] / 255);
    }
    return floor;
}

void GroupShape::prepare() const {
    solid_.prepare();
    decorative_.prepare();
}

std::size_t GroupShape::bytes() const {
    constexpr std::size_t bytes_a_vertex = 48;
    return records_.positions.size() * bytes_a_vertex + solid_.bytes() + decorative_.bytes();
}

} // namespace diorama::wow
