#include "render/gl/driver.hpp"

#include "core/diagnostics.hpp"
#include "core/try.hpp"
#include "render/gl/opengl.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::render {
namespace {

int limit(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

const char* text(GLenum name) {
    return reinterpret_cast<const char*>(glGetString(name));
}

} // namespace

bool has_context() {
    return text(GL_VERSION) != nullptr;
}

Result<> require_context() {
    if (!has_context()) {
        return core::caller_error("no-context", {}, "no OpenGL context is current on this thread");
    }
    return {};
}

Result<Driver> ask_driver() {
    DIORAMA_TRY(require_context());
    const bool is_embedded = !is_desktop_gl();
    if (gl_version() < (is_embedded ? 30 : 33)) {
        return driver_error(fmt::format(
            "drawing needs OpenGL 3.3 or OpenGL ES 3.0, and the context is {}", text(GL_VERSION)));
    }
    const int largest_texture = limit(GL_MAX_TEXTURE_SIZE);
    return Driver{.name = fmt::format("{}, {}", text(GL_RENDERER), text(GL_VERSION)),
                  .is_embedded = is_embedded,
                  .largest_texture = largest_texture,
                  .largest_picture = std::min(largest_texture, limit(GL_MAX_RENDERBUFFER_SIZE)),
                  .most_samples = limit(GL_MAX_SAMPLES)};
}

Diagnostic driver_error(std::string message) {
#ifdef _WIN32
    constexpr const char* advice =
        "install the latest driver from the maker of the graphics card; with no such card, put "
        "Mesa's opengl32.dll, with the DLLs that come with it, beside this program";
#elif defined(__EMSCRIPTEN__)
    constexpr const char* advice =
        "use a browser that has WebGL2, and turn its graphics acceleration on";
#else
    constexpr const char* advice =
        "no GPU is needed: on Debian, install libegl1, libegl-mesa0, libgl1 and libgl1-mesa-dri";
#endif
    return core::machine_error("opengl", {}, std::move(message), advice);
}

Result<> check_for_errors() {
    const GLenum status = glGetError();
    if (status == GL_INVALID_FRAMEBUFFER_OPERATION) {
        return core::caller_error("bad-target", {}, "the framebuffer is absent or incomplete");
    }
    if (status != GL_NO_ERROR) {
        return driver_error(fmt::format("drawing failed with OpenGL status {:#x}", status));
    }
    return {};
}

void enable(unsigned capability, bool on) {
    (on ? glEnable : glDisable)(capability);
}

} // namespace diorama::render
