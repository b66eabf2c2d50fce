// What became of each of a mesh's triangles, in the terms by which a project file names them.
#pragma once

#include "collision/geometry.hpp"
#include "games/wow/build/project.hpp"

namespace diorama::wow::build {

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
    };

    struct Portal {
        std::vector<glm::vec3> corners;
        std::array<std::size_t, 2> groups{}; ///< In front of it, and behind.
    };

    std::vector<Triangle> triangles;
    std::vector<std::string> objects;
    std::vector<Group> groups;
    std::vector<std::string> batches; ///< The names of the materials, and then of the edits.
    std::vector<Portal> portals;
    std::vector<LightSource> lights;
};

} // namespace diorama::wow::build
