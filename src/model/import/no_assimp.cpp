// Takes the place of the reader in a library that is built where Assimp's headers are absent.
#include "core/diagnostics.hpp"
#include "model/import/read.hpp"

namespace diorama::importing {

Result<MeshFile> read_mesh(const vfs::File& file, asset::Loader& /*loader*/) {
    return core::machine_error(
        "assimp-absent", file.name,
        "reading this kind of mesh needs Assimp, and Diorama was built without it",
        "install Assimp's headers (on Debian, libassimp-dev), and build again");
}

} // namespace diorama::importing
