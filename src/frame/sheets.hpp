// Telling the flat cards that leaves, hair and cloth are painted on from the skins of bodies.
#pragma once

#include "diorama/frame.hpp"

namespace diorama::frame {

/// Whether most of the area is in pieces whose free edge is long for their size.
bool is_mostly_sheets(const MeshPart& part);

} // namespace diorama::frame
