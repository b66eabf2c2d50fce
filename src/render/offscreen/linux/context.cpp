#include "render/offscreen/context.hpp"

#include "core/diagnostics.hpp"
#include "platform/process.hpp"
#include "render/gl/driver.hpp"

#include <epoxy/egl.h>
#include <fmt/core.h>

#include <array>
#include <future>

namespace diorama::render {

struct Context::Native {
    EGLDisplay display;
    EGLContext context;
};

namespace {

using Opened = Context::Native;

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

bool wants_software() {
    const char* setting = std::getenv("LIBGL_ALWAYS_SOFTWARE");
    return setting != nullptr && setting != std::string_view{"0"} &&
           setting != std::string_view{"false"};
}

bool is_software(EGLDeviceEXT device) {
    const char* extensions = eglQueryDeviceStringEXT(device, EGL_EXTENSIONS);
    return extensions != nullptr &&
           epoxy_extension_in_string(extensions, "EGL_MESA_device_software");
}

/// The first device of the one kind that gives a context.
std::optional<Opened> open_on_device(bool software) {
    if (!epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device")) {
        return std::nullopt;
    }
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    eglQueryDevicesEXT(devices.size(), devices.data(), &count);
    for (EGLDeviceEXT device : std::span{devices}.first(count)) {
        if (is_software(device) == software) {
            if (const std::optional<Opened> context = open_on(EGL_PLATFORM_DEVICE_EXT, device)) {
                return context;
            }
        }
    }
    return std::nullopt;
}

/// None when the context cannot be made current on this thread.
std::optional<Result<>> run_here(Opened own, const std::function<Result<>()>& work) {
    const EGLenum api = eglQueryAPI();
    EGLDisplay display = eglGetCurrentDisplay();
    EGLContext context = eglGetCurrentContext();
    EGLSurface draw_surface = eglGetCurrentSurface(EGL_DRAW);
    EGLSurface read_surface = eglGetCurrentSurface(EGL_READ);

    std::optional<Result<>> done;
    eglBindAPI(EGL_OPENGL_API);
    if (eglMakeCurrent(own.display, EGL_NO_SURFACE, EGL_NO_SURFACE, own.context) == EGL_TRUE) {
        done = work();
        eglMakeCurrent(own.display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    }
    eglBindAPI(api);
    if (context != EGL_NO_CONTEXT) {
        eglMakeCurrent(display, draw_surface, read_surface, context);
    }
    return done;
}

} // namespace

Result<std::unique_ptr<Context>> Context::create() {
    // The driver would wait for ever on threads that a fork does not copy.
    if (static const int first_user = platform::process_id();
        first_user != platform::process_id()) {
        return core::caller_error("forked", {}, "this process was forked from one that had drawn",
                                  "fork before the first picture, or start each process afresh");
    }
    if (!epoxy_has_egl()) {
        return driver_error("the EGL library was not found");
    }
    // Epoxy would abort at the first call that it cannot find.
    if (!platform::SharedLibrary{"libOpenGL.so.0"}.loaded() &&
        !platform::SharedLibrary{"libGL.so.1"}.loaded()) {
        return driver_error("the OpenGL library was not found");
    }
    std::optional<Opened> context = wants_software() ? std::nullopt : open_on_device(false);
    if (!context && epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) {
        context = open_on(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY);
    }
    if (!context) {
        context = open_on_device(true);
    }
    if (!context) {
        return driver_error(fmt::format(
            "no driver offers OpenGL 3.3 without a window (EGL status {:#x})", eglGetError()));
    }
    return std::make_unique<Context>(std::make_unique<Native>(*context));
}

Context::Context(std::unique_ptr<Native> native) : native_{std::move(native)} {}

Context::~Context() {
    eglDestroyContext(native_->display, native_->context);
}

Result<> Context::run(const std::function<Result<>()>& work) const {
    const auto attempt = [&] { return run_here(*native_, work); };
    std::optional<Result<>> done = attempt();
    if (!done) {
        // EGL refuses a thread on which a GLX context is current, such as that of an SDL window.
        done = std::async(std::launch::async, attempt).get();
    }
    return done ? *done
                : driver_error("the OpenGL context was lost, or is in use on another thread");
}

} // namespace diorama::render
