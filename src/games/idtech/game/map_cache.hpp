// What levels read from a stage's files, kept so that playing a map again reads nothing.
#pragma once

#include "asset/loader.hpp"
#include "games/idtech/scenery/scenery.hpp"

namespace diorama::idtech {

struct MapFile {
    std::string path; ///< As it was asked for.
    vfs::Location location;
    std::string name;
    std::uint32_t checksum = 0;
    Map map;
    /// The entities that have brushes or patches, by their `model`.
    std::map<std::string, std::size_t, std::less<>> brush_models;
    std::set<std::string, std::less<>> names;
    std::vector<std::shared_ptr<const asset::Asset>> primitives; ///< Each made on first use.
};

class MapCache {
public:
    static std::shared_ptr<MapCache> of(asset::Loader& loader);

    explicit MapCache(asset::Loader& loader);

    /// A region file of the same name is taken in its place, as the games do.
    Result<MapFile*> map(std::string_view path);
    /// Takes a map that has been parsed already, so that `map` need not read it.
    void adopt(const vfs::File& file, Map map);
    std::shared_ptr<const asset::Asset> primitives(MapFile& file, std::size_t entity);

    Decls decls;
    Scenery scenery;

private:
    /// None unless a region file lies beside it.
    static std::optional<std::string> region_of(const vfs::Location& location);
    MapFile& keep(std::string_view path, const vfs::File& file, Map map);

    asset::Loader& loader_;
    std::map<std::string, MapFile, std::less<>> maps_;
};

bool has_primitives(const MapEntity& entity);

} // namespace diorama::idtech
