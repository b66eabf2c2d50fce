import json
import subprocess
import types
import typing
import zipfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[3]


def run_command(*words):
    return subprocess.run(["diorama", *map(str, words)], capture_output=True, text=True)


def report_of(*words):
    return json.loads(run_command(*words, "--json").stdout)


def contents_of(folder):
    files = [file for file in folder.rglob("*") if file.is_file()]
    return {str(file.relative_to(folder)): file.read_bytes() for file in files}


def write_zip(path, contents):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return path


def misfits(value, kind, place="report"):
    """The places where a report is not of its declared type."""
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if typing.is_typeddict(kind) and isinstance(value, dict):
        fields = typing.get_type_hints(kind)
        for name in (kind.__required_keys__ - value.keys()) | (value.keys() - fields.keys()):
            yield f"{place}.{name} is {'undeclared' if name in value else 'absent'}"
        for name in value.keys() & fields.keys():
            yield from misfits(value[name], fields[name], f"{place}.{name}")
    elif origin is not None and origin is type(value):
        for element in value.values() if origin is dict else value:
            yield from misfits(element, parts[-1], f"{place}[]")
    elif origin in (types.UnionType, typing.Union):
        yield from min((list(misfits(value, part, place)) for part in parts), key=len)
    elif origin is typing.Literal and value in parts:
        return
    elif type(value) is not kind and (type(value), kind) != (int, float):
        yield f"{place} is {value!r}"
