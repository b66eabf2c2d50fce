// A framebuffer with depth and stencil, whose picture ends up in a texture.
#pragma once

#include "diorama/gl_renderer.hpp"
#include "render/gl/object.hpp"

#include <optional>

namespace diorama::render {

/// Its calls leave their own framebuffers bound.
class Framebuffer {
public:
    /// It takes as many of the samples as the driver offers.
    Framebuffer(const Driver& driver, int samples);

    Result<> resize(int width, int height);
    int width() const { return width_; }
    int height() const { return height_; }

    /// Where to draw, with the top row first.
    GlTarget target() const;

    /// Brings what was drawn into `texture`, and binds that for reading.
    void resolve() const;
    /// Binds `texture` for drawing and for reading.
    void bind_resolved() const;
    unsigned texture() const { return texture_.id(); }

    struct Textures {
        unsigned color;
        unsigned depth;
    };
    /// What it draws into, if that is textures of four samples. OpenGL ES 3.0 has none such.
    std::optional<Textures> sampled_textures() const;

private:
    int largest_;
    int samples_; ///< Zero for one.
    int width_ = 0;
    int height_ = 0;
    Object resolved_{Object::Kind::framebuffer};
    Object texture_{Object::Kind::texture};
    Object sampled_{Object::Kind::framebuffer};
    bool has_textures_; ///< The next two are textures, and not renderbuffers.
    Object sampled_color_;
    Object depth_;
};

} // namespace diorama::render
