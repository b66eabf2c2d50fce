// An M2 model's ribbon. Like its particles it keeps no state: each edge is where the bone was when
// that edge was born.
#pragma once

#include "games/wow/play/doodad_bones.hpp"

#include <deque>

namespace diorama::wow {

/// Where a model that moves through the world has lately been.
class Trail {
public:
    /// It samples on a fixed grid of time, and forgets what is older than `span`.
    void follow(const asset::Placement& placement, Time until, Time span);
    void clear() { places_.clear(); }
    /// `present` is its place `now`.
    glm::mat4 at(Time time, Time now, const glm::mat4& present) const;

private:
    std::deque<std::pair<Time, glm::mat4>> places_;
};

class DoodadRibbon {
public:
    /// The records must outlive it. `textures` are the model's, and are null where they are
    /// missing.
    DoodadRibbon(const m2::Model& model, std::size_t index,
                 std::span<const std::shared_ptr<const Texture>> textures);

    Time life() const { return life_; }
    std::size_t most_edges() const { return static_cast<std::size_t>(life_ / interval_) + 2; }
    /// Holds its newest edge, with the bones at rest.
    core::Bounds reach() const;

    /// Appends its strip, and gives an item for each of its textures. `trail` may be null.
    std::vector<Item> draw(const Bones& bones, const Cue& cue, Time now, const glm::mat4& transform,
                           const Trail* trail, frame::ViewBuilder& view) const;

private:
    const m2::Model& model_;
    const m2::Ribbon& record_;
    Time life_;
    Time interval_; ///< Between edges.
    std::vector<Item> passes_;
};

} // namespace diorama::wow
