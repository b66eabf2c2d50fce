"""Drawing into the caller's OpenGL context."""

import warnings
from typing import Self

from . import _c, _values
from ._calls import Handle, call
from ._player import Player


class Renderer:
    """Draws any number of players into the current context, of OpenGL 3.3 or OpenGL ES 3.0.

    The context that is current when it is made must be current in every call, and in `close`.
    """

    __module__ = "diorama"

    def __init__(self) -> None:
        self._handle = Handle("Renderer", _c.library.diorama_renderer_create)
        # The collector may run on any thread and in any context, and would delete that context's
        # objects of the same numbers.
        self._handle.when_forgotten(
            lambda _: warnings.warn("a diorama.Renderer was not closed", ResourceWarning)
        )

    def draw(
        self,
        player: Player,
        *,
        framebuffer: int = 0,
        x: int = 0,
        y: int = 0,
        top_row_first: bool = False,
        keep_contents: bool = False,
        owns_context: bool = False,
    ) -> None:
        """Draws the present moment in premultiplied colours, and puts back OpenGL's state.

        The framebuffer, by default the window's, needs depth and stencil buffers. `x` and `y` are
        the frame's corner in OpenGL's window coordinates. `top_row_first` draws upside down, so
        that rows read back in image order. `keep_contents` clears neither colour nor depth.
        With `owns_context` you change none of OpenGL's state, and none is put back.
        """
        if not isinstance(player, Player):
            raise _values.wrong_type("player", "a Player", player)
        target = _c.Target(
            framebuffer=_values.integer("framebuffer", framebuffer, most=_values.UINT32_MAX),
            x=_values.integer("x", x, -_values.INT32_MAX),
            y=_values.integer("y", y, -_values.INT32_MAX),
            top_row_first=_values.flag("top_row_first", top_row_first),
            keep_contents=_values.flag("keep_contents", keep_contents),
            owns_context=_values.flag("owns_context", owns_context),
        )
        with self._handle.writing() as renderer, player._handle.writing() as drawn:
            call(_c.library.diorama_draw, renderer, drawn, target)

    @property
    def closed(self) -> bool:
        return self._handle.closed

    def close(self) -> None:
        self._handle.close(_c.library.diorama_renderer_free)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
