#include "model/import/read.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "model/import/idtech/read.hpp"
#include "model/import/readers.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::importing {

Result<MeshFile> read_mesh(const vfs::File& file, asset::Loader& loader,
                           std::string_view further_scene) {
    const std::optional<Kind> kind = sniff(file.bytes);
    if (!kind) {
        return core::error("unknown-format", {file.name},
                           "this is no glTF, OBJ, FBX, LWO, ASE or md5mesh file");
    }
    Result<MeshFile> mesh = is_idtech(*kind)    ? read_idtech_mesh(file, *kind, loader)
                            : kind == Kind::obj ? read_obj(file, loader)
                            : kind == Kind::fbx ? read_fbx(file, loader)
                                                : read_gltf(file, *kind, loader, further_scene);
    DIORAMA_TRY(mesh);
    std::size_t triangles = 0;
    for (const model::Node& node : mesh->model.nodes) {
        triangles += node.mesh ? triangle_count(mesh->model.meshes[*node.mesh]) : 0;
    }
    if (triangles > loader.limits().triangles) {
        return core::over_limit(file.name, loader.limits(), &Limits::triangles, triangles);
    }
    return mesh;
}

Diagnostic damaged(const vfs::File& file, Kind kind, std::string_view cause) {
    return core::error("mesh-damaged", {file.name},
                       fmt::format("it cannot be read as {}: {}",
                                   kind == Kind::gltf ? "glTF" : core::upper_case(to_string(kind)),
                                   cause));
}

void note_ignored_features(const MeshFile& mesh, std::string_view file, core::Warnings& warnings) {
    for (const std::string& feature : mesh.unread) {
        asset::note_ignored(warnings, file, "the " + feature + " of ordinary meshes");
    }
    if (std::ranges::any_of(mesh.model.clips,
                            [](const auto& clip) { return !clip.properties.empty(); })) {
        asset::note_ignored(warnings, file,
                            "the animated colours, UVs and lights of glTF, except in `convert`");
    }
    if (!mesh.model.lights.empty() && !mesh.model.photometric) {
        asset::note_ignored(
            warnings, file,
            "the lights of meshes other than glTF, except in `build` and `convert`");
    }
}

} // namespace diorama::importing
