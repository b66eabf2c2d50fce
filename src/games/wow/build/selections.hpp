// Which triangles a project's edits take.
#pragma once

#include "games/wow/build/report.hpp"

namespace diorama::wow::build {

/// What a selection can ask of a triangle, and what an edit can say of it.
struct Selectable {
    glm::vec3 middle{0};
    std::size_t object = 0;
    std::size_t material = 0;
    Role role = Role::solid;
    std::optional<std::size_t> group; ///< In the project.
    std::optional<std::size_t> batch;
};

struct SourceNames {
    std::vector<std::string> objects;
    std::vector<std::string> materials;
};

/// Their middles must be finite. A selection that takes nothing is reported.
void apply_edits(std::vector<Selectable*> triangles, const SourceNames& names,
                 const Project& project, const Report& report);

} // namespace diorama::wow::build
