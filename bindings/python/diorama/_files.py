"""The layers in which files are sought."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Self, Unpack

from . import _c, _keywords, _values
from ._calls import Handle, call
from .options import FilesOptions, Path

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


class Files:
    """A stack of layers in which files are sought, without regard to case. The last mounted wins.

    Pass it to any call as `data`. Many threads may use it at once; mounting and closing wait for
    the calls that are under way.
    """

    __module__ = "diorama"

    def __init__(self, *layers: Path, **options: Unpack[FilesOptions]) -> None:
        """Mounts each of `layers`."""
        chosen = _keywords.files_options(_keywords.given("Files", options, FilesOptions))
        self._handle = Handle("Files", _c.library.diorama_files_create, chosen)
        self._handle.when_forgotten(_c.library.diorama_files_free)
        for layer in layers:
            self.mount(layer)

    def mount(self, path: Path) -> None:
        """A folder, an archive or an installed game."""
        encoded = _values.path("a layer", path)
        with self._handle.writing() as files:
            call(_c.library.diorama_mount, files, encoded)

    def mount_memory(self, name: str, files: Mapping[str, "ReadableBuffer"]) -> None:
        """Copies of files in memory, by their game paths. Messages call the layer `name`."""
        encoded = _values.text("name", name)
        if not isinstance(files, Mapping):
            raise _values.wrong_type("files", "a dict of paths and bytes", files)
        entries = []
        for path, value in files.items():
            content = _values.content(f"the content of {path!r}", value)
            entries.append(
                _c.MemoryFile(_values.path("a file's path", path), content, len(content))
            )
        array = (_c.MemoryFile * len(entries))(*entries)
        with self._handle.writing() as own:
            call(_c.library.diorama_mount_memory, own, encoded, array, len(array))

    def mount_archive(self, name: str, archive: "ReadableBuffer") -> None:
        """A copy of an MPQ, ZIP, RAR or 7z archive in memory. Messages call the layer `name`."""
        encoded = _values.text("name", name)
        content = _values.content("archive", archive)
        with self._handle.writing() as files:
            call(_c.library.diorama_mount_archive, files, encoded, content, len(content))

    @property
    def closed(self) -> bool:
        return self._handle.closed

    def close(self) -> None:
        """A player that was opened from these files stays usable."""
        self._handle.close(_c.library.diorama_files_free)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


@contextmanager
def input_of(file: Path, keywords: _keywords.Keywords) -> Iterator[_c.Input]:
    """The input of a call, from the `InputOptions` among its keywords."""
    made = _c.Input(
        file=_values.path("file", file),
        member=_values.optional(_values.path, "member", keywords.get("member")),
        strict=_values.flag("strict", keywords.get("strict", False)),
    )
    reading = {name: keywords[name] for name in FilesOptions.__annotations__ if name in keywords}
    data = keywords.get("data", ())
    with ExitStack() as stack:
        if not isinstance(data, Files):
            data = stack.enter_context(Files(*_layers(data), **reading))
        elif reading:
            raise TypeError(f"when data is a Files, {', '.join(reading)} must be given to Files()")
        made.files = stack.enter_context(data._handle.reading())
        yield made


def _layers(data: object) -> list[bytes]:
    if _values.is_path(data):
        return [_values.path("data", data)]
    if isinstance(data, Mapping) or not isinstance(data, Iterable):
        raise _values.wrong_type("data", "a path, a list of paths or a Files", data)
    return [_values.path("each of data", layer) for layer in data]
