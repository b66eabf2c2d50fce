#include "output/gate.hpp"

#include "core/paths.hpp"
#include "output/portable_name.hpp"
#include "vfs/file_system.hpp"
#include "vfs/read_log.hpp"

namespace diorama::output {

Gate::Gate(const vfs::FileSystem& files) : read_{files.read_log()} {}

Result<> Gate::admit(const std::filesystem::path& path) const {
    if (read_ && read_->contains(path)) {
        return core::caller_error("output-is-input", core::text_of(path),
                                  "the output would overwrite this file, which is an input",
                                  "choose another name or folder");
    }
    if (read_ && read_->was_sought(path)) {
        return core::caller_error("output-is-input", core::text_of(path),
                                  "the input names a texture at this path, so the output would "
                                  "become that texture",
                                  "choose another name or folder");
    }
    return check_name(path);
}

} // namespace diorama::output
