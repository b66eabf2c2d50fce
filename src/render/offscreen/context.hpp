// An OpenGL 3.3 context with no window, through EGL.
#pragma once

#include "diorama/result.hpp"

#include <functional>
#include <memory>

namespace diorama::render {

class Context {
public:
    /// On a GPU when there is one, unless LIBGL_ALWAYS_SOFTWARE is set.
    static Result<std::unique_ptr<Context>> create();
    Context(void* display, void* context) : display_{display}, context_{context} {}
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    /// Frees every object that was made in it.
    ~Context();

    /// Does the work with this context current, and leaves the host's own context as it was.
    Result<> run(const std::function<Result<>()>& work) const;

private:
    void* display_;
    void* context_;
};

} // namespace diorama::render
