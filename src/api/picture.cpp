#include "diorama/picture.hpp"

#include "core/diagnostics.hpp"
#include "core/paths.hpp"
#include "frame/fit.hpp"
#include "media/media.hpp"

namespace diorama {

Camera camera_facing(const Box& box, float aspect) {
    constexpr float fov_degrees = 32;
    std::array<glm::vec3, 8> corners{};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        corners[i] = glm::mix(core::to_glm(box.minimum), core::to_glm(box.maximum),
                              glm::bvec3{i & 1, i & 2, i & 4});
    }
    const Camera usual;
    const glm::vec3 towards_eye = core::to_glm(usual.eye) - core::to_glm(usual.target);
    return frame::fit_camera(corners, glm::normalize(towards_eye), fov_degrees, aspect);
}

Result<> save_picture(const Image& image, const std::filesystem::path& file) {
    if (image.width <= 0 || image.height <= 0 ||
        image.pixels.size() != std::size_t{4} * image.width * image.height) {
        return core::caller_error("image-encode", {core::text_of(file)},
                                  "the image's pixels do not fill its width and height");
    }
    return media::write_picture({file}, image);
}

} // namespace diorama
