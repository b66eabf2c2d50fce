#include "render/offscreen/read_back.hpp"

#include "render/gl/opengl.hpp"

#include <algorithm>

namespace diorama::render {

Image read_back(const Framebuffer& framebuffer) {
    framebuffer.resolve();
    return read_resolved(framebuffer);
}

Image read_resolved(const Framebuffer& framebuffer) {
    framebuffer.bind_resolved();
    Image image{framebuffer.width(), framebuffer.height()};
    image.pixels.resize(std::size_t{4} * image.width * image.height);
    glReadPixels(0, 0, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    return image;
}

void straighten_alpha(Image& image) {
    for (std::size_t i = 0; i < image.pixels.size(); i += 4) {
        std::uint8_t* pixel = &image.pixels[i];
        if (pixel[3] == 255) {
            continue;
        }
        const unsigned alpha = *std::max_element(pixel, pixel + 4);
        for (int channel = 0; alpha > 0 && channel < 3; ++channel) {
            pixel[channel] = static_cast<std::uint8_t>((pixel[channel] * 255U + alpha / 2) / alpha);
        }
        pixel[3] = static_cast<std::uint8_t>(alpha);
    }
}

} // namespace diorama::render
