// The kinds of thing that a frame's items are made from. A game declares each of its own once, and
// gives its name as `Source::kind`.
#pragma once

#include <string_view>

namespace diorama::asset {

struct PartKind {
    /// What `Source::index` counts.
    enum class Index {
        other,
        mesh,  ///< The meshes of the document's Outline.
        node,  ///< The ids of the pose's nodes.
        walls, ///< Materials of a building, whose batches are merged.
    };
    std::string_view name;
    std::string_view title; ///< Of all such parts, in the viewer.
    std::string_view noun;  ///< For one of them, as in a finding's Subject.
    Index index = Index::other;
    std::string_view node_name = "Mesh"; ///< What an export calls one.
};

/// These belong to no one game.
inline constexpr PartKind particles_part{"particles", "Particle emitters", "particle emitter"};
inline constexpr PartKind ribbon_part{"ribbon", "Ribbons", "ribbon"};
inline constexpr PartKind surface_part{"surface", "Surfaces", "material"};
inline constexpr PartKind veil_part{"veil", "Fade", "fade"};

} // namespace diorama::asset
