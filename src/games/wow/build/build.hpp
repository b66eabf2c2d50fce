// A building from a mesh and a project. Nothing here touches a disk, and the same input gives the
// same bytes on any number of threads.
#pragma once

#include "core/workers.hpp"
#include "diorama/image.hpp"
#include "games/wow/build/layout.hpp"
#include "games/wow/format/wmo.hpp"
#include "model/model.hpp"

namespace diorama::wow::build {

struct Source {
    const model::Model& model;       ///< Flattened.
    std::span<const Image> pictures; ///< One for each of the model's. A missing one has no pixels.
    bool photometric = false;        ///< See `lights_of`.
    std::string_view name;           ///< Of the building. Its textures' names start with it.
    std::string_view file;           ///< For messages.
};

struct Building {
    wmo::Root root;
    std::vector<wmo::Group> groups;
    /// Each one's path from the data folder, with '/' between folders, and its BLP file.
    std::vector<std::pair<std::string, core::Bytes>> textures;
    LightSources light_sources;
    Layout layout;
};

/// From the mesh's space to the building's, where Z is up and a unit is a yard.
glm::mat4 to_building(const model::Model& model, const Project& project);

/// Of the project, `mesh` and `member` are not used. Leaks, edits that match nothing, and what
/// passes a client's limits are warnings.
Result<Building> build(const Source& source, const Project& project, const core::Workers& workers,
                       core::Warnings& warnings);

} // namespace diorama::wow::build
