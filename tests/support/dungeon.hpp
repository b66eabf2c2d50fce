// Watertight World of Warcraft buildings for tests and benchmarks, carved by hand or from a seed.
#pragma once

#include "core/math.hpp"
#include "games/wow/format/wmo.hpp"

#include <filesystem>
#include <map>

namespace diorama::test {

/// Rooms carved out of rock, on a lattice of 1 by 1 by 0.5 yards. Every wall is made of the
/// lattice's own faces, so neighbours share their corners and nothing has a crack.
class Carving {
public:
    /// Gives a box to a group, whatever held it before.
    void carve(std::size_t group, const core::Bounds& box);
    /// Makes a box rock again.
    void fill(const core::Bounds& box);
    /// Puts a portal in a flat box that has a different group on each side.
    void add_door(const core::Bounds& opening);
    /// Wraps the rock in an exterior group, a yard out from all rooms, and returns it.
    std::size_t add_shell();

    /// None in the rock and far outside.
    std::optional<std::size_t> group_at(glm::vec3 point) const;
    const std::vector<core::Bounds>& doors() const { return doors_; }

private:
    friend struct Dungeon;
    using Site = std::array<int, 3>;

    std::map<Site, std::size_t> air_;
    std::vector<core::Bounds> doors_;
    core::Bounds extent_;
    std::optional<std::size_t> shell_;
};

struct MazeOptions {
    std::size_t rooms = 12;
    std::uint32_t seed = 1;
    int room_side = 8;  ///< In yards, from 8. It sets the detail: 13 gives about 1,500 triangles.
    bool shell = false; ///< It is the last group, with an entrance to room 0. For small mazes.
};

/// A square maze with cycles. Its floors differ by a step, and it has doors of many sizes, rooms
/// that are joined twice, pillars and rooms with a corner missing.
Carving maze(const MazeOptions& options);

/// A point in the open, at eye level, near the middle of a room of that maze.
glm::vec3 middle_of(std::size_t room, const MazeOptions& options);

/// A building's records, which a test may change before it asks for the files.
struct Dungeon {
    static constexpr std::string_view path = "dungeon.wmo";
    static constexpr std::size_t material_count = 6;

    /// With the records turned about Z, so that the groups' boxes overlap.
    explicit Dungeon(const Carving& carving, float turn_degrees = 0);

    /// Adds a face that no batch draws, towards cross(u, v).
    void add_quad(std::size_t group, glm::vec3 corner, glm::vec3 u, glm::vec3 v,
                  wow::wmo::Face face);
    /// In both the root and the group.
    void add_flags(std::size_t group, std::uint32_t flags, std::uint32_t second_flags = 0);
    /// Adds a set that holds one unseen doodad: a solid square of side 2, upright or `level`.
    void add_doodad_set(std::string_view name, const wow::wmo::Doodad& doodad,
                        const std::vector<std::size_t>& listed_by, bool level = false);

    /// The root, its groups, textures and doodads, by path.
    std::map<std::string, std::string> files() const;
    void write_to(const std::filesystem::path& folder) const;

    wow::wmo::Root root;
    std::vector<wow::wmo::Group> groups;

private:
    void add_walls(const Carving& carving);
    void add_portals(const Carving& carving);
    void turn(float degrees);
};

/// About Z, as a Dungeon is.
glm::vec3 turned(glm::vec3 point, float degrees);

} // namespace diorama::test
