#include "render/context.hpp"

#include "core/diagnostics.hpp"
#include "platform/process.hpp"

#include <epoxy/egl.h>
#include <fmt/core.h>

#include <array>

namespace diorama::render {
namespace {

struct Opened {
    EGLDisplay display;
    EGLContext context;
};

std::optional<Opened> open_on(EGLenum platform, void* device) {
    // The display is shared by the whole process, so it is never terminated.
    EGLDisplay display = eglGetPlatformDisplayEXT(platform, device, nullptr);
    if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE) {
        return std::nullopt;
    }
    constexpr std::array<EGLint, 7> attributes{EGL_CONTEXT_MAJOR_VERSION,
                                               3,
                                               EGL_CONTEXT_MINOR_VERSION,
                                               3,
                                               EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                               EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                               EGL_NONE};
    const EGLenum host_api = eglQueryAPI();
    eglBindAPI(EGL_OPENGL_API);
    EGLContext context =
        eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
    eglBindAPI(host_api);
    return context == EGL_NO_CONTEXT ? std::nullopt : std::optional<Opened>{{display, context}};
}

/// Drivers other than Mesa's offer their GPUs as devices.
std::optional<Opened> open_on_any_device() {
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    eglQueryDevicesEXT(devices.size(), devices.data(), &count);
    for (EGLint i = 0; i < count; ++i) {
        if (const std::optional<Opened> context = open_on(EGL_PLATFORM_DEVICE_EXT, devices[i])) {
            return context;
        }
    }
    return std::nullopt;
}

} // namespace

Diagnostic driver_error(std::string message) {
    return core::machine_error("opengl", {}, std::move(message),
                               "no GPU is needed: on Debian, install libegl1, libegl-mesa0, libgl1 "
                               "and libgl1-mesa-dri");
}

Result<std::unique_ptr<Context>> Context::create() {
    if (!epoxy_has_egl()) {
        return driver_error("the EGL library was not found");
    }
    // Epoxy would abort at the first call that it cannot find.
    if (!platform::SharedLibrary{"libOpenGL.so.0"}.loaded() &&
        !platform::SharedLibrary{"libGL.so.1"}.loaded()) {
        return driver_error("the OpenGL library was not found");
    }
    std::optional<Opened> context;
    if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) {
        context = open_on(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY);
    }
    if (!context && epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device")) {
        context = open_on_any_device();
    }
    if (!context) {
        return driver_error(fmt::format(
            "no driver offers OpenGL 3.3 without a window (EGL status {:#x})", eglGetError()));
    }
    return std::make_unique<Context>(context->display, context->context);
}

Context::~Context() {
    eglDestroyContext(display_, context_);
}

Context::Current::Current(const Context& context)
    : api_{eglQueryAPI()}, display_{eglGetCurrentDisplay()}, context_{eglGetCurrentContext()},
      draw_surface_{eglGetCurrentSurface(EGL_DRAW)}, read_surface_{eglGetCurrentSurface(EGL_READ)} {
    display_ = display_ == EGL_NO_DISPLAY ? context.display_ : display_;
    eglBindAPI(EGL_OPENGL_API);
    succeeded_ = eglMakeCurrent(context.display_, EGL_NO_SURFACE, EGL_NO_SURFACE,
                                context.context_) == EGL_TRUE;
}

Context::Current::~Current() {
    eglMakeCurrent(display_, draw_surface_, read_surface_, context_);
    eglBindAPI(api_);
}

} // namespace diorama::render
