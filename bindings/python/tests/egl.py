"""A host's own OpenGL ES context, with no window."""

import contextlib
import ctypes
from ctypes import byref, c_int, c_void_p

import numpy

SURFACELESS, NONE, WIDTH, HEIGHT, MAJOR_VERSION = 0x31DD, 0x3038, 0x3057, 0x3056, 0x3098
SURFACE_TYPE, PBUFFER, ALPHA_SIZE, DEPTH_SIZE, STENCIL_SIZE = 0x3033, 1, 0x3021, 0x3025, 0x3026
RENDERABLE_TYPE, ES3, RGBA, UNSIGNED_BYTE = 0x3040, 0x40, 0x1908, 0x1401


def attributes(*values):
    return (c_int * (len(values) + 1))(*values, NONE)


@contextlib.contextmanager
def current_context(width, height):
    """Gives a function that reads the framebuffer, from its first row."""
    egl, gl = ctypes.CDLL("libEGL.so.1"), ctypes.CDLL("libGLESv2.so.2")

    def create(function, *arguments):
        function.restype = c_void_p
        return c_void_p(function(*arguments))

    def read():
        pixels = numpy.zeros((height, width, 4), numpy.uint8)
        gl.glReadPixels(0, 0, width, height, RGBA, UNSIGNED_BYTE, c_void_p(pixels.ctypes.data))
        return pixels

    display = create(egl.eglGetPlatformDisplay, SURFACELESS, None, None)
    assert egl.eglInitialize(display, None, None)
    config = c_void_p()
    needs = (
        SURFACE_TYPE,
        PBUFFER,
        RENDERABLE_TYPE,
        ES3,
        ALPHA_SIZE,
        8,
        DEPTH_SIZE,
        24,
        STENCIL_SIZE,
        8,
    )
    assert egl.eglChooseConfig(display, attributes(*needs), byref(config), 1, byref(c_int()))
    size = attributes(WIDTH, width, HEIGHT, height)
    surface = create(egl.eglCreatePbufferSurface, display, config, size)
    context = create(egl.eglCreateContext, display, config, None, attributes(MAJOR_VERSION, 3))
    assert egl.eglMakeCurrent(display, surface, surface, context)
    try:
        yield read
    finally:
        egl.eglMakeCurrent(display, None, None, None)
        egl.eglDestroyContext(display, context)
        egl.eglDestroySurface(display, surface)
