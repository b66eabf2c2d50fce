#include "preview/height_map.hpp"

#include "core/try.hpp"
#include "image/image.hpp"

#include <algorithm>

namespace diorama::preview {
namespace {

/// A larger picture is averaged down, since every pixel becomes two triangles.
constexpr int longest_side = 513;

HeightMap height_map_of(Image picture, const GroundRequest& request) {
    const std::vector<Image> levels = image::with_mipmaps(std::move(picture));
    const Image& image = *std::ranges::find_if(levels, [](const Image& level) {
        return std::max(level.width, level.height) <= longest_side;
    });
    const auto height_at = [&](int x, int y) {
        const std::uint8_t* pixel = &image.pixels[std::size_t{4} * (y * image.width + x)];
        return request.relief * static_cast<float>(pixel[0] + pixel[1] + pixel[2]) / (3 * 255);
    };
    const int last_x = image.width - 1;
    const int last_y = image.height - 1;
    const float middle =
        (height_at(last_x / 2, last_y / 2) + height_at(image.width / 2, image.height / 2)) / 2;

    const float spacing = request.size / static_cast<float>(std::max(last_x, 1));
    HeightMap map{.corner = {-request.size / 2, -spacing * static_cast<float>(last_y) / 2},
                  .spacing = spacing,
                  .columns = static_cast<std::size_t>(image.width)};
    for (int y = last_y; y >= 0; --y) {
        for (int x = 0; x <= last_x; ++x) {
            map.heights.push_back(height_at(x, y) - middle);
        }
    }
    return map;
}

} // namespace

Result<Ground> make_ground(const GroundRequest& request, vfs::FileSystem files) {
    if (request.kind == "none") {
        return Ground{NoGround{}};
    }
    if (request.kind.empty() || request.kind == "flat") {
        return Ground{Plane{}, !request.kind.empty(), !request.kind.empty()};
    }

    const Result<vfs::Location> location = files.locate(request.kind);
    DIORAMA_TRY(location);
    const Result<vfs::File> file = files.read(*location);
    DIORAMA_TRY(file);
    Result<Image> picture =
        image::decode(file->bytes, file->name, {.max_pixels = files.limits().image_pixels});
    DIORAMA_TRY(picture);
    if (std::min(picture->width, picture->height) < 2) {
        return core::error("bad-ground", {file->name},
                           "a height map needs two pixels or more each way");
    }
    return Ground{height_map_of(*std::move(picture), request), true};
}

} // namespace diorama::preview
