// The framebuffer that a frame is drawn into, and reading it back.
#pragma once

#include "diorama/image.hpp"
#include "diorama/result.hpp"

#include <array>

namespace diorama::render {

class Target {
public:
    explicit Target(int samples);

    int samples() const { return samples_ > 0 ? samples_ : 1; }

    /// Binds it, resized if need be.
    Result<> begin(int width, int height);

    /// The pixels as they were drawn: premultiplied, with coverage in alpha.
    Image read() const;

private:
    enum { drawn, resolved };
    enum { drawn_color, drawn_depth, resolved_color };

    int samples_;
    int width_ = 0;
    int height_ = 0;
    std::array<unsigned, 2> framebuffers_{};
    std::array<unsigned, 3> renderbuffers_{};
};

/// Makes alpha the largest of coverage, red, green and blue, and divides the colour by it.
void straighten_alpha(Image& image);

} // namespace diorama::render
