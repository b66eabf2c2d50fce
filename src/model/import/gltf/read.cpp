#include "core/try.hpp"
#include "model/import/gltf/parts.hpp"
#include "model/import/readers.hpp"
#include "model/import/surfaces.hpp"

namespace diorama::importing {

Result<MeshFile> read_gltf(const vfs::File& file, Kind kind, asset::Loader& loader,
                           std::string_view further_scene) {
    MeshFile mesh{kind, {.to_stage = y_up_facing_z, .metres_per_unit = 1, .photometric = true}};
    gltf::Source source{file, loader, mesh};
    DIORAMA_TRY(source.parse());
    gltf::read_materials(source);
    gltf::read_animations(source, gltf::read_scene(source, further_scene));
    DIORAMA_TRY(source.status());
    settle_nodes(mesh.model);
    mesh.animations = source.json.animations.size();
    mesh.generator = source.json.asset.generator;
    return mesh;
}

} // namespace diorama::importing
