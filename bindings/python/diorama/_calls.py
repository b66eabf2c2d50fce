"""Calling the library: raising its errors, reading its reports, and keeping its handles alive."""

import atexit
import json
import os
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import byref, c_char_p, c_void_p
from typing import Any, NoReturn

from . import _c
from ._errors import InputError, MachineError, UsageError

_ERRORS = {
    _c.BLAME_INPUT: InputError,
    _c.BLAME_CALLER: UsageError,
    _c.BLAME_MACHINE: MachineError,
}


class _Traffic:
    """Has Python's exit wait for daemon threads to leave the library.

    The OpenGL driver destroys its globals at exit, and a thread that is still drawing would crash.
    """

    def __init__(self) -> None:
        self._reset()
        os.register_at_fork(after_in_child=self._reset)
        atexit.register(self._stop)

    def _reset(self) -> None:
        self._idle = threading.Condition()
        self._inside: set[int] = set()
        self._exiting: int | None = None

    def _stop(self) -> None:
        with self._idle:
            self._exiting = threading.get_ident()
            self._idle.wait_for(lambda: self._inside <= {self._exiting})

    def run(self, function: Callable[..., Any], *arguments: object) -> Any:
        thread = threading.get_ident()
        try:
            with self._idle:
                if self._exiting not in (None, thread):
                    raise SystemExit  # It ends the thread without a word.
                self._inside.add(thread)
            return function(*arguments)
        finally:
            with self._idle:
                self._inside.discard(thread)
                self._idle.notify()


_traffic = _Traffic()


def call(function: Callable[..., Any], *arguments: object) -> None:
    failure = _traffic.run(function, *arguments)
    if not failure:
        return
    try:
        error = failure.contents
        raise _ERRORS[error.blame](
            error.text.decode(errors="replace"),
            code=error.code.decode(),
            message=error.message.decode(errors="replace"),
            advice=error.advice.decode(errors="replace"),
            file=error.file.decode(errors="surrogateescape"),
            line=error.line or None,
            offset=None if error.offset < 0 else error.offset,
        )
    finally:
        _c.library.diorama_error_free(failure)


def call_for_report(function: Callable[..., Any], *arguments: object) -> Any:
    text = c_char_p()
    try:
        call(function, *arguments, byref(text))
        return json.loads(text.value or b"null")
    finally:
        _c.library.diorama_text_free(text)


class Handle:
    """Owns an object of the library, and lends it to many readers or to one writer.

    The GIL is released during a call, so it is this that keeps another thread from freeing or
    changing the object meanwhile.
    """

    def __init__(self, owner: str, create: Callable[..., Any], *arguments: object) -> None:
        self._owner = owner
        self._pointer = c_void_p()
        self._turn = threading.Lock()
        self._idle = threading.Condition()
        self._readers = 0
        call(create, *arguments, byref(self._pointer))

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"a {self._owner} cannot be pickled or copied; open one in each process")

    def when_forgotten(self, action: Callable[[c_void_p], object]) -> None:
        """Runs `action` if the handle is collected while it is open."""
        pointer = self._pointer
        # At exit a daemon thread may still be inside the library.
        weakref.finalize(self, lambda: pointer and action(pointer)).atexit = False

    @property
    def closed(self) -> bool:
        return not self._pointer

    @contextmanager
    def reading(self) -> Iterator[c_void_p]:
        with self._turn, self._idle:
            self._require_open()
            self._readers += 1
        try:
            yield self._pointer
        finally:
            with self._idle:
                self._readers -= 1
                self._idle.notify()

    @contextmanager
    def writing(self) -> Iterator[c_void_p]:
        with self._turn:
            self._wait_for_readers()
            self._require_open()
            yield self._pointer

    def close(self, free: Callable[[int], object]) -> None:
        """Waits for the calls that are under way. Closing again does nothing."""
        with self._turn:
            self._wait_for_readers()
            address, self._pointer.value = self._pointer.value, None
            if address:
                free(address)

    def _wait_for_readers(self) -> None:
        with self._idle:
            self._idle.wait_for(lambda: self._readers == 0)

    def _require_open(self) -> None:
        if self.closed:
            message = f"the {self._owner} object is closed"
            raise UsageError(f"{message} [closed]", code="closed", message=message)
