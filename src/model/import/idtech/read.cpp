#include "model/import/idtech/read.hpp"

#include "core/try.hpp"
#include "model/import/assimp.hpp"
#include "model/import/idtech/lwo.hpp"

namespace diorama::importing {

Result<MeshFile> read_idtech_mesh(const vfs::File& file, Kind kind, asset::Loader& loader) {
    DIORAMA_TRY(kind == Kind::lwo ? check_lwo(file) : Result<>{});
    return read_with_assimp(file, kind, loader);
}

} // namespace diorama::importing
