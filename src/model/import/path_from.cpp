#include "model/import/read.hpp"
#include "vfs/path.hpp"

namespace diorama::importing {

std::string path_from(const vfs::Location& mesh, std::string_view path,
                      const asset::Loader& loader) {
    std::string beside = std::string{vfs::folder_of(mesh.path)}.append(path);
    return loader.files().find(beside) ? beside : std::string{path};
}

} // namespace diorama::importing
