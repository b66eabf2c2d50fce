// Ordinary meshes to the neutral Model: glTF, OBJ, FBX, LWO, ASE and md5mesh.
#pragma once

#include "asset/loader.hpp"
#include "asset/omissions.hpp"
#include "model/import/kinds.hpp"
#include "model/model.hpp"

namespace diorama::importing {

struct MeshFile {
    Kind kind = Kind::obj;
    model::Model model;
    std::vector<std::string> companions; ///< The MTL files and buffers that it asked for.
    std::size_t animations = 0;          ///< In the file, whether or not they became clips.
    std::string generator;               ///< The program that wrote it, where it says.
    std::set<std::string> unread; ///< Its features that the model lacks, in words for the user.
};

/// Reads companions through the loader's layers and nothing else; no picture is decoded. For FBX
/// without Assimp on the machine, an error that says so. Of a glTF file it reads the scene that
/// shows, and one that is named `further_scene`.
Result<MeshFile> read_mesh(const vfs::File& file, asset::Loader& loader,
                           std::string_view further_scene = {});

/// The error for a file that is not what its kind must be.
Diagnostic damaged(const vfs::File& file, Kind kind, std::string_view cause);

/// Notes what of a mesh will not be drawn.
void note_ignored_features(const MeshFile& mesh, std::string_view file, core::Warnings& warnings);

/// The path by which the loader finds what a mesh names: from the mesh's folder, if it is there.
std::string path_from(const vfs::Location& mesh, std::string_view path,
                      const asset::Loader& loader);

} // namespace diorama::importing
