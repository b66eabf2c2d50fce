// A WebGL2 context on a canvas that is never shown.
#include "render/offscreen/context.hpp"

#include "render/gl/driver.hpp"

#include <emscripten/em_asm.h>
#include <emscripten/html5_webgl.h>

namespace diorama::render {

struct Context::Native {
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE handle = 0;
};

Result<std::unique_ptr<Context>> Context::create() {
    const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE handle = EM_ASM_INT({
        const context = new OffscreenCanvas(1, 1).getContext("webgl2");
        return context ? GL.registerContext(context, {majorVersion : 2}) : 0;
    });
    if (handle == 0) {
        return driver_error("the browser gives no WebGL2 context");
    }
    return std::make_unique<Context>(std::make_unique<Native>(handle));
}

Context::Context(std::unique_ptr<Native> native) : native_{std::move(native)} {}

Context::~Context() {
    // Otherwise it counts against the browser's limit until it is collected.
    // clang-format off
    EM_ASM({ GL.getContext($0).GLctx.getExtension("WEBGL_lose_context")?.loseContext(); }, native_->handle);
    // clang-format on
    emscripten_webgl_destroy_context(native_->handle);
}

Result<> Context::run(const std::function<Result<>()>& work) const {
    struct HostContext {
        EMSCRIPTEN_WEBGL_CONTEXT_HANDLE handle = emscripten_webgl_get_current_context();
        ~HostContext() { emscripten_webgl_make_context_current(handle); }
    } const host;
    emscripten_webgl_make_context_current(native_->handle);
    return work();
}

} // namespace diorama::render
