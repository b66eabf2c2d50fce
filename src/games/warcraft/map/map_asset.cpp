#include "games/warcraft/map/map_asset.hpp"

#include "core/text.hpp"
#include "games/warcraft/map/noise.hpp"

namespace diorama::warcraft {
namespace {

/// Past this many, lively things are drawn without their particles.
constexpr std::size_t most_left_out = 8192;

class MapInstance final : public asset::Instance {
public:
    MapInstance(const Land& land, const Scenery& scenery, bool is_backdrop)
        : land_{land}, scenery_{scenery}, is_backdrop_{is_backdrop} {}

    void play(const asset::Playback& /*playback*/, Time /*now*/) override {}
    std::optional<std::size_t> sequence() const override { return {}; }
    const asset::Collider* collider() const override { return &land_; }

    void draw(const asset::Drawing& drawing, frame::ViewBuilder& view) const override {
        if (is_backdrop_) {
            view.begin(InstanceId::none, 0, glm::vec4{1}); // So that no picture is framed on it.
        }
        land_.draw(drawing.transform, drawing.time, view);
        scenery_.draw(drawing, view);
    }

private:
    const Land& land_;
    const Scenery& scenery_;
    bool is_backdrop_;
};

} // namespace

MapAsset::MapAsset(std::shared_ptr<const Map> map, bool leaves_lively, asset::Loader& loader)
    : map_{std::move(map)}, info_{.file = core::to_utf8(map_->file)} {
    auto sources = std::make_unique<LandSources>(*map_, loader);
    Population population = populate_map(*sources, loader);
    land_ = std::make_unique<Land>(std::move(sources), population.stamps);
    looks_ = std::move(population.looks);
    std::vector<Thing> drawn;
    for (const Thing& thing : population.things) {
        (leaves_lively && looks_[thing.look].is_lively && left_out_.size() < most_left_out
             ? left_out_
             : drawn)
            .push_back(thing);
    }
    scenery_ = std::make_unique<Scenery>(looks_, drawn, loader);
}

std::unique_ptr<asset::Instance> MapAsset::instantiate(const asset::Setup& /*setup*/) const {
    return std::make_unique<MapInstance>(*land_, *scenery_, map_->file.empty());
}

core::Bounds playable_box(const Map& map) {
    core::Bounds box;
    TileArea{map.playable.low, map.playable.high + 1}.for_each([&](glm::ivec2 corner) {
        box.add({map.terrain.place_of(corner), map.terrain.at(corner).z()});
    });
    return box;
}

std::shared_ptr<const asset::Asset> terrain_patch(asset::Loader& loader) {
    constexpr int side = 48;
    const StockTileset& tileset =
        stock_tileset(core::upper_case({&loader.files().edition().tileset, 1})[0]);
    const std::vector<std::string_view> grounds = core::split(tileset.cliffs, " ");
    auto map = std::make_shared<Map>();
    map->playable = {{0, 0}, {side, side}};
    map->terrain = {.tileset = tileset.letter,
                    .grounds = {tileset.letter + std::string{grounds[1]},
                                tileset.letter + std::string{grounds[3]}},
                    .size = glm::ivec2{side + 1},
                    .origin = glm::vec2{-side * w3x::tile_size / 2}};
    TileArea{{0, 0}, map->terrain.size}.for_each([&](glm::ivec2 corner) {
        map->terrain.corners.push_back(
            {.ground = static_cast<std::uint8_t>(noise(glm::vec2{corner} / 2.6F) > -0.4F ? 1 : 0),
             .variation = static_cast<std::uint8_t>(random_at(corner, 0, 0).next() % 16)});
    });
    return std::make_shared<MapAsset>(std::move(map), false, loader);
}

} // namespace diorama::warcraft
