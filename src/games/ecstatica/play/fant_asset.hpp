// A library as an asset. Its sequences are its actions and scenes, and its sockets are its parts.
#pragma once

#include "asset/instance.hpp"
#include "games/ecstatica/play/appearance.hpp"

namespace diorama::ecstatica {

inline constexpr asset::Variant actor_variant{
    .name = "actor",
    .key = "actor",
    .title = "Actor",
    .noun = "actor",
    .help = "Who plays an Ecstatica action (default: the first)"};

struct FantAsset final : asset::Asset {
    /// The paths of the game's files that it uses are appended to `used`.
    FantAsset(const Fant& fant, const vfs::File& file, asset::Loader& loader,
              std::vector<std::string>& used);

    const ModelInfo& info() const override { return description; }
    asset::Footprint footprint() const override { return memory; }
    std::vector<std::string> choices(const asset::Variant& variant) const override;
    std::optional<std::size_t> typical_sequence(const asset::Setup& setup) const override;
    float move_speed(std::size_t sequence, const asset::Setup& setup) const override;
    std::unique_ptr<asset::Instance> instantiate(const asset::Setup& setup) const override;

    Catalogue catalogue;
    Appearance appearance;
    // The ids behind the description's lists.
    std::vector<int> actors;
    std::vector<std::pair<Table, int>> sequences;
    ModelInfo description;
    asset::Footprint memory;
};

} // namespace diorama::ecstatica
