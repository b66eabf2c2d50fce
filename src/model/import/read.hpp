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
    std::size_t animations = 0;          ///< They are not read.
    std::set<std::string_view>
        unread; ///< Its features that the model lacks, in words for the user.
};

/// Reads companions through the loader's layers and nothing else; no picture is decoded. Without
/// Assimp on the machine, an error that says so.
Result<MeshFile> read_mesh(const vfs::File& file, asset::Loader& loader);

/// Notes what of a mesh will not be drawn.
inline void note_ignored_features(const MeshFile& mesh, std::string_view file,
                                  core::Warnings& warnings) {
    for (const std::string_view feature : mesh.unread) {
        asset::note_ignored(warnings, file, "the " + std::string{feature} + " of ordinary meshes");
    }
    if (!mesh.model.lights.empty()) {
        asset::note_ignored(warnings, file, "the lights of ordinary meshes, except in `build`");
    }
}

/// The path by which the loader finds what a mesh names: from the mesh's folder, if it is there.
std::string path_from(const vfs::Location& mesh, std::string_view path,
                      const asset::Loader& loader);

} // namespace diorama::importing
