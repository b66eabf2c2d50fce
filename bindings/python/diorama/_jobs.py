"""Whole jobs, each in one call."""

from ctypes import POINTER, byref, c_uint8
from typing import Unpack

from . import _c, _keywords, _values
from ._calls import call_for_report
from ._errors import warn
from ._files import input_of
from ._image import Image, make_image
from .options import ConvertOptions, InputOptions, Path, ViewOptions
from .reports import CheckReport, ConvertReport, InfoReport, ListReport, MissingReport, RenderReport


def render(file: Path, output: Path, **options: Unpack[ViewOptions]) -> RenderReport:
    """Writes a picture, a clip or sound, by the extension of `output`, and says what it chose.

    It needs no window. On an error no file is left.
    """
    keywords = _keywords.given("render", options, ViewOptions)
    arguments = _values.path("output", output), _keywords.view(keywords)
    with input_of(file, keywords) as source:
        report: RenderReport = call_for_report(_c.library.diorama_render, source, *arguments)
    warn(report["diagnostics"])
    return report


def render_image(file: Path, **options: Unpack[ViewOptions]) -> Image:
    """The picture that `render` would write to a PNG, in memory."""
    keywords = _keywords.given("render_image", options, ViewOptions)
    view = _keywords.view(keywords)
    made = POINTER(_c.Image)()
    try:
        with input_of(file, keywords) as source:
            report = call_for_report(_c.library.diorama_render_image, source, view, byref(made))
        width, height = made.contents.width, made.contents.height
        pixels = (c_uint8 * (width * height * 4)).from_address(made.contents.pixels)
        image = make_image(width, height, pixels, report["diagnostics"])
    finally:
        _c.library.diorama_image_free(made)
    warn(image.diagnostics)
    return image


def info(file: Path, **options: Unpack[InputOptions]) -> InfoReport:
    """What is in a model, building, map, texture, table or archive, and what it needs."""
    with input_of(file, _keywords.given("info", options, InputOptions)) as source:
        report: InfoReport = call_for_report(_c.library.diorama_describe, source)
    warn(report["diagnostics"])
    return report


def check(
    file: Path, *, fix_to: Path | None = None, **options: Unpack[InputOptions]
) -> CheckReport:
    """The faults in a file, a folder or an archive. A damaged file is a finding, and no error.

    With `fix_to` it makes the safe repairs into that file, or into that folder when more than one
    model is checked. The input is never changed.
    """
    chosen = _c.CheckOptions(fix_to=_values.optional(_values.path, "fix_to", fix_to))
    with input_of(file, _keywords.given("check", options, InputOptions)) as source:
        report: CheckReport = call_for_report(_c.library.diorama_check, source, chosen)
    return report


def convert(file: Path, output: Path, **options: Unpack[ConvertOptions]) -> ConvertReport:
    """Writes the format that the extension of `output` names. On an error no file is left."""
    keywords = _keywords.given("convert", options, ConvertOptions)
    arguments = _values.path("output", output), _keywords.convert_options(keywords)
    with input_of(file, keywords) as source:
        report: ConvertReport = call_for_report(_c.library.diorama_convert, source, *arguments)
    warn(report["diagnostics"])
    return report


def list_assets(file: Path, **options: Unpack[InputOptions]) -> ListReport:
    """What can be shown in a folder or an archive, with the archives in it."""
    with input_of(file, _keywords.given("list_assets", options, InputOptions)) as source:
        report: ListReport = call_for_report(_c.library.diorama_list, source)
    warn(report["diagnostics"])
    return report


def find_missing(file: Path, **options: Unpack[InputOptions]) -> MissingReport:
    """What a file needs and lacks. One that you fetch may need others: mount it and ask again."""
    with input_of(file, _keywords.given("find_missing", options, InputOptions)) as source:
        report: MissingReport = call_for_report(_c.library.diorama_find_missing, source)
    return report
