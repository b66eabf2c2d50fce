// How a building's groups connect, from its root alone.
#pragma once

#include "core/math.hpp"
#include "games/wow/format/visibility_file.hpp"

namespace diorama::wow {

/// Far above real use. Portals may share corners, so a small file could ask for any number.
constexpr std::size_t most_portal_corners = 256;

/// A portal, from one of its sides.
struct Door {
    std::size_t portal = 0;
    std::size_t beyond = 0; ///< A group.
    glm::vec4 plane{0};     ///< Positive on this side, with a unit normal.

    float distance(glm::vec3 point) const { return glm::dot(plane, glm::vec4{point, 1}); }
};

struct Cell {
    core::Bounds bounds;
    std::uint32_t flags = 0;
    bool indoors = false;
    /// Seen whenever the outdoors is: part of the shell, or a room that no portal leads to.
    bool open = false;
    bool drawn = true;
    bool solid = true;
    std::vector<Door> doors;
    std::vector<std::size_t>
        parts; ///< The groups that were split off from it, and are seen with it.

    bool daylit() const { return !indoors || (flags & wmo::group_flag::lit_as_exterior) != 0; }
};

class PortalGraph {
public:
    PortalGraph(const wmo::Root& root, std::string_view file, core::Warnings& warnings);

    const std::vector<Cell>& cells() const { return cells_; }
    /// Convex, in order. Empty for a portal that is broken.
    std::span<const glm::vec3> outline(std::size_t portal) const { return outlines_[portal]; }
    std::size_t portal_count() const { return outlines_.size(); }
    const core::Bounds& bounds() const { return bounds_; }

    /// Whether the camera's group, or the outdoors for none, has portals to cull by.
    bool is_enclosed(std::optional<std::size_t> group) const;

    /// The portals to pass from a group, or from outdoors, to each group. All that is open counts
    /// as one place. It stops at VisibilityTable::farthest.
    std::vector<std::uint8_t> distances(std::optional<std::size_t> from) const;

    /// How far a point is from a portal's polygon.
    float distance_to(std::size_t portal, glm::vec3 point) const;

private:
    void connect(const wmo::Root& root, std::size_t portal,
                 std::span<const wmo::PortalReference> references);

    std::vector<Cell> cells_;
    std::vector<std::vector<glm::vec3>> outlines_;
    core::Bounds bounds_;
    bool has_shell_ = false;
};

/// Keeps the part of a convex polygon where dot(plane, point) is not negative.
void clip(std::vector<glm::vec4>& polygon, glm::vec4 plane);

} // namespace diorama::wow
