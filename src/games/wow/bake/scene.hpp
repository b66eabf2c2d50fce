// A building as the baker sees it: one list of faces, with what they reflect, give and block.
#pragma once

#include "games/wow/bake/sampling.hpp"
#include "games/wow/format/light_sources.hpp"
#include "games/wow/play/group_look.hpp"

namespace diorama::wow::bake {

struct Surface {
    enum class Shadow { none, solid, cut_out };

    Material material;
    std::size_t material_id = nothing; ///< In the root. A doodad's has none.
    Shadow shadow = Shadow::solid;
    float cutoff = 0; ///< The alpha below which a cut-out lets light pass.
};

struct Face {
    std::array<glm::vec3, 3> corners;
    std::array<glm::vec3, 3> normals; ///< Of unit length, and on the face's front.
    std::array<glm::vec2, 3> uvs;
    std::array<std::uint32_t, 3> vertices; ///< In its group.
    glm::vec3 normal;
    float area; ///< Zero for one that is flat, or whose corners are nowhere. It takes no part.
    std::uint32_t surface;
    std::uint32_t group;
};

struct Room {
    std::unique_ptr<const GroupShape> shape; ///< Null when the group is missing or broken.
    std::unique_ptr<const GroupLook> look;   ///< Null also when it is never drawn.
    std::size_t first_face = 0;
    std::size_t face_count = 0;

    std::span<const Furnishing> furniture() const {
        return look ? std::span{look->furniture} : std::span<const Furnishing>{};
    }
};

struct Scene {
    /// Loads the groups and their walls, and with `furnished` the doodads that always show. The
    /// layout must outlive it. Groups that are given are taken in place of its files.
    Scene(const Layout& building, bool furnished, asset::Loader& loader,
          std::vector<std::optional<wmo::Group>> groups = {});

    /// Adds the doodads as faces that only cast shadows, but for those that hold one of the lights.
    void add_furniture(std::span<const LightSource> lights);

    std::span<const Face> walls() const { return std::span{faces}.first(wall_count); }
    std::span<const Face> faces_of(const Room& room) const {
        return std::span{faces}.subspan(room.first_face, room.face_count);
    }
    const Material& material_of(const Face& face) const { return surfaces[face.surface].material; }
    bool is_daylit(std::size_t group) const { return layout.graph.cells()[group].daylit(); }

    /// The texture with mipmaps that are true means, as those of the walls are. Stored ones are
    /// lossy, and may be painted otherwise. Not safe between threads.
    const Texture* averaged(const Texture* texture) const;

    const Layout& layout;
    std::vector<Room> rooms;
    std::vector<Surface> surfaces;
    std::vector<Face> faces; ///< The walls, group by group as they are drawn, and then the doodads.
    std::size_t wall_count = 0;
    float wall_area = 0;

private:
    mutable std::map<std::string, std::shared_ptr<const Texture>> averaged_; ///< By name.
};

/// Around its mesh at rest, without its particles.
core::Bounds box_of(const Furnishing& doodad);

/// The mipmap level whose texels cover about `area` of the face.
std::size_t level_for(const Sampler& sampler, const Face& face, float area);

} // namespace diorama::wow::bake
