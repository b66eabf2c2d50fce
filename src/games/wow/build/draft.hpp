// A building that exists, while it is being changed. What no change touches keeps its bytes.
#pragma once

#include "games/wow/build/build.hpp"
#include "games/wow/build/polygon.hpp"
#include "games/wow/build/selections.hpp"

namespace diorama::wow::build {

class Draft {
public:
    struct Triangle : Selectable {
        Facet facet;
        std::size_t home = 0; ///< Its group.
    };

    /// What a group's records do not yet say.
    struct Group {
        Channels channels;
        std::vector<wmo::PortalReference> doors;
        std::vector<std::size_t> numbers; ///< Of the groups at the start that it is made of.
        bool is_changed = false;          ///< In its triangles.
    };

    /// The building has its root, all of its groups, and its light sources.
    explicit Draft(Building stored);

    Building building;
    std::vector<Triangle> triangles;
    std::vector<Group> groups;
    std::vector<std::string> objects; ///< Each group's name, and then any others.

    void add_triangle(const Facet& facet, std::size_t group, std::size_t object);

    std::string name_of(std::size_t group) const;
    bool is_indoor(std::size_t group) const;
    void rename(std::size_t group, std::string_view name);
    /// In the group's file and in the root.
    void change_flags(std::size_t group, std::uint32_t set, std::uint32_t cleared = 0);
    /// An empty one, with the other's fog and light. It gives its number.
    std::size_t add_group_like(std::size_t other, std::string_view name);
    /// `into` has, for each group, the one that takes its triangles, doors, lights and doodads:
    /// itself, or one that stays.
    void merge_groups(const std::vector<std::size_t>& into);

    std::vector<glm::vec3> outline_of(std::size_t portal) const;
    /// It has no group on either side yet. It gives its number.
    std::size_t add_portal(const Polygon& outline, const Plane& plane);
    void move_portal(std::size_t portal, const Polygon& outline, const Plane& plane);
    void join(std::size_t portal, std::size_t front, std::size_t back);
    void remove_portal(std::size_t portal);

    /// Writes the triangles and doors back into the records. Boxes grow, and never shrink.
    Result<> store(std::string_view file);

    /// Whether any of the root's lists has another length than at the start.
    bool has_new_counts() const { return counts() != first_counts_; }

private:
    std::array<std::size_t, 8> counts() const;
    void store_doors();
    void grow(std::size_t group, std::span<const glm::vec3> points);

    std::array<std::size_t, 8> first_counts_;
    bool has_new_doors_ = false;
};

} // namespace diorama::wow::build
