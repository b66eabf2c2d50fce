// What became of each of the source's triangles, in the terms by which a project file names them.
#pragma once

#include "collision/geometry.hpp"
#include "games/wow/build/project.hpp"

namespace diorama::wow::build {

struct Doodad {
    std::string name;
    std::string model;
    std::string set; ///< Empty for the one that always shows.
    glm::vec3 position{0};
    glm::vec3 degrees{0};
    float scale = 1;
    std::optional<std::size_t> record; ///< Its number in the building that it comes from.
    std::optional<std::size_t> edit;   ///< The last of the project's doodads that places it.

    bool operator==(const Doodad&) const = default;
};

struct Layout {
    struct Triangle {
        collision::Triangle corners; ///< Exactly as its group's file has them.
        glm::vec3 anchor{0};         ///< The middle of the mesh's triangle that it was cut from.
        std::size_t object = 0;
        std::size_t group = 0;
        std::size_t batch = 0;
        Role role = Role::solid;
        bool moved = false; ///< An edit, and not its room, chose its group.
    };

    struct Group {
        std::string name;
        bool indoor = false;
        std::vector<glm::vec3> rooms; ///< A point in each.
        std::vector<std::size_t>
            numbers; ///< In their place: the building's own that it is made of.
    };

    struct Portal {
        std::vector<glm::vec3> corners;
        std::array<std::size_t, 2> groups{}; ///< In front of it, and behind.
    };

    /// A warning that has a place.
    struct Mark {
        std::string code;
        std::string message;
        std::string advice;
        glm::vec3 place{0};
        std::vector<glm::vec3> outline;    ///< Of a portal, or the way from a room to its leak.
        std::optional<std::size_t> portal; ///< Among the project's, or past them for an object's.
    };

    std::vector<Triangle> triangles;
    std::vector<std::string> objects;
    std::vector<Group> groups;
    std::vector<std::string> batches; ///< The names of the materials, and then of the edits.
    std::vector<Portal> portals;
    std::vector<Mark> marks;
    // These two are the source's, before the project's edits.
    std::vector<LightSource> lights;
    std::vector<Doodad> doodads;
    std::vector<std::string> doodad_sets; ///< But for the first.
};

} // namespace diorama::wow::build
