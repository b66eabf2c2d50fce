"""The types of reports: plain dicts, with the fields that the command prints for --json."""

from typing import Literal, NotRequired, TypedDict


class Diagnostic(TypedDict):
    code: str
    severity: Literal["note", "warning", "error"]
    file: str
    offset: int | None
    line: int | None
    column: int | None
    message: str
    advice: str


class RenderReport(TypedDict):
    output: str
    sequence: int | None
    sequence_name: str | None
    time_ms: float
    duration_ms: float
    frames: int
    eye: list[float]
    target: list[float]
    fov: float
    driver: str
    diagnostics: list[Diagnostic]


class ConvertReport(TypedDict):
    outputs: list[str]
    diagnostics: list[Diagnostic]


# ---- check


class Finding(TypedDict):
    code: str
    severity: Literal["error", "severe", "warning", "unused"]
    file: str
    where: str
    message: str
    fixable: bool
    why: str
    mend: str


class Repair(TypedDict):
    code: str
    file: str
    where: str
    message: str
    clean_up: bool


class SkippedFile(TypedDict):
    file: str
    reason: str


class CheckReport(TypedDict):
    files: int
    findings: list[Finding]
    notes: list[str]
    repairs: list[Repair]
    outputs: list[str]
    skipped: int
    skipped_files: list[SkippedFile]


# ---- list_assets and find_missing


class Asset(TypedDict):
    name: str
    """For people. Calls take `file` and `member`."""
    file: str
    member: str | None
    kind: Literal["model", "texture"]


class ListReport(TypedDict):
    assets: list[Asset]
    diagnostics: list[Diagnostic]


# `extensions` may stand in for its own, and `from` is the file that names it.
MissingFile = TypedDict(
    "MissingFile",
    {"path": str, "kind": str, "extensions": list[str], "from": str, "optional": bool},
)


class MissingReport(TypedDict):
    missing: list[MissingFile]


# ---- Player.describe


class PlayableSequence(TypedDict):
    name: str
    duration_ms: float
    loops: bool


class PlayerReport(TypedDict):
    sequences: list[PlayableSequence]
    cameras: list[str]
    variants: dict[str, list[str]]
    """The choices of each option such as "doodad-set"."""
    has_team_color: bool
    diagnostics: list[Diagnostic]


# ---- info


class Dependency(TypedDict):
    path: str
    kind: str
    found: bool
    layer: str | None
    found_as: str | None
    rule: str | None


class SequenceInfo(TypedDict):
    """An ordinary mesh has a `duration`, and the others a `start` and an `end`."""

    name: str
    start: NotRequired[int]
    end: NotRequired[int]
    duration: NotRequired[int]
    loops: NotRequired[bool]
    move_speed: NotRequired[float | None]
    kind: NotRequired[Literal["action", "scene"]]
    camera: NotRequired[int | None]
    next: NotRequired[list[str]]


class Layer(TypedDict):
    filter: int
    filter_name: str
    textures: list[str]


class Geoset(TypedDict):
    vertices: int
    triangles: int
    level_of_detail: int
    material: int
    priority: int
    layers: list[Layer]


class ParticleEmitter(TypedDict):
    name: str
    priority: int
    filter_name: str
    texture: str


class Node(TypedDict):
    id: int
    name: str
    kind: str
    index: int


class CollisionShape(TypedDict):
    node: int
    shape: Literal["box", "plane", "sphere", "cylinder"]
    points: list[list[float | None]]
    radius: float | None


class EventObject(TypedDict):
    name: str
    global_sequence: int
    resolved: bool
    keys: list[int]


class Group(TypedDict):
    name: str
    indoors: bool
    batches: int
    vertices: int
    triangles: int
    center: list[float]
    leads_to: list[int]


class DoodadSet(TypedDict):
    name: str
    doodads: int


class Actor(TypedDict):
    name: str
    typical_sequence: int | None


class Slot(TypedDict):
    slot: int
    action: str


class Repertoire(TypedDict):
    name: str
    slots: list[Slot]


class EntityClass(TypedDict):
    name: str
    entities: int
    declared: str | None


class Declaration(TypedDict):
    type: str
    name: str
    line: int


class Material(TypedDict):
    """The first three after the name are of an ordinary mesh, and the others of a map."""

    name: str
    alpha: NotRequired[Literal["opaque", "mask", "blend"]]
    two_sided: NotRequired[bool]
    emits: NotRequired[bool]
    declared: NotRequired[str | None]
    drawn: NotRequired[bool]
    solid: NotRequired[bool]


class MeshObject(TypedDict):
    name: str
    triangles: int


class Light(TypedDict):
    name: str
    kind: Literal["point", "spot", "sun", "ambient"]
    intensity: float


class Member(TypedDict):
    path: str
    size: int
    named: bool


class InfoReport(TypedDict):
    """Which of the optional fields it has depends on `format`."""

    file: str
    layer: str
    format: str
    version: int | None
    counts: dict[str, int]
    dependencies: list[Dependency]
    diagnostics: list[Diagnostic]

    # Models.
    name: NotRequired[str]
    sequences: NotRequired[list[SequenceInfo]]
    cameras: NotRequired[list[str]]
    events: NotRequired[list[EventObject]]
    # Warcraft III models.
    geosets: NotRequired[list[Geoset]]
    particle_emitters2: NotRequired[list[ParticleEmitter]]
    nodes: NotRequired[list[Node]]
    collision_shapes: NotRequired[list[CollisionShape]]
    attachments: NotRequired[list[str]]
    # World of Warcraft buildings, and their groups.
    has_visibility: NotRequired[bool]
    has_lightmap: NotRequired[bool]
    groups: NotRequired[list[Group]]
    doodad_sets: NotRequired[list[DoodadSet]]
    indoors: NotRequired[bool]
    has_liquid: NotRequired[bool]
    # Ecstatica.
    ticks_a_second: NotRequired[int]
    events_by_class: NotRequired[dict[str, int]]
    actors: NotRequired[list[Actor]]
    repertoires: NotRequired[list[Repertoire]]
    # id Tech 4.
    classes: NotRequired[list[EntityClass]]
    declarations: NotRequired[list[Declaration]]
    # Ordinary meshes. A map and a building have materials too.
    up: NotRequired[Literal["y", "z"]]
    metres_per_unit: NotRequired[float | None]
    objects: NotRequired[list[MeshObject]]
    materials: NotRequired[list[Material]]
    lights: NotRequired[list[Light]]
    # Textures.
    width: NotRequired[int]
    height: NotRequired[int]
    encoding: NotRequired[str]
    alpha_bits: NotRequired[int]
    # Tables.
    columns: NotRequired[list[str]]
    keys: NotRequired[list[str]]
    # Archives.
    members: NotRequired[list[Member]]
