// A whole map as an asset: its land, with the things on it.
#pragma once

#include "games/warcraft/map/land.hpp"
#include "games/warcraft/map/scenery.hpp"

namespace diorama::warcraft {

class MapAsset final : public asset::Asset {
public:
    /// With `leaves_lively`, those things are left for a director to add. Otherwise they are drawn
    /// without their particles.
    MapAsset(std::shared_ptr<const Map> map, bool leaves_lively, asset::Loader& loader);

    const ModelInfo& info() const override { return info_; }
    std::unique_ptr<asset::Instance> instantiate(const asset::Setup& setup) const override;

    const Map& map() const { return *map_; }
    const Relief& relief() const { return land_->sources().relief; }
    std::span<const Look> looks() const { return looks_; }
    std::span<const Thing> left_out() const { return left_out_; }

private:
    std::shared_ptr<const Map> map_;
    std::vector<Look> looks_;
    std::vector<Thing> left_out_;
    std::unique_ptr<const Land> land_;
    std::unique_ptr<const Scenery> scenery_;
    ModelInfo info_;
};

/// Around the ground of the playable area.
core::Bounds playable_box(const Map& map);

/// A few tiles for a lone model to stand on, level at the height zero. They are of the tileset that
/// the user has named, or else of Lordaeron's.
std::shared_ptr<const asset::Asset> terrain_patch(asset::Loader& loader);

} // namespace diorama::warcraft
