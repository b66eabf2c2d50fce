// The groups that may be seen from anywhere in each group, worked out ahead from the portals.
#pragma once

#include "core/workers.hpp"
#include "games/wow/play/portal_graph.hpp"

namespace diorama::wow {

/// Conservative: it may hold a group that is never seen, and never lacks one that is. Rooms need
/// not be convex, since only portals are taken to limit sight.
VisibilityTable compute_visibility(const wmo::Root& root, const PortalGraph& graph,
                                   const core::Workers& workers);

} // namespace diorama::wow
