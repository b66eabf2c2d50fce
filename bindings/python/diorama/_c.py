"""diorama.h in ctypes, which lets go of the GIL for each call. A test holds it to the header."""

import ctypes
from ctypes import (
    POINTER,
    Structure,
    c_char_p,
    c_double,
    c_float,
    c_int32,
    c_int64,
    c_size_t,
    c_uint16,
    c_uint32,
    c_uint64,
    c_void_p,
)
from pathlib import Path
from typing import Any

BLAME_INPUT, BLAME_CALLER, BLAME_MACHINE = range(3)


class Sized(Structure):
    """A struct that begins with its own size."""

    def __init__(self, **fields: object) -> None:
        super().__init__(size=ctypes.sizeof(self), **fields)


class Error(Structure):
    _fields_ = [
        ("text", c_char_p),
        ("code", c_char_p),
        ("message", c_char_p),
        ("advice", c_char_p),
        ("file", c_char_p),
        ("blame", c_int32),
        ("line", c_int32),
        ("offset", c_int64),
    ]


class Setting(Structure):
    _fields_ = [("name", c_char_p), ("value", c_char_p)]


class FilesOptions(Sized):
    _fields_ = [
        ("size", c_size_t),
        ("encoding", c_char_p),
        ("hd", c_int32),
        ("settings", POINTER(Setting)),
        ("setting_count", c_size_t),
    ]


class MemoryFile(Structure):
    _fields_ = [("path", c_char_p), ("bytes", c_char_p), ("byte_count", c_size_t)]


class Input(Sized):
    _fields_ = [
        ("size", c_size_t),
        ("file", c_char_p),
        ("member", c_char_p),
        ("files", c_void_p),
        ("strict", c_int32),
    ]


class CheckOptions(Sized):
    _fields_ = [("size", c_size_t), ("fix_to", c_char_p)]


class ConvertOptions(Sized):
    _fields_ = [
        ("size", c_size_t),
        ("version", c_uint32),
        ("game_dialect", c_int32),
        ("team", c_int32),
        ("doodad_set", c_char_p),
        ("actor", c_char_p),
        ("fps", c_double),
        ("skins", POINTER(c_char_p)),
        ("skin_count", c_size_t),
        ("geosets", POINTER(c_uint16)),
        ("geoset_count", c_size_t),
        ("editable", c_int32),
        ("scale", c_float),
        ("turn", c_float * 3),
        ("move", c_float * 3),
        ("quality", c_int32),
        ("texture_size", c_int32),
        ("key_error", c_float),
        ("edits", POINTER(Setting)),
        ("edit_count", c_size_t),
    ]


class View(Sized):
    _fields_ = [
        ("size", c_size_t),
        ("width", c_int32),
        ("height", c_int32),
        ("sequence", c_char_p),
        ("time_ms", POINTER(c_double)),
        ("team", c_int32),
        ("camera", c_char_p),
        ("background", POINTER(c_float)),
        ("settings", POINTER(Setting)),
        ("setting_count", c_size_t),
    ]


class Image(Structure):
    _fields_ = [("width", c_int32), ("height", c_int32), ("pixels", c_void_p)]


class PlayerOptions(Sized):
    _fields_ = [("size", c_size_t), ("still", c_int32)]


class Camera(Structure):
    _fields_ = [("eye", c_float * 3), ("target", c_float * 3), ("fov_degrees", c_float)]


class PlayerState(Sized):
    _fields_ = [
        ("size", c_size_t),
        ("sequence", c_int32),
        ("time_ms", c_double),
        ("position_ms", c_double),
        ("length_ms", c_double),
        ("has_ended", c_int32),
        ("own_camera", c_int32),
        ("camera", Camera),
    ]


class Sound(Structure):
    _fields_ = [
        ("name", c_char_p),
        ("bytes", c_void_p),
        ("byte_count", c_size_t),
        ("delay_ms", c_float),
        ("left_gain", c_float),
        ("right_gain", c_float),
        ("pitch", c_float),
        ("loops", c_int32),
        ("channel", c_uint64),
    ]


class Target(Sized):
    _fields_ = [
        ("size", c_size_t),
        ("framebuffer", c_uint32),
        ("x", c_int32),
        ("y", c_int32),
        ("top_row_first", c_int32),
        ("keep_contents", c_int32),
        ("owns_context", c_int32),
    ]


_ERROR = POINTER(Error)
_HANDLE = c_void_p
_INPUT = POINTER(Input)
_REPORT = POINTER(c_char_p)

# By name, the result and then the parameters.
PROTOTYPES: dict[str, tuple[Any, ...]] = {
    "version": (c_char_p,),
    "text_free": (None, c_char_p),
    "error_free": (None, _ERROR),
    "files_create": (_ERROR, POINTER(FilesOptions), POINTER(_HANDLE)),
    "files_free": (None, _HANDLE),
    "mount": (_ERROR, _HANDLE, c_char_p),
    "mount_memory": (_ERROR, _HANDLE, c_char_p, POINTER(MemoryFile), c_size_t),
    "mount_archive": (_ERROR, _HANDLE, c_char_p, c_void_p, c_size_t),
    "describe": (_ERROR, _INPUT, _REPORT),
    "list": (_ERROR, _INPUT, _REPORT),
    "find_missing": (_ERROR, _INPUT, _REPORT),
    "check": (_ERROR, _INPUT, POINTER(CheckOptions), _REPORT),
    "convert": (_ERROR, _INPUT, c_char_p, POINTER(ConvertOptions), _REPORT),
    "render": (_ERROR, _INPUT, c_char_p, POINTER(View), _REPORT),
    "render_image": (_ERROR, _INPUT, POINTER(View), POINTER(POINTER(Image)), _REPORT),
    "image_free": (None, POINTER(Image)),
    "player_open": (_ERROR, _INPUT, POINTER(View), POINTER(PlayerOptions), POINTER(_HANDLE)),
    "player_free": (None, _HANDLE),
    "player_describe": (_ERROR, _HANDLE, _REPORT),
    "player_get_state": (_ERROR, _HANDLE, POINTER(PlayerState)),
    "player_play": (_ERROR, _HANDLE, c_char_p, POINTER(PlayerOptions)),
    "player_advance": (_ERROR, _HANDLE, c_double),
    "player_get_sounds": (_ERROR, _HANDLE, POINTER(POINTER(Sound)), POINTER(c_size_t)),
    "player_seek": (_ERROR, _HANDLE, c_double),
    "player_set_speed": (_ERROR, _HANDLE, c_double),
    "player_set_repeat": (_ERROR, _HANDLE, c_int32),
    "player_set_team": (_ERROR, _HANDLE, c_int32),
    "player_set_background": (_ERROR, _HANDLE, POINTER(c_float)),
    "player_resize": (_ERROR, _HANDLE, c_int32, c_int32),
    "player_orbit": (_ERROR, _HANDLE, c_float, c_float),
    "player_pan": (_ERROR, _HANDLE, c_float, c_float),
    "player_zoom": (_ERROR, _HANDLE, c_float),
    "player_set_camera": (_ERROR, _HANDLE, POINTER(Camera)),
    "player_look_through": (_ERROR, _HANDLE, c_char_p),
    "player_build_frame": (_ERROR, _HANDLE),
    "renderer_create": (_ERROR, POINTER(_HANDLE)),
    "renderer_free": (None, _HANDLE),
    "draw": (_ERROR, _HANDLE, _HANDLE, POINTER(Target)),
}


def _load() -> ctypes.CDLL:
    """A wheel has the library inside. The source alone takes the one that the system finds."""
    name = "libdiorama.so.0"
    carried = Path(__file__).with_name("libs") / name
    try:
        loaded = ctypes.CDLL(str(carried) if carried.parent.exists() else name)
    except OSError as failure:
        raise ImportError(f"Diorama's library cannot be loaded: {failure}") from None
    for stem, (result, *parameters) in PROTOTYPES.items():
        function = getattr(loaded, f"diorama_{stem}")
        function.restype = result
        function.argtypes = parameters
    return loaded


library = _load()
