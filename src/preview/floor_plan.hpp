// A building's groups and portals as a map: a colour and a number for each room, a bright line for
// each door, and rooms that lie above one another on sheets side by side, lowest first.
#pragma once

#include "api/input.hpp"
#include "asset/cell_graph.hpp"

namespace diorama::preview {

Frame plan_frame(const asset::FloorPlan& plan, const PictureRequest& picture);

/// Of the request's file, which must be a building.
Result<Frame> plan_frame(asset::Document& document, const Request& request,
                         const Observer& observer);

} // namespace diorama::preview
