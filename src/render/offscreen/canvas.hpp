// Draws frames into images. It is made, used and destroyed with its own context current.
#pragma once

#include "render/gl/framebuffer.hpp"
#include "render/gl/pipeline.hpp"

namespace diorama::render {

class Canvas {
public:
    Canvas(const Driver& driver, int samples);

    const Driver& driver() const { return pipeline_.driver(); }
    /// Its colours are premultiplied.
    Result<> draw(const Frame& frame, Image& image);

private:
    /// Only the part that was drawn in, with a shader that the driver can keep in its cache.
    /// llvmpipe compiles that of its own blit anew in every process.
    Result<> resolve(const Frame& frame);

    Pipeline pipeline_;
    Framebuffer framebuffer_;
    bool clears_textures_; ///< llvmpipe does that five times as fast as it clears a framebuffer.
    std::optional<Object> resolve_program_;
    Object no_vertices_{Object::Kind::vertex_array};
};

} // namespace diorama::render
