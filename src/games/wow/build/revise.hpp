// A building from one that exists and a project. Nothing here touches a disk.
#pragma once

#include "games/wow/build/draft.hpp"

namespace diorama::wow::build {

/// The draft's layout has the lights and doodads that the project's edits start from.
Result<Building> revise(Draft draft, const Project& project, const core::Workers& workers,
                        std::string_view file, core::Warnings& warnings);

/// One whose layout has its own lights and doodads. Without a file of `lights`, those of its root
/// stand for them.
Draft draft_of(wmo::Root root, std::vector<wmo::Group> groups, std::optional<LightSources> lights);

} // namespace diorama::wow::build
