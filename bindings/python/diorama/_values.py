"""Python's values as C's.

ctypes would wrap an integer that is too large, end a text at a NUL, and take a number for an
address. These functions refuse all that, and name the argument.
"""

import numbers
import operator
import os
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

INT32_MAX = 2**31 - 1
UINT32_MAX = 2**32 - 1
UINT64_MAX = 2**64 - 1
_FLOAT32_MAX = 3.4e38

_T = TypeVar("_T")


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def optional(convert: Callable[[str, object], _T], name: str, value: object) -> _T | None:
    return None if value is None else convert(name, value)


def _without_nul(name: str, encoded: bytes) -> bytes:
    if b"\0" in encoded:
        raise ValueError(f"{name} must not hold a NUL character")
    return encoded


def text(name: str, value: object) -> bytes:
    if not isinstance(value, str):
        raise wrong_type(name, "a str", value)
    return _without_nul(name, value.encode(errors="surrogateescape"))


def is_path(value: object) -> bool:
    return isinstance(value, str | bytes | os.PathLike)


def path(name: str, value: Any) -> bytes:
    if not is_path(value):
        raise wrong_type(name, "a path", value)
    if isinstance(value, bytes) and b"\0" in value:
        raise ValueError(
            f"{name} is a path, with no NUL; give a file's content to Files.mount_memory"
        )
    encoded = _without_nul(name, os.fsencode(value))
    if not encoded:
        raise ValueError(f"{name} must not be empty")
    return encoded


def content(name: str, value: Any) -> bytes:
    """A buffer that can change is copied, since the library reads it without the GIL."""
    try:
        return value if isinstance(value, bytes) else memoryview(value).tobytes()
    except TypeError:
        raise wrong_type(name, "bytes or another buffer", value) from None


def flag(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise wrong_type(name, "True or False", value)
    return value


def integer(name: str, value: Any, least: int = 0, most: int = INT32_MAX) -> int:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise wrong_type(name, "an int", value)
    if not least <= operator.index(value) <= most:
        raise ValueError(f"{name} must be from {least} to {most}")
    return operator.index(value)


def number(name: str, value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise wrong_type(name, "a number", value)
    if not abs(value) <= _FLOAT32_MAX:
        raise ValueError(f"{name} must be finite, and no larger than {_FLOAT32_MAX}")
    return float(value)


def choice(name: str, value: object, *choices: str) -> str:
    if not isinstance(value, str):
        raise wrong_type(name, "a str", value)
    if value not in choices:
        raise ValueError(f"{name} must be {' or '.join(map(repr, choices))}, not {value!r}")
    return value


def name_or_index(name: str, value: object) -> bytes:
    if not isinstance(value, str | numbers.Integral):
        raise wrong_type(name, "a name or an index", value)
    return text(name, value) if isinstance(value, str) else b"%d" % integer(name, value)


def _parts(name: str, value: object, wanted: str, *counts: int) -> list[object]:
    if isinstance(value, str | bytes | set | Mapping) or not isinstance(value, Iterable):
        raise wrong_type(name, wanted, value)
    # No more are taken than can be right, so that an endless iterator ends too.
    parts = [part for _, part in zip(range(max(counts) + 1), value)]
    if len(parts) not in counts:
        raise ValueError(f"{name} must be {wanted}")
    return parts


def point(name: str, value: object) -> tuple[float, ...]:
    return tuple(number(name, part) for part in _parts(name, value, "(x, y, z)", 3))


def size(name: str, value: object) -> tuple[int, int]:
    is_square = isinstance(value, numbers.Integral)
    width, height = [value] * 2 if is_square else _parts(name, value, "(width, height)", 2)
    return integer(name, width, 1), integer(name, height, 1)


def color(name: str, value: object) -> tuple[float, ...]:
    """Red, green, blue and alpha."""
    wanted = '"transparent", "RRGGBB", or three or four numbers from 0 to 1'
    if isinstance(value, str):
        if value.lower() == "transparent":
            return (0, 0, 0, 0)
        if not re.fullmatch("#?[0-9a-fA-F]{6}", value):
            raise ValueError(f"{name} must be {wanted}")
        channels = [byte / 255 for byte in bytes.fromhex(value[-6:])]
    else:
        channels = [number(name, part) for part in _parts(name, value, wanted, 3, 4)]
    if not all(0 <= channel <= 1 for channel in channels):
        raise ValueError(f"{name} must be {wanted}")
    return (*channels, 1)[:4]
