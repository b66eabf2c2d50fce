#include "games/warcraft/map/document.hpp"

#include "core/text.hpp"
#include "core/try.hpp"
#include "games/warcraft/map/map_asset.hpp"
#include "games/warcraft/map/map_director.hpp"
#include "games/warcraft/map/references.hpp"

namespace diorama::warcraft {
namespace {

/// Without the marks that colour it in the game, such as "|cffff0000" and "|r".
std::string without_colors(std::string_view text) {
    constexpr std::size_t color_length = 10;
    std::string plain;
    for (std::size_t i = 0; i < text.size();) {
        const std::string mark = core::lower_case(text.substr(i, 2));
        const std::size_t length = mark == "|c" && i + color_length <= text.size() ? color_length
                                   : mark == "|r"                                  ? 2
                                                                                   : 0;
        plain += length == 0 ? text.substr(i, 1) : "";
        i += std::max<std::size_t>(length, 1);
    }
    return core::to_utf8(core::trim(plain));
}

class MapDocument final : public asset::Document {
public:
    MapDocument(vfs::File file, asset::Loader& loader, Map map)
        : Document{std::move(file), loader}, map_{std::make_shared<Map>(std::move(map))} {}

    std::string_view format() const override { return "w3e"; }

    Result<> describe(Description& description) override {
        const w3x::Terrain& terrain = map_->terrain;
        const auto pair = [](auto two) { return Value::List{two.x, two.y}; };
        description.version = terrain.version;
        description.details = {
            {"map",
             Value::Record{{"name", without_colors(map_->info.name)},
                           {"author", without_colors(map_->info.author)},
                           {"players", std::max(map_->info.players.size(), map_->starts.size())},
                           {"tileset", core::to_utf8({&terrain.tileset, 1})},
                           {"corners", pair(terrain.size)},
                           {"origin", pair(terrain.origin)},
                           {"playable", pair(map_->playable.size())},
                           {"doodads", map_->doodads.all.size()},
                           {"units", map_->units.size()}}}};
        return {};
    }

    void list_dependencies(asset::Dependencies& dependencies) override {
        list_references(*map_, loader(), dependencies);
    }
    asset::MapUses uses() override { return uses_of(*map_, loader()); }

    std::optional<asset::AerialPlan> aerial_plan() const override {
        return {{core::plain(playable_box(*map_)), daylight()}};
    }

    Result<std::shared_ptr<const asset::Asset>> load() override {
        return std::make_shared<const MapAsset>(map_, false, loader());
    }

    Result<std::unique_ptr<asset::Director>> direct(Stage& stage, const Request& request) override {
        if (!request.play.save.empty() || !request.play.restore.empty()) {
            return core::caller_error("not-a-map", request.input.file,
                                      "only a map of id Tech 4 is saved and restored",
                                      "the state of this one follows from --time alone");
        }
        return direct_map(map_, stage, request);
    }

private:
    std::shared_ptr<const Map> map_;
};

} // namespace

Result<std::unique_ptr<asset::Document>> open_map(vfs::File terrain, asset::Loader& loader) {
    Result<Map> map = read_map(terrain, loader);
    DIORAMA_TRY(map);
    return std::make_unique<MapDocument>(std::move(terrain), loader, *std::move(map));
}

} // namespace diorama::warcraft
