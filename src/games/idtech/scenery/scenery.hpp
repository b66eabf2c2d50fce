// What the names and primitives of a map look and sound like.
#pragma once

#include "asset/instance.hpp"
#include "diorama/entity.hpp"
#include "games/idtech/format/decls.hpp"
#include "games/idtech/format/expression.hpp"
#include "games/idtech/format/map.hpp"

#include <set>

namespace diorama::asset {
class Dependencies;
}

namespace diorama::model {
struct Model;
}

namespace diorama::importing {
struct MeshFile;
}

namespace diorama::idtech {

/// A sound declaration, or a bare file. Distances are in map units.
struct SoundShader {
    std::vector<std::shared_ptr<const Sound>> sounds; ///< One is chosen at random.
    float decibels = 0;
    float min_distance = 0;
    float max_distance = 0;
    bool looping = false;
    bool global = false;
};

/// Caches what it makes. What is missing warns once, through the loader.
class Scenery {
public:
    /// The loader and the declarations must outlive it.
    Scenery(asset::Loader& loader, Decls& decls);
    Scenery(const Scenery&) = delete;
    Scenery& operator=(const Scenery&) = delete;
    ~Scenery();

    /// The file in whose name dependencies are sought and missed.
    void set_map(const vfs::Location& map);

    /// Reads the images of a map's materials side by side, and sums up all that is missing in two
    /// warnings. Without it, each entity's primitives have their own.
    void prepare(const Map& map);

    /// An entity's brushes and patches, drawn and solid as their materials say.
    std::shared_ptr<const asset::Asset> primitives(const MapEntity& entity);
    /// Those of every entity, each where the map puts it.
    std::shared_ptr<const asset::Asset> whole(const Map& map);

    /// A model declaration, or else a file of any format; null when it is missing. A surface of an
    /// ordinary mesh that names a material wears it, or what `skin` puts in its place.
    std::shared_ptr<const asset::Asset> model(std::string_view name, std::string_view skin);
    /// An ordinary mesh, drawn with the materials that it names. It is not cached.
    std::shared_ptr<const asset::Asset> with_materials(importing::MeshFile mesh,
                                                       const vfs::File& file);
    /// An md5mesh for export, with those materials. Its clips are those of the first model
    /// declaration that has any for it, or else the md5anim files beside it that fit.
    model::Model animated(const importing::MeshFile& mesh, const vfs::File& file);
    /// The images that `with_materials` draws.
    void list_images(const importing::MeshFile& mesh, const vfs::File& file,
                     asset::Dependencies& dependencies);
    /// The sequence that a model declaration's `anim` stands for; empty when it has no such one.
    std::string sequence_of(std::string_view model, std::string_view anim);

    /// As `light_asset` makes it. It shines by its images once `prepare` has found most of a map's.
    std::shared_ptr<const asset::Asset> light(LightKind kind, const LightLook& look);
    /// What materials read as `global0` and so on.
    Globals& globals();
    /// Null when it is missing.
    const SoundShader* sound(std::string_view name);

private:
    struct State;
    std::unique_ptr<State> state_;
};

std::set<std::string> light_materials_of(const Map& map);

/// Whether it is an LWO, ASE or md5mesh file, whose looks are all in material declarations.
bool is_native_mesh(core::ByteView bytes);

/// Around an entity's brushes and patches, seen or not, relative to its origin.
core::Bounds bounds_of(const MapEntity& entity);

} // namespace diorama::idtech
