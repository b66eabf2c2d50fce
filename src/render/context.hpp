// An OpenGL 3.3 context with no window, through EGL.
#pragma once

#include "diorama/result.hpp"

#include <memory>

namespace diorama::render {

class Context {
public:
    static Result<std::unique_ptr<Context>> create();
    Context(void* display, void* context) : display_{display}, context_{context} {}
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    /// Frees every object that was made in it.
    ~Context();

    /// Makes a context current on this thread, and puts back the host's own afterwards.
    class Current {
    public:
        explicit Current(const Context& context);
        Current(const Current&) = delete;
        Current& operator=(const Current&) = delete;
        ~Current();

        explicit operator bool() const { return succeeded_; }

    private:
        unsigned api_;
        void* display_;
        void* context_;
        void* draw_surface_;
        void* read_surface_;
        bool succeeded_;
    };

private:
    void* display_;
    void* context_;
};

Diagnostic driver_error(std::string message);

} // namespace diorama::render
