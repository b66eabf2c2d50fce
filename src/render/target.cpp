#include "render/target.hpp"

#include "core/diagnostics.hpp"

#include <epoxy/gl.h>
#include <fmt/core.h>

#include <algorithm>

namespace diorama::render {

Target::Target(int samples) : samples_{samples > 1 ? samples : 0} {
    glGenFramebuffers(framebuffers_.size(), framebuffers_.data());
    glGenRenderbuffers(renderbuffers_.size(), renderbuffers_.data());
}

Result<> Target::begin(int width, int height) {
    GLint largest = 0;
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &largest);
    if (std::min(width, height) < 1 || std::max(width, height) > largest) {
        return core::caller_error("bad-size", {},
                                  fmt::format("cannot draw {} x {} pixels; a side is from 1 to {}",
                                              width, height, largest));
    }
    const auto attach = [&](GLuint buffer, int samples, GLenum format, GLenum point) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, buffer);
    };
    const bool resized = width != width_ || height != height_;
    if (resized && samples_ > 0) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffers_[resolved]);
        attach(renderbuffers_[resolved_color], 0, GL_RGBA8, GL_COLOR_ATTACHMENT0);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffers_[drawn]);
    if (resized) {
        attach(renderbuffers_[drawn_color], samples_, GL_RGBA8, GL_COLOR_ATTACHMENT0);
        attach(renderbuffers_[drawn_depth], samples_, GL_DEPTH24_STENCIL8,
               GL_DEPTH_STENCIL_ATTACHMENT);
    }
    width_ = width;
    height_ = height;
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        return core::machine_error(
            "opengl", {}, fmt::format("the driver has no room for {} x {} pixels", width, height),
            "ask for a smaller picture, or for one sample");
    }
    return {};
}

Image Target::read() const {
    if (samples_ > 0) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffers_[resolved]);
        glBlitFramebuffer(0, 0, width_, height_, 0, 0, width_, height_, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffers_[resolved]);
    }
    Image image{width_, height_, std::vector<std::uint8_t>(std::size_t{4} * width_ * height_)};
    glReadPixels(0, 0, width_, height_, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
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
