"""The ctypes declarations against diorama.h, as a C compiler reads it."""

import ctypes
import re
import subprocess

import pytest
from support import PROJECT

from diorama import _c

HEADER = PROJECT / "include/diorama.h"
HANDLES = ("diorama_files", "diorama_player", "diorama_renderer")


@pytest.fixture(scope="module")
def header():
    text = subprocess.check_output(["cc", "-E", "-P", HEADER], text=True)
    return text[text.index("const char* diorama_version") :]


def struct_of(name):
    return getattr(_c, name.removeprefix("diorama_").title().replace("_", ""))


def ctypes_of(spelling):
    """The types that may stand for a C type."""
    name = re.sub(r" ?const ?", "", spelling).strip()
    if name == "char*":
        return [ctypes.c_char_p]
    if name in ("void*", "uint8_t*"):
        return [ctypes.c_void_p, ctypes.c_char_p]
    if name[:-1] in HANDLES:
        return [ctypes.c_void_p]
    if name.endswith("*"):
        return [ctypes.POINTER(inner) for inner in ctypes_of(name[:-1])]
    if name.startswith("diorama_"):
        return [struct_of(name)]
    if name == "void":
        return [None]
    return [getattr(ctypes, "c_" + (name if name == "size_t" else name.removesuffix("_t")))]


def test_structs_have_the_headers_fields_at_the_compilers_offsets(header, tmp_path):
    structs = re.findall(r"typedef struct (\w+) \{(.*?)\}", header, re.S)
    assert len(structs) >= 14
    claims = [f"DIORAMA_{name} == {getattr(_c, name)}" for name in dir(_c) if "BLAME_" in name]
    for name, body in structs:
        struct = struct_of(name)
        fields = re.findall(r"([\w *]+) (\w+)(?:\[(\d+)\])?;", body)
        assert [field[1] for field in fields] == [field[0] for field in struct._fields_], name
        assert issubclass(struct, _c.Sized) == (fields[0][1] == "size"), name
        claims.append(f"sizeof({name}) == {ctypes.sizeof(struct)}")
        for (spelling, field, count), (_, declared) in zip(fields, struct._fields_):
            allowed = [one * int(count) if count else one for one in ctypes_of(spelling)]
            assert declared in allowed, (name, field)
            claims.append(f"offsetof({name}, {field}) == {getattr(struct, field).offset}")
    source = tmp_path / "layout.c"
    source.write_text("".join(f'_Static_assert({claim}, "{claim}");\n' for claim in claims))
    subprocess.run(["cc", "-std=c11", "-fsyntax-only", "-include", HEADER, source], check=True)


def test_every_function_has_the_headers_parameters(header):
    functions = re.findall(r"^([\w *]+) diorama_(\w+)\((.*?)\);", header, re.M | re.S)
    assert {name for _, name, _ in functions} == _c.PROTOTYPES.keys()
    for result, name, parameters in functions:
        named = [] if parameters == "void" else parameters.split(",")
        spellings = [result] + [parameter.rsplit(" ", 1)[0] for parameter in named]
        for spelling, declared in zip(spellings, _c.PROTOTYPES[name], strict=True):
            assert declared in ctypes_of(spelling), (name, spelling)
