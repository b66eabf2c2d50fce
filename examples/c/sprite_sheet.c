/* usage: sprite_sheet FILE SEQUENCE OUT.pam
 * Plays one pass of a sequence, and draws its frames side by side in an OpenGL ES context of the
 * program's own. A window would do the same, with a swap of buffers after each frame.
 * It prints the camera that was chosen, as options of `diorama render`. */
#include <diorama.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>

#include <stdio.h>

enum { cell = 128, columns = 4, rows = 2, width = cell * columns, height = cell * rows };

/* With no window and no display. Returns zero on failure. */
static int make_context_current(void) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    /* clang-format off */
    const EGLint needs[] = {
        EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT,
        EGL_ALPHA_SIZE, 8, EGL_DEPTH_SIZE, 24, EGL_STENCIL_SIZE, 8, EGL_NONE};
    /* clang-format on */
    EGLConfig config = NULL;
    EGLint found = 0;
    if (!eglInitialize(display, NULL, NULL) ||
        !eglChooseConfig(display, needs, &config, 1, &found) || found == 0) {
        return 0;
    }
    const EGLint size[] = {EGL_WIDTH, width, EGL_HEIGHT, height, EGL_NONE};
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    EGLSurface surface = eglCreatePbufferSurface(display, config, size);
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, version);
    return eglMakeCurrent(display, surface, surface, context) == EGL_TRUE;
}

static diorama_error* draw_frames(diorama_renderer* renderer, diorama_player* player) {
    diorama_player_state state = {.size = sizeof state};
    diorama_error* error = diorama_player_get_state(player, &state);
    const float* eye = state.camera.eye;
    const float* target = state.camera.target;
    printf("--eye=%g,%g,%g --target=%g,%g,%g --fov=%g\n", eye[0], eye[1], eye[2], target[0],
           target[1], target[2], state.camera.fov_degrees);
    for (int frame = 0; !error && frame < columns * rows; ++frame) {
        const diorama_target target = {.size = sizeof target,
                                       .x = frame % columns * cell,
                                       .y = frame / columns * cell,
                                       .top_row_first = 1};
        error = diorama_draw(renderer, player, &target);
        if (!error) {
            error = diorama_player_advance(player, state.length_ms / (columns * rows));
        }
    }
    return error;
}

/* Returns zero on failure. */
static int save_framebuffer(const char* path) {
    static unsigned char pixels[width * height * 4];
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    FILE* file = fopen(path, "wb");
    if (!file) {
        return 0;
    }
    fprintf(file, "P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n",
            width, height);
    const int is_written = fwrite(pixels, sizeof pixels, 1, file) == 1;
    return fclose(file) == 0 && is_written;
}

int main(int count, char** words) {
    if (count != 4) {
        fputs("usage: sprite_sheet FILE SEQUENCE OUT.pam\n", stderr);
        return 2;
    }
    if (!make_context_current()) {
        fputs("Mesa's EGL offers no OpenGL ES 3.0 here.\n", stderr);
        return 1;
    }
    const diorama_input input = {.size = sizeof input, .file = words[1]};
    const diorama_view view = {.size = sizeof view, .width = cell, .sequence = words[2]};
    diorama_player* player = NULL;
    diorama_renderer* renderer = NULL;
    diorama_error* error = diorama_player_open(&input, &view, NULL, &player);
    if (!error) {
        error = diorama_renderer_create(&renderer);
    }
    if (!error) {
        error = draw_frames(renderer, player);
    }

    int status = 1;
    if (error) {
        fprintf(stderr, "%s\n", error->text);
    } else if (!save_framebuffer(words[3])) {
        perror(words[3]);
    } else {
        status = 0;
    }
    diorama_error_free(error);
    diorama_renderer_free(renderer);
    diorama_player_free(player);
    return status;
}
