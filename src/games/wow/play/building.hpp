// A World of Warcraft building as an asset, and as a place on the stage.
#pragma once

#include "asset/cell_graph.hpp"
#include "games/wow/play/streamer.hpp"

namespace diorama::wow {

inline constexpr asset::Variant doodad_set_variant{
    .name = "doodad-set",
    .key = "doodad_set",
    .title = "Doodad set",
    .noun = "set",
    .help = "A building's furniture, besides its first set",
    .may_be_none = true};

class Building final : public asset::Asset {
public:
    Building(Layout layout, const asset::Loader& loader);

    const ModelInfo& info() const override { return info_; }
    const Layout& layout() const { return layout_; }
    std::vector<std::string> choices(const asset::Variant& variant) const override;
    asset::Footprint footprint() const override;
    std::unique_ptr<asset::Instance> instantiate(const asset::Setup& setup) const override;

private:
    Layout layout_;
    ModelInfo info_;
    std::unique_ptr<const asset::Loader> loader_;
    /// By doodad set, made on first use. All instances share what is loaded.
    mutable std::map<std::optional<std::size_t>, Streamer> streamers_;
};

/// Reads the root and its side files, and no group.
Result<Layout> read_layout(const vfs::File& file, asset::Loader& loader);

/// The same, from a root that has been read.
Result<Layout> layout_of(wmo::Root root, const vfs::File& file, asset::Loader& loader);
/// The error for playing one group of a building.
Diagnostic only_a_group(const vfs::File& file);

std::string doodad_set_name(const wmo::DoodadSet& set);
/// Of the first set that holds a doodad. It is empty for the one that always shows.
std::string set_name_of(const wmo::Root& root, std::size_t doodad);

class BuildingInstance final : public asset::Instance, private asset::CellGraph {
public:
    BuildingInstance(const Layout& layout, Streamer& streamer, core::Random random)
        : layout_{layout}, streamer_{streamer}, random_{random} {}

    void play(const asset::Playback& /*playback*/, Time /*now*/) override {}
    std::optional<std::size_t> sequence() const override { return std::nullopt; }
    void draw(const asset::Drawing& drawing, frame::ViewBuilder& builder) const override;
    const asset::CellGraph* cell_graph() const override { return this; }
    std::vector<Diagnostic> take_warnings() override { return streamer_.take_warnings(); }

private:
    void collect(const core::Bounds& box,
                 std::vector<collision::Triangle>& triangles) const override;
    std::optional<collision::Hit> cast(const collision::Ray& whole) const override;
    std::optional<float> water_height(glm::vec3 point) const override;
    std::optional<core::Bounds> extent() const override;
    core::Bounds room_bounds() const override { return layout_.graph.bounds(); }
    float near_clip() const override { return 0.1F; }
    std::unique_ptr<const asset::VisibleSet> look(const asset::CullQuery& query) const override;
    asset::FloorPlan floor_plan() const override;

    const Layout& layout_;
    Streamer& streamer_;
    core::Random random_;
};

} // namespace diorama::wow
