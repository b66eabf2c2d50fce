"""Plays, renders, checks and converts classic game assets without the game.

    diorama.render("Imp.mdx", "imp.png", size=(256, 256), sequence="attack")
    diorama.info("Imp.mdx")["counts"]
    diorama.check("Map.w3x")["findings"]

Keywords are the options of the `diorama` command, and reports have the fields of its --json.
"""

from . import _c, options, reports
from ._errors import Error, InputError, InputWarning, MachineError, UsageError
from ._files import Files
from ._image import Image
from ._jobs import check, convert, find_missing, info, list_assets, render, render_image
from ._player import Camera, Player, PlayerState, Sound
from ._renderer import Renderer

__version__: str = _c.library.diorama_version().decode()

__all__ = [
    "Camera",
    "Error",
    "Files",
    "Image",
    "InputError",
    "InputWarning",
    "MachineError",
    "Player",
    "PlayerState",
    "Renderer",
    "Sound",
    "UsageError",
    "check",
    "convert",
    "find_missing",
    "info",
    "list_assets",
    "options",
    "render",
    "render_image",
    "reports",
]
