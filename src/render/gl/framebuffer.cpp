#include "render/gl/framebuffer.hpp"

#include "core/diagnostics.hpp"
#include "render/gl/opengl.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::render {

Framebuffer::Framebuffer(const Driver& driver, int samples)
    : largest_{driver.largest_picture},
      samples_{samples > 1 ? std::min(samples, driver.most_samples) : 0},
      has_textures_{!driver.is_embedded && samples_ == 4},
      sampled_color_{has_textures_ ? Object::Kind::texture : Object::Kind::renderbuffer},
      depth_{has_textures_ ? Object::Kind::texture : Object::Kind::renderbuffer} {}

std::optional<Framebuffer::Textures> Framebuffer::sampled_textures() const {
    return has_textures_ ? std::optional{Textures{sampled_color_.id(), depth_.id()}} : std::nullopt;
}

void Framebuffer::bind_resolved() const {
    glBindFramebuffer(GL_FRAMEBUFFER, resolved_.id());
}

GlTarget Framebuffer::target() const {
    return {.framebuffer = (samples_ > 0 ? sampled_ : resolved_).id(), .top_row_first = true};
}

Result<> Framebuffer::resize(int width, int height) {
    if (std::min(width, height) < 1 || std::max(width, height) > largest_) {
        return core::caller_error("bad-size", {},
                                  fmt::format("cannot draw {} x {} pixels; a side is from 1 to {}",
                                              width, height, largest_));
    }
    if (width == width_ && height == height_) {
        return {};
    }
    glBindTexture(GL_TEXTURE_2D, texture());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glBindTexture(GL_TEXTURE_2D, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, resolved_.id());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture(), 0);

    const auto attach = [&](const Object& buffer, GLenum format, GLenum point) {
        if (is_desktop_gl() && has_textures_) {
            constexpr GLenum kind = GL_TEXTURE_2D_MULTISAMPLE;
            glBindTexture(kind, buffer.id());
            glTexImage2DMultisample(kind, samples_, format, width, height, GL_TRUE);
            glFramebufferTexture2D(GL_FRAMEBUFFER, point, kind, buffer.id(), 0);
            return;
        }
        glBindRenderbuffer(GL_RENDERBUFFER, buffer.id());
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples_, format, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, buffer.id());
    };
    glBindFramebuffer(GL_FRAMEBUFFER, target().framebuffer);
    if (samples_ > 0) {
        attach(sampled_color_, GL_RGBA8, GL_COLOR_ATTACHMENT0);
    }
    attach(depth_, GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT);
    const bool is_complete = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    width_ = is_complete ? width : 0;
    height_ = is_complete ? height : 0;
    if (!is_complete) {
        glGetError(); // It is reported here, and must not fail the next frame.
        return core::machine_error(
            "opengl", {}, fmt::format("the driver has no room for {} x {} pixels", width, height),
            "ask for a smaller picture, or for one sample");
    }
    return {};
}

void Framebuffer::resolve() const {
    if (samples_ > 0) {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, sampled_.id());
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved_.id());
        glBlitFramebuffer(0, 0, width_, height_, 0, 0, width_, height_, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved_.id());
}

} // namespace diorama::render
