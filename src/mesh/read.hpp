// Ordinary meshes to the neutral Model: glTF, OBJ, FBX, LWO, ASE and md5mesh.
#pragma once

#include "mesh/kinds.hpp"
#include "model/model.hpp"
#include "stage/loader.hpp"

namespace diorama::mesh {

struct MeshFile {
    Kind kind = Kind::obj;
    model::Model model;                  ///< A skinned mesh is in its rest pose.
    std::vector<std::string> companions; ///< The MTL files and buffers that it asked for.
    std::size_t animations = 0;          ///< They are not read.
};

/// Reads companions through the loader's layers and nothing else; no picture is decoded. Without
/// Assimp on the machine, an error that says so.
Result<MeshFile> read_mesh(const vfs::File& file, stage::Loader& loader);

/// The path by which the loader finds what a mesh names: from the mesh's folder, if it is there.
std::string path_from(const vfs::Location& mesh, std::string_view path,
                      const stage::Loader& loader);

} // namespace diorama::mesh
