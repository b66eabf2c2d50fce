// A group's stored vertex colours, prepared as the game prepares them when it loads.
#pragma once

#include "games/wow/play/portal_graph.hpp"

namespace diorama::wow {

/// As in Vertex::light.
using VertexLight = std::array<std::uint8_t, 4>;

/// One per vertex. The room's ambient light is folded in, so that walls of any room and lighting
/// class can share a draw call.
std::vector<VertexLight> prepare_light(const wmo::Root& root, const PortalGraph& graph,
                                       std::size_t index, const wmo::Group& group);

} // namespace diorama::wow
