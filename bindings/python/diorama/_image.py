"""Pixels in memory."""

import functools
from collections.abc import Callable
from ctypes import c_uint8
from typing import TYPE_CHECKING, Any

from .reports import Diagnostic


class Image:
    """8-bit red, green, blue and alpha, not premultiplied, in rows from the top.

    It is a writable buffer of the shape (height, width, 4), so `numpy.asarray(image)`,
    `PIL.Image.fromarray(image)` and `memoryview(image)` share its pixels.
    """

    __module__ = "diorama"

    width: int
    height: int
    diagnostics: list[Diagnostic]
    """What was noted while it was made."""

    if TYPE_CHECKING:

        def __buffer__(self, flags: int, /) -> memoryview:
            raise NotImplementedError

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def pixels(self) -> memoryview:
        """A view in which `pixels[y, x, channel]` is a number."""
        buffer: Any = self
        return memoryview(buffer).cast("B").cast("B", (self.height, self.width, 4))

    @property
    def __array_interface__(self) -> dict[str, object]:
        return {"version": 3, "shape": (self.height, self.width, 4), "typestr": "|u1"}

    def tobytes(self) -> bytes:
        return self.pixels.tobytes()

    def __reduce__(self) -> tuple[Callable[..., "Image"], tuple[object, ...]]:
        return make_image, (self.width, self.height, self.tobytes(), self.diagnostics)

    def __repr__(self) -> str:
        return f"<diorama.Image of {self.width}x{self.height}>"


@functools.lru_cache(maxsize=16)
def _class_for(width: int, height: int) -> Any:
    """Before Python 3.12 a class is a buffer only through a base in C, such as a ctypes array."""
    rows: Any = c_uint8 * 4 * width * height
    return type("Image", (Image, rows), {"width": width, "height": height, "__module__": "diorama"})


def make_image(width: int, height: int, pixels: object, diagnostics: list[Diagnostic]) -> Image:
    """With a copy of `pixels`, which is any buffer."""
    image: Image = _class_for(width, height).from_buffer_copy(pixels)
    image.diagnostics = diagnostics
    return image
