// All of a model's geosets as ranges of one skinned mesh.
#pragma once

#include "games/warcraft/play/materials.hpp"
#include "games/warcraft/play/skeleton.hpp"

namespace diorama::warcraft {

struct Geoset {
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
    const LayeredMaterial* material = nullptr;
    std::string_view never_drawn; ///< Why not, when it never is.
    /// It is flat cards, such as leaves or hair, that a missing texture would have cut to shape.
    bool wears_lace = false;
    Curve<float> alpha{1};
    Curve<glm::vec3> color{glm::vec3{1}};
};

/// The mesh's bones are the skeleton's nodes, then one for each matrix group that is too large for
/// a vertex to name: the average of the group.
class Geosets {
public:
    Geosets(const Skeleton& skeleton, const Materials& materials, const LoadContext& context);

    const Mesh& mesh() const { return *mesh_; }
    const std::vector<Geoset>& all() const { return geosets_; }

    const std::vector<std::vector<std::uint32_t>>& large_groups() const { return large_groups_; }

    /// Fills those of the mesh's bones that follow the skeleton's matrices.
    void blend_large_groups(std::span<const glm::mat4> matrices, std::span<glm::mat4> blends) const;

private:
    void skin_by_groups(const mdx::Geoset& record, std::span<Vertex> vertices,
                        const Skeleton& skeleton, const LoadContext& context);

    std::shared_ptr<Mesh> mesh_ = std::make_shared<Mesh>();
    std::vector<Geoset> geosets_;
    std::vector<std::vector<std::uint32_t>> large_groups_;
};

} // namespace diorama::warcraft
