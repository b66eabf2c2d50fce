// A building's groups and portals as a map: a colour and a number for each room, a bright line for
// each door, and rooms that lie above one another on sheets side by side, lowest first.
#pragma once

#include "stage/place.hpp"
#include "tools/input.hpp"

namespace diorama::tools {

Frame plan_frame(const stage::FloorPlan& plan, const PictureRequest& picture);

/// Of the request's file, which must be a building.
Result<Frame> plan_frame(Opened& opened, const Request& request, const Observer& observer);

} // namespace diorama::tools
