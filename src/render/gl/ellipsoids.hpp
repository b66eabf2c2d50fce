// True ellipsoids: each pixel of a rectangle around one casts a ray at it, and writes its own
// depth.
#pragma once

#include "diorama/gl_renderer.hpp"
#include "render/gl/object.hpp"

namespace diorama::render {

class EllipsoidProgram {
public:
    explicit EllipsoidProgram(Object linked) : program_{std::move(linked)} {}

    /// Call it in each frame before `draw`, with the framebuffer bound. `upward` is -1 to draw
    /// upside down, and otherwise 1.
    void begin(float upward);

    /// The item's texture and fixed state must be set. It leaves its own program in use.
    void draw(const Item& item, const View& view) const;

private:
    void draw_samples(const Viewport& viewport) const;

    Object program_;
    Object no_vertices_{Object::Kind::vertex_array};
    float upward_ = 1;
    std::vector<Vec2> sample_offsets_; ///< From the middle of a pixel. Empty for a single pass.
};

} // namespace diorama::render
