// Sharing the faces out among the rooms.
#pragma once

#include "games/wow/build/faces.hpp"

namespace diorama::wow::build {

/// A face, or a part of one, that is seen from one room.
struct Piece {
    const Face* face = nullptr;
    Polygon polygon;
    std::size_t room = Rooms::solid;
    std::size_t behind = Rooms::solid; ///< A different room that lies right behind it.
    Role role = Role::solid;
    bool reversed = false;       ///< It is the back of its face.
    bool is_copy = false;        ///< Its front is there too.
    bool two_sided = false;      ///< As it is drawn.
    bool is_guessed = false;     ///< No room's open space lies just before it.
    bool is_echo = false;        ///< Another room has it too.
    bool is_shared = false;      ///< Several rooms see it, and it is left whole.
    bool shows_outdoors = false; ///< Its second side does, and has no copy.
    BatchClass batch_class = BatchClass::interior;
    std::size_t material = 0; ///< In the root.
};

/// The game takes floors within a hundredth of a yard for level. It tells these apart.
constexpr double floor_parting = 0.02;

inline bool is_floor(const Piece& piece) {
    return plane_of(piece.polygon).normal.z > 0.01;
}

/// Cuts the faces that lie in several rooms. A wall that a room sees from behind would be a window
/// without a portal, so it is given a back, or is turned round when its front is hidden.
/// Where all that would add more than a quarter to the triangles, some are left as they are.
std::vector<Piece> pieces_of(const std::vector<Face>& faces, const Rooms& rooms,
                             const core::Workers& workers);

} // namespace diorama::wow::build
