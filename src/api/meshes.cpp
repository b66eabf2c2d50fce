#include "api/common.hpp"

#include "model/import/document.hpp"

namespace diorama::api {

asset::Game meshes() {
    return {.formats = {
                {.extensions =
                     extensions(vfs::FileKind::model, ".glb .gltf .fbx .obj .lwo .ase .md5mesh",
                                vfs::Preference::mesh),
                 .sniff = [](core::ByteView bytes) { return importing::sniff(bytes).has_value(); },
                 .open = importing::open_mesh<>,
                 .plays = asset::always}}};
}

} // namespace diorama::api
