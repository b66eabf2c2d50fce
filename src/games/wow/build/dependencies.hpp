// Taking a building's textures and doodads along to where a copy of it is written.
#pragma once

#include "asset/loader.hpp"
#include "games/wow/build/building_files.hpp"

namespace diorama::wow {

/// Adds those that are found only because they lie with the building at `source`, and not in one of
/// the request's data layers.
Result<> add_dependencies(const wmo::Root& root, const LightSources& lights,
                          const vfs::Location& source, const InputRequest& input,
                          asset::Loader& loader, BuildingFiles& files);

} // namespace diorama::wow
