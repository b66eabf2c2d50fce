// A building from a mesh and a project. Nothing here touches a disk, and the same input gives the
// same bytes on any number of threads.
#pragma once

#include "core/workers.hpp"
#include "diorama/image.hpp"
#include "games/wow/build/report.hpp"
#include "model/model.hpp"

#include <functional>

namespace diorama::wow::build {

struct Cache;

struct Source {
    const model::Model& model;
    std::span<const Image> pictures; ///< One for each of the model's. A missing one has no pixels.
    bool photometric = false;        ///< See `lights_of`.
    std::string_view name;           ///< Of the building. Its textures' names start with it.
    std::string_view file;           ///< For messages.
    Cache* cache = nullptr;          ///< From the last build of this model, for the next.
};

struct Building {
    wmo::Root root;
    std::vector<wmo::Group> groups;
    /// Each one's path from the data folder, with '/' between folders, and its BLP file.
    std::vector<std::pair<std::string, core::Bytes>> textures;
    LightSources light_sources;
    bool has_all_sources =
        true; ///< Otherwise they lack the ambient and glow that its records imply.
    bool is_lit_by_paint = false; ///< It came with painted light, and with no lights.
    bool has_new_lights = false;  ///< They are not those that it came with.
    Layout layout;
};

/// The groups that list what stands at a point. There is at least one.
using GroupsAt = std::function<std::vector<std::size_t>(glm::vec3)>;

/// From the mesh's space to the building's, where Z is up and a unit is a yard.
glm::mat4 to_building(const model::Model& model, const Project& project);

/// Makes the root's counts those of its lists. What passes a client's limits is a warning, and what
/// passes the format's an error.
Result<> count_records(wmo::Root& root, const Report& report);

/// The model is flattened. Of the project, `mesh` and `member` are not used. Leaks and edits that
/// match nothing are warnings.
Result<Building> build(const Source& source, const Project& project, const core::Workers& workers,
                       core::Warnings& warnings);

} // namespace diorama::wow::build
