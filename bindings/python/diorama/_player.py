"""A file that plays in time."""

import json
from collections.abc import Callable
from ctypes import POINTER, byref, c_size_t, string_at
from dataclasses import dataclass
from typing import Any, Self, Unpack

from . import _c, _keywords, _values
from ._calls import Handle, call, call_for_report
from ._errors import warn
from ._files import input_of
from .options import Color, NameOrIndex, Path, Size, ViewOptions
from .reports import Diagnostic, PlayerReport


@dataclass(frozen=True)
class Camera:
    """Along the stage's axes: Z is up, and a model faces +X."""

    eye: tuple[float, float, float]
    target: tuple[float, float, float]
    fov_degrees: float = 45
    """Vertical."""


@dataclass(frozen=True)
class PlayerState:
    sequence: int | None
    """Its index, or None for the rest pose."""
    time_ms: float
    """From the start of play."""
    position_ms: float
    """The same, but within `length_ms`."""
    length_ms: float
    """One pass of a loop, or else the sequence with all its effects."""
    has_ended: bool
    """A sequence that plays once is over, and does not repeat."""
    own_camera: int | None
    """The index of the file's camera that it looks through."""
    camera: Camera


@dataclass(frozen=True)
class Sound:
    """A sound that begins."""

    name: str
    """The same for the same content, as long as the player lives."""
    content: bytes
    """A WAV, MP3, FLAC or Ogg file. With none, it only stops its channel."""
    delay_ms: float
    """From the start of the step."""
    left_gain: float
    right_gain: float
    pitch: float
    """A factor on its speed."""
    loops: bool
    """Until another sound takes its channel."""
    channel: int
    """One above zero stops what was playing there."""


class Player:
    """A file that is open, with a clock and a camera. A `Renderer` draws it.

    Any thread may call it, and the calls take turns.
    """

    __module__ = "diorama"

    def __init__(self, file: Path, *, still: bool = False, **options: Unpack[ViewOptions]) -> None:
        """Starts as the clip of `render` does, or when `still` at the moment of its picture."""
        keywords = _keywords.given("Player", options, ViewOptions)
        arguments = _keywords.view(keywords), _c.PlayerOptions(still=_values.flag("still", still))
        with input_of(file, keywords) as source:
            self._handle = Handle("Player", _c.library.diorama_player_open, source, *arguments)
        self._handle.when_forgotten(_c.library.diorama_player_free)
        self._warned: set[str] = set()
        self._report()

    def describe(self) -> PlayerReport:
        """What there is to choose from, and all warnings so far."""
        return self._report()

    @property
    def state(self) -> PlayerState:
        now = _c.PlayerState()
        self._call(_c.library.diorama_player_get_state, now)
        eye, target = now.camera.eye, now.camera.target
        return PlayerState(
            sequence=None if now.sequence < 0 else now.sequence,
            time_ms=now.time_ms,
            position_ms=now.position_ms,
            length_ms=now.length_ms,
            has_ended=bool(now.has_ended),
            own_camera=None if now.own_camera < 0 else now.own_camera,
            camera=Camera(
                (eye[0], eye[1], eye[2]), (target[0], target[1], target[2]), now.camera.fov_degrees
            ),
        )

    def play(self, sequence: NameOrIndex | None = None, *, still: bool = False) -> None:
        """Starts another sequence, and frames it unless the camera has been steered."""
        name = _values.optional(_values.name_or_index, "sequence", sequence)
        chosen = _c.PlayerOptions(still=_values.flag("still", still))
        self._call(_c.library.diorama_player_play, name, chosen)
        self._report()

    def advance(self, elapsed_ms: float) -> list[Sound]:
        """Moves the clock on, and gives the sounds that begin meanwhile.

        How time is cut into steps changes no pose.
        """
        step = _values.number("elapsed_ms", elapsed_ms)
        sounds, count = POINTER(_c.Sound)(), c_size_t()
        with self._handle.writing() as player:
            call(_c.library.diorama_player_advance, player, step)
            call(_c.library.diorama_player_get_sounds, player, byref(sounds), byref(count))
            contents: dict[bytes, bytes] = {}
            return [_copy_of(sounds[i], contents) for i in range(count.value)]

    def seek(self, time_ms: float) -> None:
        self._call(_c.library.diorama_player_seek, _values.number("time_ms", time_ms))

    def set_speed(self, speed: float) -> None:
        """A factor on real time, from 0.001 to 100. To pause, do not advance."""
        self._call(_c.library.diorama_player_set_speed, _values.number("speed", speed))

    def set_repeat(self, repeat: bool) -> None:
        """Whether a sequence that plays once begins again, as it does by default."""
        self._call(_c.library.diorama_player_set_repeat, _values.flag("repeat", repeat))

    def set_team(self, team: int) -> None:
        self._call(_c.library.diorama_player_set_team, _values.integer("team", team))

    def set_background(self, background: Color) -> None:
        color = _keywords.rgba("background", background)
        self._call(_c.library.diorama_player_set_background, color)

    def resize(self, size: Size) -> None:
        """It is framed anew, unless the camera has been steered."""
        self._call(_c.library.diorama_player_resize, *_values.size("size", size))

    def orbit(self, right: float, down: float = 0) -> None:
        """Steers the camera around its target, in degrees."""
        turn = _values.number("right", right), _values.number("down", down)
        self._call(_c.library.diorama_player_orbit, *turn)

    def pan(self, right: float, down: float = 0) -> None:
        """Steers the camera sideways, in heights of the picture."""
        shift = _values.number("right", right), _values.number("down", down)
        self._call(_c.library.diorama_player_pan, *shift)

    def zoom(self, clicks: float) -> None:
        """Steers the camera inwards, in clicks of a wheel."""
        self._call(_c.library.diorama_player_zoom, _values.number("clicks", clicks))

    def set_camera(self, camera: Camera) -> None:
        """Steers the camera to a place."""
        if not isinstance(camera, Camera):
            raise _values.wrong_type("camera", "a Camera", camera)
        placed = _c.Camera(
            _values.point("eye", camera.eye),
            _values.point("target", camera.target),
            _values.number("fov_degrees", camera.fov_degrees),
        )
        self._call(_c.library.diorama_player_set_camera, placed)

    def look_through(self, camera: NameOrIndex | None = None) -> None:
        """Ends the steering. It looks through one of the file's cameras, or is framed anew."""
        name = _values.optional(_values.name_or_index, "camera", camera)
        self._call(_c.library.diorama_player_look_through, name)

    def build_frame(self) -> None:
        """Does the part of drawing that needs no OpenGL, so that another thread can do it ahead."""
        self._call(_c.library.diorama_player_build_frame)

    @property
    def closed(self) -> bool:
        return self._handle.closed

    def close(self) -> None:
        """Also warns of what has come up in play."""
        self._close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._close()

    def _call(self, function: Callable[..., Any], *arguments: object) -> None:
        with self._handle.writing() as player:
            call(function, player, *arguments)

    def _report(self) -> PlayerReport:
        with self._handle.writing() as player:
            report: PlayerReport = call_for_report(_c.library.diorama_player_describe, player)
            news = self._take_news(report)
        warn(news, depth=2)
        return report

    def _close(self) -> None:
        news: list[Diagnostic] = []

        def free(player: int) -> None:
            try:
                report = call_for_report(_c.library.diorama_player_describe, player)
                news.extend(self._take_news(report))
            finally:
                _c.library.diorama_player_free(player)

        self._handle.close(free)
        warn(news, depth=2)

    def _take_news(self, report: PlayerReport) -> list[Diagnostic]:
        """The diagnostics that no earlier report had."""
        by_text = {json.dumps(diagnostic): diagnostic for diagnostic in report["diagnostics"]}
        news = [diagnostic for text, diagnostic in by_text.items() if text not in self._warned]
        self._warned.update(by_text)
        return news


def _copy_of(sound: _c.Sound, contents: dict[bytes, bytes]) -> Sound:
    """Sounds of one name share their content, through `contents`."""
    if sound.byte_count and sound.name not in contents:
        contents[sound.name] = string_at(sound.bytes, sound.byte_count)
    return Sound(
        name=sound.name.decode(errors="surrogateescape"),
        content=contents[sound.name] if sound.byte_count else b"",
        delay_ms=sound.delay_ms,
        left_gain=sound.left_gain,
        right_gain=sound.right_gain,
        pitch=sound.pitch,
        loops=bool(sound.loops),
        channel=sound.channel,
    )
