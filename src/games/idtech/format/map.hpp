// A map file: entities, with their brushes and patches.
#pragma once

#include "core/diagnostics.hpp"
#include "core/math.hpp"
#include "diorama/args.hpp"
#include "vfs/file_system.hpp"

namespace diorama::idtech {

struct Brush {
    struct Side {
        glm::vec4 plane{0};                 ///< With an outward normal.
        std::array<glm::vec3, 2> texture{}; ///< The rows that give U and V.
        std::string material;
        /// Valve 220, in place of `texture`: the rows that give texels from a point of the world.
        std::optional<std::array<glm::vec4, 2>> texel_axes;
    };
    std::vector<Side> sides;
};

struct Patch {
    struct Point {
        glm::vec3 position{0};
        glm::vec2 uv{0};
    };
    std::string material;
    std::size_t width = 0;
    std::vector<Point> points; ///< Row by row.
    std::optional<std::array<int, 2>> subdivisions;
};

/// Its primitives are relative to its origin.
struct MapEntity {
    Args args;
    int line = 0;
    std::vector<Brush> brushes;
    std::vector<Patch> patches;
};

struct Map {
    int version = 1;
    std::vector<MapEntity> entities;
};

/// What its primitives are relative to: its `origin`, which the world ignores.
glm::vec3 origin_of(const MapEntity& entity);

bool is_map(core::ByteView bytes);

/// As the file has it. Origins are the file's path in its layer and a line: "maps/x.map:12".
Result<Map> read_map(const vfs::File& file, core::Warnings& warnings);

/// The names that its brushes and patches use.
std::set<std::string> materials_of(const Map& map);

/// Applies `removeEntities`, `overrideMaterial`, `moveFuncGroups` and `forceEntityNames`.
void apply_world_keys(Map& map);

} // namespace diorama::idtech
