// Takes the place of the reader in a library that is built where Assimp's headers are absent.
#include "core/diagnostics.hpp"
#include "model/import/assimp.hpp"

namespace diorama::importing {

Result<MeshFile> read_with_assimp(const vfs::File& file, Kind /*kind*/, asset::Loader& /*loader*/) {
    return core::machine_error(
        "assimp-absent", file.name,
        "reading this kind of mesh needs Assimp, and Diorama was built without it",
        "install Assimp's headers (on Debian, libassimp-dev), and build again");
}

} // namespace diorama::importing
