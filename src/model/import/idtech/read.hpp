// The meshes of id Tech 4: ASE, LWO and md5mesh.
#pragma once

#include "model/import/read.hpp"

namespace diorama::importing {

/// What becomes of the parts of a mesh that the game passes over, such as an LWO's further layers.
enum class Reading {
    whole,   ///< They are kept, with a note.
    as_game, ///< They are left out, with a warning.
};

/// `kind` is one of the three. Only the loader's limits and warnings are used.
Result<MeshFile> read_idtech_mesh(const vfs::File& file, Kind kind, asset::Loader& loader,
                                  Reading reading = Reading::whole);

/// An md5anim, for a model whose first `joints` nodes are those of an md5mesh. The clip has no
/// name.
Result<model::Clip> read_md5anim(const vfs::File& file, std::size_t joint_count);

} // namespace diorama::importing
