// What is known of a building before any of its groups is loaded.
#pragma once

#include "games/wow/format/lightmap_file.hpp"
#include "games/wow/play/portal_graph.hpp"
#include "vfs/file_system.hpp"

namespace diorama::wow {

struct Layout {
    vfs::Location location;
    wmo::Root root;
    PortalGraph graph;
    std::optional<VisibilityTable> visibility; ///< From its side file, when that is up to date.
    std::optional<Lightmaps> lightmaps;        ///< Likewise.
    /// For each material, the first that is the same in every field.
    std::vector<std::size_t> same_material;

    /// Set 0 always shows, with the chosen one. None is no doodads at all.
    bool shows_doodad(std::size_t doodad, std::optional<std::size_t> set) const {
        const auto in = [&](std::size_t i) {
            return i < root.doodad_sets.size() && doodad >= root.doodad_sets[i].first &&
                   doodad - root.doodad_sets[i].first < root.doodad_sets[i].count;
        };
        return set && doodad < root.doodads.size() && (in(0) || in(*set));
    }
};

} // namespace diorama::wow
