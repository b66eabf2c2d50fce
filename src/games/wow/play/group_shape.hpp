// A group without its textures: enough to collide with it, to find the room that a point is in, and
// to light what stands there.
#pragma once

#include "collision/triangle_set.hpp"
#include "games/wow/play/vertex_light.hpp"

namespace diorama::wow {

class GroupShape {
public:
    GroupShape(wmo::Group group, const wmo::Root& root, const PortalGraph& graph,
               std::size_t index);

    const wmo::Group& records() const { return records_; }
    const std::vector<VertexLight>& light() const { return light_; }
    const std::optional<wmo::Liquid>& liquid() const { return liquid_; }
    const collision::TriangleSet& solid() const { return solid_; }

    /// A group's own file may have these flags where the root does not.
    bool is_antiportal() const {
        return (records_.header.flags & wmo::group_flag::antiportal) != 0;
    }
    bool is_reachable() const {
        return !is_antiportal() && (records_.header.flags & wmo::group_flag::unreachable) == 0;
    }

    /// The first solid triangle, with its material.
    std::optional<collision::Hit> cast(const collision::Ray& ray) const;

    bool lists_doodad(std::size_t doodad) const;

    struct Floor {
        float height;
        glm::vec4 light; ///< As in Vertex::light, from 0 to 1.
    };

    /// The highest triangle of any kind straight below a point.
    std::optional<Floor> floor_below(glm::vec3 point) const;

    /// Builds its trees now, so that no later query waits for them.
    void prepare() const;
    std::size_t bytes() const;

private:
    wmo::Group records_;
    std::vector<std::uint16_t> sorted_doodads_;
    std::vector<VertexLight> light_;
    std::optional<wmo::Liquid> liquid_;
    // The triangle numbers of each set, and the sets.
    std::vector<std::uint32_t> solid_faces_;
    std::vector<std::uint32_t> decorative_faces_;
    collision::TriangleSet solid_;
    collision::TriangleSet decorative_;
};

} // namespace diorama::wow
