// What levels read from a stage's files, kept so that playing a map again reads nothing.
#pragma once

#include "idtech/scenery/scenery.hpp"
#include "stage/loader.hpp"

namespace diorama::level {

struct MapFile {
    std::string path; ///< As it was asked for.
    vfs::Location location;
    std::string name;
    std::uint32_t checksum = 0;
    idtech::Map map;
    /// The entities that have brushes or patches, by their `model`.
    std::map<std::string, std::size_t, std::less<>> brush_models;
    std::set<std::string, std::less<>> names;
    std::vector<std::shared_ptr<const stage::Asset>> primitives; ///< Each made on first use.
};

class Library {
public:
    static std::shared_ptr<Library> of(stage::Loader& loader);

    explicit Library(stage::Loader& loader);

    /// A region file of the same name is taken in its place, as the games do.
    Result<MapFile*> map(std::string_view path);
    std::shared_ptr<const stage::Asset> primitives(MapFile& file, std::size_t entity);

    idtech::Decls decls;
    idtech::Scenery scenery;

private:
    stage::Loader& loader_;
    std::map<std::string, MapFile, std::less<>> maps_;
};

bool has_primitives(const idtech::MapEntity& entity);

} // namespace diorama::level
