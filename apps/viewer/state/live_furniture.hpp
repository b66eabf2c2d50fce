// A project's doodads and lamps as the editor shows them: at once, and with no build.
#pragma once

#include "games/wow/edit/edits.hpp"
#include "preview/preview.hpp"

namespace diorama::viewer {

/// Keeps an instance on a building's stage for each doodad.
class LiveDoodads {
public:
    /// Those that are null are not shown.
    void update(preview::Preview& preview, std::span<const wow::edit::Doodad* const> doodads);
    /// Call it when the stage is another.
    void forget() { *this = {}; }

    /// Whether its model was found.
    bool is_loaded(std::size_t doodad) const;
    std::optional<std::size_t> doodad_of(InstanceId instance) const;

private:
    struct Copy {
        std::string model;
        InstanceId instance = InstanceId::none;
    };

    std::vector<Copy> copies_;
    std::map<std::string, std::string> paths_; ///< By model. Empty for one that is not to be had.
};

/// Roughly what a bake will make of a lamp, but with no shadows and no bounces.
Light preview_of(const wow::LightSource& lamp);

} // namespace diorama::viewer
