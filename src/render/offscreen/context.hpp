// An OpenGL context that shows nothing: through EGL, WGL on Windows, or WebGL2 in a browser.
#pragma once

#include "diorama/result.hpp"

#include <functional>
#include <memory>

namespace diorama::render {

class Context {
public:
    struct Native;

    /// On a GPU when there is one, unless Mesa is told otherwise by LIBGL_ALWAYS_SOFTWARE.
    static Result<std::unique_ptr<Context>> create();
    explicit Context(std::unique_ptr<Native> native);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    /// Frees every object that was made in it.
    ~Context();

    /// Does the work with this context current, and leaves the host's own context as it was.
    Result<> run(const std::function<Result<>()>& work) const;

private:
    std::unique_ptr<Native> native_;
};

} // namespace diorama::render
