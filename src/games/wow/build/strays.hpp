// Pieces that show in a room which does not have them, as the corner of a roof does that pokes
// through a ceiling.
#pragma once

#include "games/wow/build/pieces.hpp"

namespace diorama::wow::build {

/// Looks about in each room. What it sees of another's is moved to it, if that one does not see it
/// too, and is otherwise copied. The pieces are in the order of `faces`, and stay so.
void mend_strays(std::vector<Piece>& pieces, const std::vector<Face>& faces, const Rooms& rooms,
                 const core::Workers& workers);

} // namespace diorama::wow::build
