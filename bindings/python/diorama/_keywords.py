"""Keyword options as the library's structs."""

import difflib
from collections.abc import Callable, Iterable, Iterator, Mapping
from ctypes import Array, c_char_p, c_double, c_float, c_uint16, pointer
from typing import Any

from . import _c, _values

Keywords = dict[str, Any]
_Spelling = Callable[[str, object], bytes]


def given(caller: str, keywords: Mapping[str, object], known: type) -> Keywords:
    """Those that are not None. `known` is the TypedDict of all that the caller takes."""
    for name in keywords:
        if name not in known.__annotations__:
            like = difflib.get_close_matches(name, known.__annotations__, n=1)
            hint = f". Did you mean {like[0]!r}?" if like else ""
            raise TypeError(f"{caller}() got an unexpected keyword argument {name!r}{hint}")
    return {name: value for name, value in keywords.items() if value is not None}


def _whole(name: str, value: object) -> bytes:
    return b"%d" % _values.integer(name, value, most=_values.UINT64_MAX)


def _number(name: str, value: object) -> bytes:
    return b"%r" % _values.number(name, value)


def _point(name: str, value: object) -> bytes:
    return b"%r,%r,%r" % _values.point(name, value)


def _on_or_off(name: str, value: object) -> bytes:
    return b"on" if _values.flag(name, value) else b"off"


# The keywords that have no field in a struct go as settings, spelled as for the command.
_FILES_SETTINGS: dict[str, _Spelling] = {
    "listfile": _values.path,
    **dict.fromkeys(["product", "locale", "tileset"], _values.text),
}
_VIEW_SETTINGS: dict[str, _Spelling] = {
    **dict.fromkeys(["seed", "copies", "threads", "samples", "difficulty"], _whole),
    **dict.fromkeys(["duration", "fps", "particle_rate", "fov", "cut"], _number),
    **dict.fromkeys(["ground_size", "ground_relief", "water"], _number),
    **dict.fromkeys(["eye", "target"], _point),
    **dict.fromkeys(["doodad_set", "actor"], _values.name_or_index),
    **dict.fromkeys(["effects", "culling", "lighting"], _values.text),
    **dict.fromkeys(["decal_sounds", "lightmaps", "scripts"], _on_or_off),
    **dict.fromkeys(["ground", "save", "restore"], _values.path),
}
_VIEW_FLAGS = ("stand_ins", "turntable", "plan")


def _setting(name: str, value: bytes | None = None) -> _c.Setting:
    return _c.Setting(name.replace("_", "-").encode(), value)


def _settings(keywords: Keywords, spellings: dict[str, _Spelling]) -> Iterator[_c.Setting]:
    for name, value in keywords.items():
        if name in spellings:
            yield _setting(name, spellings[name](name, value))


def _array(settings: list[_c.Setting]) -> Array[_c.Setting]:
    return (_c.Setting * len(settings))(*settings)


def files_options(keywords: Keywords) -> _c.FilesOptions:
    settings = list(_settings(keywords, _FILES_SETTINGS))
    limits = keywords.get("limit", {})
    if not isinstance(limits, Mapping):
        raise _values.wrong_type("limit", "a dict of names and numbers", limits)
    for name, amount in limits.items():
        spelled = _values.text("a limit's name", name) + b"=" + _whole(f"limit {name!r}", amount)
        settings.append(_setting("limit", spelled))
    return _c.FilesOptions(
        encoding=_values.optional(_values.text, "encoding", keywords.get("encoding")),
        hd=_values.choice("art", keywords.get("art", "sd"), "hd", "sd") == "hd",
        settings=_array(settings),
        setting_count=len(settings),
    )


def rgba(name: str, value: object) -> Array[c_float]:
    return (c_float * 4)(*_values.color(name, value))


def _skins(keywords: Keywords) -> list[bytes]:
    skins = keywords.get("skin", [])
    several = isinstance(skins, Iterable) and not _values.is_path(skins)
    return [_values.path("skin", one) for one in (skins if several else [skins])]


def _geosets(keywords: Keywords) -> list[int]:
    geosets = keywords.get("geosets", [])
    if not isinstance(geosets, Iterable):
        raise _values.wrong_type("geosets", "a list of numbers", geosets)
    return [_values.integer("geosets", one, most=0xFFFF) for one in geosets]


def view(keywords: Keywords) -> _c.View:
    settings = list(_settings(keywords, _VIEW_SETTINGS))
    settings += [
        _setting(name) for name in _VIEW_FLAGS if _values.flag(name, keywords.get(name, False))
    ]
    settings += [_setting("skin", one) for one in _skins(keywords)]
    if geosets := _geosets(keywords):
        settings.append(_setting("geosets", b",".join(b"%d" % one for one in geosets)))
    made = _c.View(
        sequence=_values.optional(_values.name_or_index, "sequence", keywords.get("sequence")),
        team=_values.integer("team", keywords.get("team", 0)),
        camera=_values.optional(_values.name_or_index, "camera", keywords.get("camera")),
        background=_values.optional(rgba, "background", keywords.get("background")),
        settings=_array(settings),
        setting_count=len(settings),
    )
    if "size" in keywords:
        made.width, made.height = _values.size("size", keywords["size"])
    if "time" in keywords:
        made.time_ms = pointer(c_double(_values.number("time", keywords["time"])))
    return made


def _edits(keywords: Keywords) -> Iterator[_c.Setting]:
    for name in ("rename_sequence", "texture_path"):
        changes = keywords.get(name, {})
        if not isinstance(changes, Mapping):
            raise _values.wrong_type(name, "a dict of the old and the new", changes)
        for old, new in changes.items():
            yield _setting(name, _values.text(name, old) + b"=" + _values.text(name, new))
    dropped = keywords.get("drop_sequence", [])
    several = isinstance(dropped, Iterable) and not isinstance(dropped, str)
    for one in dropped if several else [dropped]:
        yield _setting("drop_sequence", _values.name_or_index("drop_sequence", one))


def convert_options(keywords: Keywords) -> _c.ConvertOptions:
    dialect = _values.choice("dialect", keywords.get("dialect", "classic"), "classic", "game")
    skins, geosets = _skins(keywords), _geosets(keywords)
    edits = list(_edits(keywords))
    made = _c.ConvertOptions(
        edits=_array(edits),
        edit_count=len(edits),
        skins=(c_char_p * len(skins))(*skins),
        skin_count=len(skins),
        geosets=(c_uint16 * len(geosets))(*geosets),
        geoset_count=len(geosets),
        game_dialect=dialect == "game",
        team=_values.integer("team", keywords.get("team", 0)),
        doodad_set=_values.optional(
            _values.name_or_index, "doodad_set", keywords.get("doodad_set")
        ),
        actor=_values.optional(_values.name_or_index, "actor", keywords.get("actor")),
    )
    # To the library, zero is the default.
    if "version" in keywords:
        made.version = _values.integer("version", keywords["version"], 1, _values.UINT32_MAX)
    if "fps" in keywords:
        made.fps = _values.number("fps", keywords["fps"])
        if made.fps <= 0:
            raise ValueError("fps must be above 0")
    made.editable = _values.flag("editable", keywords.get("editable", False))
    made.scale = _values.number("scale", keywords.get("scale", 1))
    if made.scale <= 0:
        raise ValueError("scale must be above 0")
    made.turn[2] = _values.number("turn", keywords.get("turn", 0))
    made.move[:] = _values.point("move", keywords.get("move", (0, 0, 0)))
    if "key_error" in keywords:
        made.key_error = _values.number("key_error", keywords["key_error"]) or -1
    if "quality" in keywords:
        made.quality = _values.integer("quality", keywords["quality"], 1, 100)
    if "size" in keywords:
        made.texture_size = _values.integer("size", keywords["size"], 1, 16384)
    return made
