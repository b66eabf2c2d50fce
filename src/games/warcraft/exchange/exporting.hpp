// What the parts of an export share.
#pragma once

#include "games/warcraft/exchange/export_keys.hpp"
#include "games/warcraft/exchange/properties.hpp"
#include "games/warcraft/play/load_context.hpp"
#include "games/warcraft/play/model.hpp"

namespace diorama::warcraft {

/// Node 0 holds all others. The skeleton's follow it, in their order.
constexpr std::size_t first_joint = 1;

struct Exporting {
    const LoadContext& context;
    const Model& playable;
    Properties properties;
    model::Model& out;
    KeyBudget budget;

    /// Gives a channel to each clip in which `make` does not rest.
    void animate(std::size_t owner, glm::vec4 rest,
                 const std::function<model::Channel(ChannelMaker)>& make);
    /// The start of the sequence that shows the model best.
    Moment typical_moment() const;
};

/// A mesh for each geoset, and the materials. `skin` replaces the main texture, and may be null.
void export_surfaces(Exporting& exporting, const Team& team, const Texture* skin);

} // namespace diorama::warcraft
