// A group with all that drawing it needs: its mesh, textures, liquids and furniture.
#pragma once

#include "games/wow/play/doodad.hpp"
#include "games/wow/play/layout.hpp"
#include "games/wow/play/liquid.hpp"

#include <functional>

namespace diorama::wow {

struct WallBatch {
    MeshPart part;
    std::size_t material_id;
    Material material;
    core::Bounds bounds;
    std::optional<std::size_t> lightmap_page;
    std::size_t record = 0;                  ///< Among its group's batches.
    std::shared_ptr<const LayerStack> stack; ///< Its material's, if that has one.

    /// Batches that agree in it can be merged.
    auto merge_key() const { return std::pair{material_id, lightmap_page}; }
};

struct Furnishing {
    std::shared_ptr<const Doodad> model;
    std::size_t index; ///< Among the root's doodads; several groups may list it.
    glm::mat4 transform;
    core::Bounds bounds;
    RoomLight light; ///< Set by `light_furniture`.
};

/// Gives any group of a building, or null for one that is missing.
using ShapeLoader = std::function<std::shared_ptr<const GroupShape>(std::size_t group)>;

struct GroupLook {
    GroupLook(const GroupShape& shape, std::size_t index, const Layout& layout,
              std::optional<std::size_t> doodad_set, asset::Loader& loader);

    /// A doodad gets the same light from every group that lists it: that of the one whose box is
    /// nearest to it, and among equals that of a room. To learn this, it may load neighbours.
    void light_furniture(const GroupShape& shape, std::size_t index, const Layout& layout,
                         const ShapeLoader& load);

    /// Adds the size of each mesh and texture under its address, so that what is shared counts
    /// once.
    void weigh(std::map<const void*, std::size_t>& sizes) const;

    std::shared_ptr<Mesh> mesh = std::make_shared<Mesh>();
    std::vector<std::shared_ptr<const Texture>> textures;
    std::shared_ptr<const Texture> lightmap;
    std::vector<WallBatch> batches;
    std::vector<Pool> pools;
    std::vector<Furnishing> furniture;
    std::shared_ptr<const Doodad> sky;
};

/// The collision meshes of the doodads that a group lists, in the building's space. It reads no
/// textures.
std::vector<collision::Triangle> furniture_triangles(const GroupShape& shape, const Layout& layout,
                                                     std::optional<std::size_t> doodad_set,
                                                     asset::Loader& loader);

/// For each group, a box that holds its solid walls and doodads. It reads no group.
std::vector<core::Bounds> solid_bounds(const Layout& layout, std::optional<std::size_t> doodad_set,
                                       asset::Loader& loader);

/// From its model's space to the building's.
glm::mat4 transform_of(const wmo::Doodad& doodad);

/// The light for something that stands where the floor has this Vertex::light.
RoomLight room_light_of(glm::vec4 floor_light);

} // namespace diorama::wow
