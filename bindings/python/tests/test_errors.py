"""Errors, warnings and wrong arguments."""

import itertools
import math
import pickle

import numpy
import pytest
from support import run_command

import diorama


def test_an_error_in_text_has_its_line_and_the_commands_words(tmp_path):
    broken = tmp_path / "broken.mdl"
    broken.write_text('Version {\n\tFormatVersion 800,\n}\nModel "a" {\n\tBlendTime }}}\n')
    with pytest.raises(diorama.InputError) as caught:
        diorama.info(broken)
    error = caught.value
    assert (error.file, error.line, error.offset) == (str(broken), 5, None)
    assert error.message in str(error) and f"[{error.code}]" in str(error)
    assert str(error) in run_command("info", broken).stderr


def test_an_error_in_bytes_has_its_offset(tmp_path):
    broken = tmp_path / "broken.blp"
    broken.write_bytes(b"BLP1\0\0")
    with pytest.raises(diorama.InputError) as caught:
        diorama.info(broken)
    assert caught.value.line is None and 0 <= caught.value.offset <= 6


def test_a_wrong_request_is_a_value_error_that_can_go_to_another_process(walker, tmp_path):
    with pytest.raises(ValueError) as caught:
        diorama.render(walker, tmp_path / "a.png", sequence="fly")
    error = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(error, diorama.UsageError) and str(error) == str(caught.value)
    assert error.code == "no-such-sequence" and "Walk" in error.advice
    assert list(tmp_path.iterdir()) == []


def test_a_missing_program_is_the_machines_error(walker, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(diorama.MachineError, match="ffmpeg"):
        diorama.render(walker, tmp_path / "a.mp4", size=16)


def test_an_input_is_never_replaced(lone_walker):
    before = lone_walker.read_bytes()
    with pytest.raises(diorama.UsageError):
        diorama.convert(lone_walker, lone_walker)
    assert lone_walker.read_bytes() == before


def test_a_limit_holds(walker):
    with pytest.raises(diorama.InputError, match="over-limit"):
        diorama.info(walker, limit={"file_bytes": 100})


@pytest.mark.parametrize("job", [diorama.info, diorama.render_image, diorama.Player])
def test_a_missing_texture_warns_at_the_callers_line_or_fails_when_strict(lone_walker, job):
    with pytest.warns(diorama.InputWarning) as caught:
        job(lone_walker)
    assert "texture-missing" in [one.message.diagnostic["code"] for one in caught]
    assert {one.filename for one in caught} == {__file__}
    assert str(pickle.loads(pickle.dumps(caught[0].message))) == str(caught[0].message)
    with pytest.raises(diorama.InputError):
        job(lone_walker, strict=True)


def test_names_from_a_file_cannot_steer_a_terminal(lone_walker):
    lone_walker.write_text(lone_walker.read_text().replace('Image "', 'Image "\x1b[2J\u202e'))
    with pytest.warns(diorama.InputWarning) as caught:
        diorama.info(lone_walker)
    printed = "".join(str(one.message) for one in caught)
    assert "[2J" in printed and printed.isprintable()


@pytest.mark.parametrize(
    "kind, name, values",
    [
        (TypeError, "size", ["64x64", 64.0, True, (64, None), {1, 2}]),
        (ValueError, "size", [0, -1, (8, 0), (8,), 2**32 + 8, itertools.count(1)]),
        (TypeError, "team", ["1", 1.0, True]),
        (ValueError, "team", [-1, 28, 2**32 + 1]),
        (TypeError, "sequence", [b"Walk", 1.5, False]),
        (ValueError, "sequence", ["Walk\0", -1]),
        (TypeError, "time", ["1", 1j]),
        (ValueError, "time", [-1, math.nan, math.inf, 10**400]),
        (ValueError, "seed", [-1, 2**64]),
        (ValueError, "fov", [0, 171, math.nan]),
        (TypeError, "eye", ["1,2,3", 1, (1, 2, "3")]),
        (ValueError, "eye", [(1, 2), (1, 2, 1e30)]),
        (TypeError, "background", [0xFFFFFF, b"ffffff"]),
        (ValueError, "background", ["red", "fff", "ffffff\n", (255, 0, 0), (1, 1)]),
        (TypeError, "lightmaps", ["off", 0]),
        (TypeError, "strict", ["no"]),
        (ValueError, "culling", ["some"]),
        (ValueError, "art", ["HD"]),
        (TypeError, "data", [1, [1], {"a.mdx": b""}]),
        (ValueError, "data", ["", ["a\0"]]),
        (ValueError, "member", ["a\0b"]),
        (TypeError, "limit", ["nodes=1", {"nodes": "1"}, {1: 1}]),
        (ValueError, "limit", [{"nodes": -1}, {"no_such": 1}]),
        (ValueError, "encoding", ["no-such", "gbk\0"]),
    ],
)
def test_a_wrong_keyword_is_refused_by_name(walker, kind, name, values):
    for value in values:
        with pytest.raises(kind, match=name):
            diorama.render_image(walker, **{name: value})


def test_wrong_paths_and_conversions_are_refused(walker, tmp_path):
    for path, kind in [
        (None, TypeError),
        (3, TypeError),
        ("", ValueError),
        ("a.png\0", ValueError),
    ]:
        with pytest.raises(kind, match="file"):
            diorama.info(path)
        with pytest.raises(kind, match="output"):
            diorama.render(walker, path)
    for name, value in [("version", 0), ("version", 2**32 + 800), ("fps", 0), ("dialect", "new")]:
        with pytest.raises(ValueError, match=name):
            diorama.convert(walker, tmp_path / "a.mdx", **{name: value})
    assert list(tmp_path.iterdir()) == []


def test_an_unknown_keyword_is_refused_with_a_hint(walker):
    with pytest.raises(TypeError, match="'sequense'. Did you mean 'sequence'"):
        diorama.render_image(walker, sequense=None)
    with pytest.raises(TypeError, match="'size'"):
        diorama.info(walker, size=8)


def test_none_is_the_default_and_numpys_numbers_are_numbers(walker):
    plain = diorama.render_image(walker, size=(16, 8), time=100, eye=(200, 0, 50))
    keywords = dict.fromkeys(diorama.options.ViewOptions.__annotations__)
    keywords.update(size=numpy.array([16, 8]), time=numpy.float32(100), eye=numpy.r_[200.0, 0, 50])
    assert diorama.render_image(walker, **keywords).tobytes() == plain.tobytes()
