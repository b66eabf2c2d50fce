#include "mesh/read.hpp"
#include "vfs/path.hpp"

namespace diorama::mesh {

std::string path_from(const vfs::Location& mesh, std::string_view path,
                      const stage::Loader& loader) {
    std::string beside = std::string{vfs::folder_of(mesh.path)}.append(path);
    return loader.files().find(beside) ? beside : std::string{path};
}

} // namespace diorama::mesh
