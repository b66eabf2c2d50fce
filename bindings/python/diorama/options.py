"""The keywords that calls take, for type checkers and for functions that pass them on.

Each is the option of the `diorama` command with that name. None is the same as leaving one out.
"""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Literal, TypeAlias, TypedDict, Union

if TYPE_CHECKING:
    from ._files import Files

Path: TypeAlias = str | bytes | PathLike[str] | PathLike[bytes]
NameOrIndex: TypeAlias = str | int
Size: TypeAlias = int | tuple[int, int]
"""In pixels: the width and the height, or one number for both."""
Color: TypeAlias = str | Sequence[float]
"""The word transparent, or RRGGBB, or red, green, blue and perhaps alpha from 0 to 1."""


class FilesOptions(TypedDict, total=False):
    """How files are read."""

    encoding: str | None
    """The code page of names and text that are not Unicode, such as "gbk"."""
    art: Literal["hd", "sd"] | None
    """Reforged's art or the classic."""
    listfile: Path | None
    """Lines of id;path, for files that name others by number."""
    product: str | None
    """Of an installation that has several, such as "wow_classic"."""
    locale: str | None
    """The game's language, such as "deDE"."""
    tileset: str | None
    """The letter of the tileset whose cliffs, water and skins to take."""
    limit: Mapping[str, int] | None
    """Limits to change, such as {"file_bytes": 10_000_000}."""


class InputOptions(FilesOptions, total=False):
    """Where a file, and what it needs, are sought."""

    member: Path | None
    """The file to take when the input is an archive."""
    data: Union["Files", Path, Iterable[Path], None]
    """Folders, archives or installed games, of which the last wins. A `Files` has its own
    `FilesOptions`, and spares mounting a game anew for each call."""
    strict: bool | None
    """Fails when a dependency is missing, unreadable, or found at another path."""


class ConvertOptions(InputOptions, total=False):
    version: int | None
    """Of MDX or MDL, from 800 to 1800; of BLP, 1 or 2."""
    dialect: Literal["classic", "game"] | None
    """MDL as editors write it, or as Reforged does."""
    team: int | None
    """For glTF, as are the next six."""
    doodad_set: NameOrIndex | None
    actor: NameOrIndex | None
    skin: Path | Iterable[Path] | None
    geosets: Iterable[int] | None
    fps: float | None
    """At which clips are sampled."""
    editable: bool | None
    """One skeleton and no splines, for Blender."""
    scale: float | None
    """For a model from or to MDX, as are `turn` and `move`."""
    turn: float | None
    """In degrees, about the upright axis."""
    move: tuple[float, float, float] | None
    rename_sequence: Mapping[str, str] | None
    """New names by the old."""
    drop_sequence: NameOrIndex | Iterable[NameOrIndex] | None
    texture_path: Mapping[str, str] | None
    """New paths by the old."""
    key_error: float | None
    """Into MDX: keys are dropped within this many units, degrees and percent."""
    quality: int | None
    """Of textures, from 1 to 100."""
    size: int | None
    """The most that the longer side of a texture may be."""


class ViewOptions(InputOptions, total=False):
    """What to show of a file. Whatever is left out is chosen to show it well."""

    sequence: NameOrIndex | None
    """The word none is the rest pose."""
    time: float | None
    """Milliseconds from the start of play."""
    duration: float | None
    """Milliseconds that a clip lasts."""
    fps: float | None
    seed: int | None
    """Of every random choice."""
    team: int | None
    """Whose colour to wear, from 0 (red) to 27."""
    doodad_set: NameOrIndex | None
    """Of a World of Warcraft building."""
    actor: NameOrIndex | None
    """Of an Ecstatica file."""
    skin: Path | Iterable[Path] | None
    """Textures for an M2's replaceable slots, or one for a Warcraft model's main texture."""
    geosets: Iterable[int] | None
    """Of an M2: 402 shows variant 2 of group 4, in place of the usual one."""
    effects: Literal["all", "none"] | None
    """With none, only the meshes are drawn."""
    particle_rate: float | None
    """A factor on steady emission."""
    stand_ins: bool | None
    """Shows generated effects for PopcornFX emitters, and for events that no table has."""
    decal_sounds: bool | None
    copies: int | None
    """A grid of instances, each at its own phase."""
    threads: int | None
    """By default one for each core. No result depends on it."""

    ground: Path | None
    """What takes decals: "none", "flat" or a height map."""
    ground_size: float | None
    ground_relief: float | None
    water: float | None
    """The height to which the ground is flooded."""

    size: Size | None
    samples: Literal[1, 4] | None
    background: Color | None
    eye: Sequence[float] | None
    """Where the camera is, in the file's own space."""
    target: Sequence[float] | None
    fov: float | None
    """Vertical, in degrees."""
    camera: NameOrIndex | None
    """One of the file's own."""
    turntable: bool | None
    """Circles the model once during a clip."""
    culling: Literal["portals", "frustum", "none"] | None
    lighting: Literal["default", "none"] | None
    lightmaps: bool | None
    plan: bool | None
    """Draws the floor plan of a building or a map."""
    cut: float | None
    """The height at which a map's plan is cut."""

    difficulty: int | None
    """Of an id Tech 4 map, from 0 to 2."""
    scripts: bool | None
    """Whether such a map's scripts run."""
    save: Path | None
    """Saves a map's entities and scripts at the end of play."""
    restore: Path | None
    """Goes on from such a save."""
