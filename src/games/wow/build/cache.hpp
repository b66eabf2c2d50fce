// What one build of a mesh leaves for the next, so that an edit redoes only what it touches.
#pragma once

#include "games/wow/build/materials.hpp"

namespace diorama::wow::build {

/// It is for one mesh with its pictures.
struct Cache {
    /// Finds the rooms, unless the walls and portals are as before; and shares the faces out among
    /// them, unless those differ only in their groups and batches. Its findings are reported anew.
    void survey(std::vector<Face> faces, const Project& project, const core::Workers& workers,
                const Report& report);

    /// These two are there after a survey.
    const Rooms& rooms() const { return *rooms_; }
    std::vector<Piece> pieces;

    TextureFiles textures;

private:
    std::uint64_t surveyed_ = 0; ///< A hash of all that the rooms depend on.
    std::unique_ptr<const Walls> walls_;
    std::unique_ptr<const Rooms> rooms_;
    std::vector<Diagnostic> warnings_;
    std::vector<Layout::Mark> marks_;
    std::vector<Face> faces_; ///< The pieces point to them.
};

} // namespace diorama::wow::build
