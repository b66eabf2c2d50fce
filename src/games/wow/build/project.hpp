// The project file: which mesh or building to start from, and where the artist overrules what the
// builder finds. It is JSON; docs/building.md describes it. All positions are in the building's
// space, in yards.
#pragma once

#include "core/math.hpp"
#include "games/wow/format/facets.hpp"
#include "games/wow/format/light_sources.hpp"

namespace diorama::wow::build {

/// The triangles that pass every test that is given. None depends on their order in the mesh.
struct Selection {
    std::string object; ///< "Wall" also takes "Wall.001".
    std::string material;
    std::optional<core::Bounds> within; ///< It holds their middles.
    std::vector<glm::vec3> at;          ///< The middle of each.
};

enum class Role { solid, decoration, collision, ignored };

/// Where two edits take one triangle or room, the later holds; but one that names the very
/// triangle holds over those that do not.
struct Project {
    static constexpr int version = 2;

    /// One room renames it, and several merge them. Triangles alone make a new group.
    struct Group {
        std::string name;
        std::vector<glm::vec3> rooms; ///< A point in each.
        std::optional<bool> indoor;
        std::vector<Selection> triangles; ///< Moved here from wherever they are.
        std::vector<std::size_t> numbers; ///< Of a building's own groups, which count as rooms do.
    };

    /// It splits the room that it stands in.
    struct Portal {
        std::string name;
        std::vector<glm::vec3> corners; ///< One is enough to snap from.
        bool snap = true;
    };

    /// Triangles that are drawn apart from others of their material.
    struct Batch {
        std::string name;
        std::optional<BatchClass> batch_class;
        std::vector<Selection> triangles;
    };

    struct Faces {
        Role role = Role::solid;
        std::vector<Selection> triangles;
    };

    /// With the name of one that is there already, it changes what it gives and leaves the rest.
    struct Doodad {
        std::string model; ///< A game path.
        std::string set;   ///< A new one with none always shows.
        std::optional<glm::vec3> position;
        std::optional<glm::vec3> degrees; ///< About X, then Y, then Z.
        std::optional<float> scale;
        std::string name;

        bool operator==(const Doodad&) const = default;
    };

    /// What a material takes from the game, and not from the mesh.
    struct Material {
        std::string name;
        std::array<std::string, 3> textures; ///< Game paths. An empty one is not changed.
        std::optional<std::uint32_t> shader;
        std::optional<std::uint32_t> flags;
        std::optional<std::uint32_t> blend;

        bool operator==(const Material&) const = default;
    };

    std::string mesh;   ///< From the project file's folder.
    std::string member; ///< When that is an archive.
    std::optional<bool> z_up;
    std::optional<float> scale; ///< Yards in one of the mesh's units.
    std::string game_path;      ///< The folder of the textures.

    bool find_portals = true;
    float seal_gaps = 0; ///< Gaps up to this wide are no leaks, and may hide what they showed.
    std::vector<Group> groups;
    std::vector<Portal> portals;
    std::vector<glm::vec3> removed_portals; ///< The rooms on the two sides of each become one.
    std::vector<Batch> batches;
    std::vector<Faces> faces;
    std::vector<LightSource> lights;      ///< Each replaces the mesh's light of its name, if any.
    std::vector<std::string> doodad_sets; ///< Their order. One that a doodad names is added.
    std::vector<Doodad> doodads;
    std::vector<std::string> removed_doodads; ///< By name.
    std::vector<Material> materials;
};

/// The keys of `Project::Material::textures`.
inline constexpr std::array texture_keys{"texture", "second_texture", "third_texture"};

bool is_project(core::ByteView bytes);
Result<Project> read_project(core::ByteView bytes, std::string_view name);
/// In the oldest version that can hold it.
core::Bytes write_project(const Project& project);
/// Makes in `file` the changes that lead from `base` to `ours`.
Result<MergedFile<Project>> merge_project(core::ByteView file, std::string_view name,
                                          const Project& base, const Project& ours);

/// `write_project` with a checksum, by which `is_untouched_starter` knows that no work is lost with
/// it.
core::Bytes write_starter(const Project& project);
bool is_untouched_starter(core::ByteView bytes);

} // namespace diorama::wow::build
