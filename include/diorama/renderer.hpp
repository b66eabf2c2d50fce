// Turns frames into pixels, with no window. A GPU draws if there is one, and otherwise Mesa's
// llvmpipe does. Set LIBGL_ALWAYS_SOFTWARE=1 to get llvmpipe on every machine.
#pragma once

#include "diorama/frame.hpp"
#include "diorama/result.hpp"

namespace diorama {

struct RendererOptions {
    int samples = 4; ///< 1 or 4.
};

/// It has an OpenGL context of its own, and leaves the host's alone. Use it from one thread at a
/// time. To draw into the host's context, use a GlRenderer.
class Renderer {
public:
    /// Fails when there is no EGL driver for OpenGL 3.3.
    static Result<Renderer> create(const RendererOptions& options = {});
    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    ~Renderer();

    /// Where the background is transparent, alpha is the largest of coverage, red, green and blue,
    /// so additive glow survives, and the picture is exact when it is shown over black.
    Result<Image> render(const Frame& frame);

    /// The name and version of what draws.
    const std::string& driver() const;

private:
    struct State;
    explicit Renderer(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

} // namespace diorama
