// Making a World of Warcraft building from a mesh or another, and lighting one. It is part of
// diorama::tools. docs/building.md and docs/baking.md describe the results.
#pragma once

#include "diorama/request.hpp"

namespace diorama {

/// Each overrules the project file.
struct BuildOptions {
    std::optional<bool> z_up;   ///< By default, as the mesh's format has it.
    std::optional<float> scale; ///< Yards in one of the mesh's units.
    std::string game_path;      ///< The folder of the textures. By default, "Textures".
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
};

/// The request's file is a mesh, a building or a project. `output` is the new building's root; all
/// else is written beside it. Without a project it also writes a starter one, "Keep.project.json"
/// for "Keep.wmo", unless a file of that name has been edited.
Result<Built> build_building(const Request& request, const std::filesystem::path& output,
                             const BuildOptions& options = {}, const Observer& observer = {});

enum class BakeQuality { draft, normal, high };

/// Where the sun stands: from +X towards +Y, and above the horizon.
struct Bearing {
    float azimuth_degrees = -60;
    float elevation_degrees = 45;
};

struct BakeLighting {
    BakeQuality quality = BakeQuality::normal;
    int bounces = 64;                ///< At most: it stops when the light has settled.
    std::optional<float> texel_size; ///< In yards. None suits the building's size and the quality.
    float exposure = 0;              ///< In stops.
    bool daylight = true;
    std::optional<Bearing> sun; ///< None takes the building's own sun, or else the default bearing.
    bool doodad_shadows = true;
    /// Whether rooms with no light get lamps. By default they do when nothing says where the lights
    /// are.
    std::optional<bool> fill;
    /// The most triangles to add, where the light changes faster than the vertices can show.
    std::size_t subdivide = 0;
};

struct BakeOptions {
    bool visibility_only = false; ///< Only the tables of which group can see which.
    BakeLighting light;
};

struct BakeTally {
    std::size_t lamps = 0;
    std::size_t glowing_triangles = 0;
    std::size_t texels = 0;
    float texel_size = 0;
    int bounces = 0;
    std::uint64_t rays = 0;
    std::size_t added_triangles = 0;
};

struct Baked {
    std::vector<std::string> outputs; ///< The root, when it is written, comes last.
    std::size_t groups = 0;
    double mean_visible = 0; ///< The groups in a room's potentially visible set.
    std::optional<BakeTally> light;
};

/// Writes the building to `output` with its side files, and with those of its textures and doodads
/// that lie beside the input and in no data layer. The input changes only when it is the output.
/// With `visibility_only`, an empty output saves the table alone, beside the input.
Result<Baked> bake_building(const Request& request, const std::filesystem::path& output,
                            const BakeOptions& options = {}, const Observer& observer = {});

} // namespace diorama
