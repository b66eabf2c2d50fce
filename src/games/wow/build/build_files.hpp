// Makes a building's files from a mesh or a project file.
#pragma once

#include "diorama/request.hpp"

namespace diorama::wow::build {
struct Layout;
struct Project;
} // namespace diorama::wow::build

namespace diorama::wow {

/// Each overrules the project file.
struct BuildOptions {
    std::optional<bool> z_up;   ///< By default, as the mesh's format has it.
    std::optional<float> scale; ///< Yards in one of the mesh's units.
    std::string game_path;      ///< The folder of the textures. By default, "Textures".
};

struct BuildRequest {
    InputRequest input;
    std::string output; ///< The root. All else is written beside it, or in folders there.
    BuildOptions options;
    int threads = 0; ///< Zero is all cores.
    /// Taken in place of what the input's file holds. That file need not exist.
    const wow::build::Project* project = nullptr;
};

struct Built {
    struct Group {
        std::string name;
        bool indoor = false;
        std::size_t triangles = 0;
        std::size_t batches = 0;
        Box bounds;
    };

    struct Portal {
        std::array<std::size_t, 2> groups{};
        std::vector<Vec3> corners;
    };

    std::vector<std::string> outputs;
    std::string project; ///< The file to edit and build from next time.
    std::vector<Group> groups;
    std::vector<Portal> portals;
    std::size_t materials = 0;
    std::size_t lights = 0;
    std::size_t doodads = 0;
    std::shared_ptr<const wow::build::Layout> layout;
};

/// From a mesh it also writes a starter project, "Keep.project.json" for "Keep.wmo", unless a file
/// of that name has been edited.
Result<Built> build_files(const BuildRequest& request, const Observer& observer);

} // namespace diorama::wow
