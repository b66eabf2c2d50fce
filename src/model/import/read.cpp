#include "model/import/read.hpp"

#include "model/import/assimp.hpp"
#include "model/import/idtech/read.hpp"

namespace diorama::importing {

Result<MeshFile> read_mesh(const vfs::File& file, asset::Loader& loader) {
    const std::optional<Kind> kind = sniff(file.bytes);
    if (!kind) {
        return core::error("unknown-format", {file.name},
                           "this is no glTF, OBJ, FBX, LWO, ASE or md5mesh file");
    }
    if (kind == Kind::lwo || kind == Kind::ase || kind == Kind::md5mesh) {
        return read_idtech_mesh(file, *kind, loader);
    }
    return read_with_assimp(file, *kind, loader);
}

} // namespace diorama::importing
