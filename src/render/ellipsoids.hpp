// True ellipsoids: each pixel of a rectangle around one casts a ray at it, and writes its own
// depth.
#pragma once

#include "diorama/frame.hpp"
#include "diorama/result.hpp"

namespace diorama::render {

class EllipsoidProgram {
public:
    /// For a framebuffer with this many samples, which must be bound.
    static Result<EllipsoidProgram> compile(int samples);

    /// The item's texture and fixed state must be set. It leaves its own program in use.
    void draw(const Item& item, const View& view) const;

private:
    EllipsoidProgram(unsigned id, int samples);

    void draw_samples(const Viewport& viewport) const;

    unsigned id_;
    unsigned no_vertices_ = 0;
    std::vector<Vec2> sample_offsets_; ///< From the middle of a pixel.
};

} // namespace diorama::render
