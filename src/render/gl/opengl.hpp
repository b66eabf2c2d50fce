// OpenGL's functions: through libepoxy, or in a browser Emscripten's over WebGL2.
#pragma once

#ifdef __EMSCRIPTEN__
#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#else
#include <epoxy/gl.h>
#endif

namespace diorama::render {

// What only desktop OpenGL has goes behind `is_desktop_gl()`, so that no browser's build links it.
// `gl_version()` is 33 for 3.3. Both are of the current context.
#ifdef __EMSCRIPTEN__
constexpr bool is_desktop_gl() {
    return false;
}
constexpr int gl_version() {
    return 30;
}
constexpr bool can_clear_textures() {
    return false;
}
#else
inline bool is_desktop_gl() {
    return epoxy_is_desktop_gl();
}
inline int gl_version() {
    return epoxy_gl_version();
}
inline bool can_clear_textures() {
    return is_desktop_gl() && gl_version() >= 44;
}
#endif

} // namespace diorama::render
