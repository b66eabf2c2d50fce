#include "games/idtech/game/map_cache.hpp"

#include "core/extensions.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "games/idtech/game/save_file.hpp"
#include "vfs/layer.hpp"

namespace diorama::idtech {

bool has_primitives(const MapEntity& entity) {
    return !entity.brushes.empty() || !entity.patches.empty();
}

std::shared_ptr<MapCache> MapCache::of(asset::Loader& loader) {
    using Held = std::shared_ptr<MapCache>;
    return *loader.kept<Held>("level library", [&] {
        return std::make_shared<Held>(std::make_shared<MapCache>(loader));
    });
}

MapCache::MapCache(asset::Loader& loader)
    : decls{loader.files(), loader.warnings()}, scenery{loader, decls}, loader_{loader} {}

Result<MapFile*> MapCache::map(std::string_view path) {
    if (const auto known = maps_.find(path); known != maps_.end()) {
        return &known->second;
    }
    std::optional<vfs::Location> location = loader_.files().find(path);
    if (!location) {
        return core::error("file-missing", {path}, "there is no such map in the data layers");
    }
    if (const std::optional<std::string> region = region_of(*location)) {
        loader_.warnings().add(core::warning("map-region", {location->name()},
                                             "the region file beside it is read in its place",
                                             "move " + *region + " away to see the whole map"));
        location->path = *region;
    }
    const Result<vfs::File> file = loader_.files().read(*location);
    DIORAMA_TRY(file);
    Result<Map> map = read_map(*file, loader_.warnings());
    DIORAMA_TRY(map);
    return &keep(path, *file, *std::move(map));
}

void MapCache::adopt(const vfs::File& file, Map map) {
    if (!region_of(file.location)) {
        keep(file.location.path, file, std::move(map));
    }
}

std::optional<std::string> MapCache::region_of(const vfs::Location& location) {
    const std::optional<std::string> region =
        location.layer->find(core::with_ending(location.path, ".reg"));
    return region != location.path ? region : std::nullopt;
}

MapFile& MapCache::keep(std::string_view path, const vfs::File& file, Map map) {
    apply_world_keys(map);
    MapFile& made = maps_[std::string{path}] = {
        std::string{path}, file.location, file.name,
        checksum(core::as_bytes(core::decode_text(file.bytes))), std::move(map)};
    made.primitives.resize(made.map.entities.size());
    for (std::size_t i = 0; i < made.map.entities.size(); ++i) {
        const Args& args = made.map.entities[i].args;
        made.names.emplace(args.text("name"));
        if (has_primitives(made.map.entities[i]) && !args.text("model").empty()) {
            made.brush_models.emplace(args.text("model"), i);
        }
    }
    return made;
}

std::shared_ptr<const asset::Asset> MapCache::primitives(MapFile& file, std::size_t entity) {
    if (!file.primitives[entity]) {
        file.primitives[entity] = scenery.primitives(file.map.entities[entity]);
    }
    return file.primitives[entity];
}

} // namespace diorama::idtech
