// The first and the last step of a thumbnail: aiming the camera, and writing the file.
#pragma once

#include "diorama/frame.hpp"
#include "diorama/result.hpp"

#include <filesystem>

namespace diorama {

/// A camera in front of the box, a little to the side and above, from which it fills a picture of
/// this width over height.
Camera camera_facing(const Box& box, float aspect = 1);

/// PNG, JPEG or WebP, by the extension. The file is either whole or as it was.
Result<> save_picture(const Image& image, const std::filesystem::path& file);

} // namespace diorama
