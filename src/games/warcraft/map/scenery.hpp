// Draws the things on a map that need no instance of their own. What is out of sight costs next to
// nothing.
#pragma once

#include "games/warcraft/map/placing.hpp"

namespace diorama::warcraft {

class Scenery {
public:
    /// The looks must outlive it.
    Scenery(std::span<const Look> looks, std::span<const Thing> things, asset::Loader& loader);

    void draw(const asset::Drawing& drawing, frame::ViewBuilder& view) const;

private:
    struct Boxed {
        Thing thing;
        core::Bounds box;
    };
    struct Cluster {
        core::Bounds box;
        std::vector<Boxed> things;
    };

    void draw_shapes(std::span<const Boxed* const> alike, bool fine, const asset::Drawing& drawing,
                     frame::ViewBuilder& view) const;

    std::span<const Look> looks_;
    /// One for each look that has a model. A pose follows from the time alone, so all its things
    /// share it.
    std::vector<std::unique_ptr<asset::Instance>> instances_;
    std::vector<Cluster> clusters_;
};

} // namespace diorama::warcraft
