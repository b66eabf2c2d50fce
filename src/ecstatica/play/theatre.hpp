// A library as an asset. Its sequences are its actions and scenes, and its sockets are its parts.
#pragma once

#include "ecstatica/play/appearance.hpp"
#include "stage/instance.hpp"

namespace diorama::ecstatica {

struct Theatre final : stage::Asset {
    /// The paths of the game's files that it uses are appended to `used`.
    Theatre(const Fant& fant, const vfs::File& file, stage::Loader& loader,
            std::vector<std::string>& used);

    const ModelInfo& info() const override { return description; }
    stage::Footprint footprint() const override { return memory; }
    float move_speed(std::size_t sequence, const stage::Setup& setup) const override;
    std::unique_ptr<stage::Instance> instantiate(const stage::Setup& setup) const override;

    Library library;
    Appearance appearance;
    // The ids behind the description's lists.
    std::vector<int> actors;
    std::vector<std::pair<Table, int>> sequences;
    ModelInfo description;
    stage::Footprint memory;
};

} // namespace diorama::ecstatica
