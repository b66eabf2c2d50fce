"""The library's errors as exceptions, and its warnings as Python's."""

import unicodedata
import warnings
from collections.abc import Iterable

from .reports import Diagnostic


class Error(Exception):
    """What the library could not do. As text it is the line that the command would print."""

    __module__ = "diorama"

    code: str
    """Stable and fit for comparing, such as "no-such-sequence"."""
    message: str
    """The cause."""
    advice: str
    """What to do about it. It may be empty."""
    file: str
    """Empty when no file is concerned."""
    line: int | None
    """From 1, in a text file."""
    offset: int | None
    """In bytes, in a binary file."""

    def __init__(
        self,
        text: str,
        *,
        code: str = "",
        message: str = "",
        advice: str = "",
        file: str = "",
        line: int | None = None,
        offset: int | None = None,
    ) -> None:
        super().__init__(_printable(text))
        self.code = code
        self.message = message
        self.advice = advice
        self.file = file
        self.line = line
        self.offset = offset


class InputError(Error):
    """A file is missing or cannot be understood."""

    __module__ = "diorama"


class UsageError(Error, ValueError):
    """The call makes no sense, as with an unknown sequence or a file in the way of an output."""

    __module__ = "diorama"


class MachineError(Error):
    """The disk, the memory or the OpenGL driver failed, or a program is not installed."""

    __module__ = "diorama"


class InputWarning(UserWarning):
    """Something that the result lacks, such as a texture that was not found."""

    __module__ = "diorama"

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic

    def __str__(self) -> str:
        it = self.diagnostic
        offset = "" if it["offset"] is None else f"offset {it['offset']}"
        place = offset if it["line"] is None else f"line {it['line']}"
        cause = "; ".join(filter(None, [it["message"], it["advice"]]))
        return _printable(": ".join(filter(None, [it["file"], place, cause])) + f" [{it['code']}]")


def warn(diagnostics: Iterable[Diagnostic], depth: int = 1) -> None:
    """Warns of all but notes, at the line that lies `depth` calls above the caller."""
    for diagnostic in diagnostics:
        if diagnostic["severity"] != "note":
            warnings.warn(InputWarning(diagnostic), stacklevel=depth + 2)


def _printable(text: str) -> str:
    """Names come from strangers' files, and must not steer a terminal."""
    return "".join("?" if unicodedata.category(c) in ("Cc", "Cf", "Cs") else c for c in text)
