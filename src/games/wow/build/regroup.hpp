// A project's edits to the triangles, groups and portals of a building that exists.
#pragma once

#include "games/wow/build/draft.hpp"

namespace diorama::wow::build {

/// The triangles must have been told their edits.
void regroup(Draft& draft, const Project& project, const core::Workers& workers,
             const Report& report);

} // namespace diorama::wow::build
