#include "asset/texture_file.hpp"

#include "core/extensions.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "vfs/layer.hpp"
#include "vfs/path.hpp"

#include <fmt/core.h>

namespace diorama::asset {
namespace {

std::string side_path(const vfs::Location& texture, std::size_t level) {
    return core::with_ending(texture.path, fmt::format(".b{:02}", level));
}

Result<core::Bytes> read_side_file(const vfs::FileSystem& files, const vfs::Location& texture,
                                   std::size_t level) {
    const std::string path = side_path(texture, level);
    const std::optional<std::string> beside = texture.layer->find(path);
    const std::optional<vfs::Location> found =
        beside ? vfs::Location{texture.layer, *beside} : files.find(vfs::Query{path});
    if (!found) {
        return core::error("companion-missing", {texture.name()},
                           fmt::format("a BLP0 keeps its pixels in the side file \"{}\", which "
                                       "was not found",
                                       core::to_utf8(vfs::file_name_of(path))),
                           "put that file beside it");
    }
    Result<vfs::File> file = files.read(*found);
    DIORAMA_TRY(file);
    return std::move(file->bytes);
}

} // namespace

std::vector<std::string> side_files_of(const vfs::Location& texture) {
    std::vector<std::string> paths;
    if (core::equal_ignoring_case(vfs::extension_of(texture.path), ".blp")) {
        while (paths.size() < image::most_blp_levels) {
            std::optional<std::string> path = texture.layer->find(side_path(texture, paths.size()));
            if (!path) {
                break;
            }
            paths.push_back(*std::move(path));
        }
    }
    return paths;
}

image::DecodeOptions decode_options(const vfs::FileSystem& files, const vfs::Location& texture,
                                    std::vector<Diagnostic>& warnings) {
    return {.max_pixels = files.limits().image_pixels,
            .warnings = &warnings,
            .side_file = [&](std::size_t level) { return read_side_file(files, texture, level); }};
}

} // namespace diorama::asset
