// Draws frames into an OpenGL context that the host owns, such as that of its window.
#pragma once

#include "diorama/frame.hpp"
#include "diorama/result.hpp"

namespace diorama {

/// What draws, and the limits that it reports.
struct Driver {
    std::string name;         ///< With its version.
    bool is_embedded = false; ///< OpenGL ES or WebGL.
    int largest_texture = 0;  ///< A larger texture is drawn from the first mipmap that fits.
    int largest_picture = 0;  ///< In pixels, along each side.
    int most_samples = 0;
};

/// Where a frame is drawn. The framebuffer needs a depth buffer, and a stencil buffer for the
/// shadows of Ecstatica actors, which overwrite what it holds.
struct GlTarget {
    unsigned framebuffer = 0; ///< Zero is the window's.
    int x = 0;                ///< The frame's corner, in OpenGL's window coordinates.
    int y = 0;
    bool top_row_first = false; ///< Draws upside down, so that rows read back in image order.
    /// Draws the first view among what the host has drawn, with neither colour nor depth cleared.
    bool keep_contents = false;
    /// The host changes none of the context's state, and needs none put back. That saves dozens of
    /// questions to the driver in each call, for each of which a browser waits.
    bool owns_context = false;
};

/// It needs OpenGL 3.3 or OpenGL ES 3.0. The context that was current in `create` must be current
/// in every call, and when the renderer is destroyed.
///
/// Each call puts back the state that it changes, but for the constant values of vertex attributes.
/// The depth range is left as the host set it.
class GlRenderer {
public:
    static Result<GlRenderer> create();
    GlRenderer(GlRenderer&& other) noexcept;
    GlRenderer& operator=(GlRenderer&& other) noexcept;
    ~GlRenderer();

    /// The colours that it writes are premultiplied by their alpha.
    Result<> draw(const Frame& frame, const GlTarget& target = {});

    const Driver& driver() const;

private:
    struct State;
    explicit GlRenderer(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

} // namespace diorama
