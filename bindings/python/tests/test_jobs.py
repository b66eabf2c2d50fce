"""Whole jobs give what the command gives, in reports of the declared types."""

import os
import pickle
import re
import shutil

import numpy
import PIL.Image
import pytest
from support import contents_of, misfits, report_of, run_command, write_zip

import diorama
from diorama import options, reports

quietly = pytest.mark.filterwarnings("ignore::diorama.InputWarning")

# A file, the keywords, and the same as the command's options.
VIEWS = [
    (
        "walker.mdl",
        dict(sequence="stand", time=250.5, team=1),
        "--sequence stand --time 250.5 --team 1",
    ),
    (
        "walker.mdl",
        dict(sequence=3, samples=1, lighting="none"),
        "--sequence 3 --samples 1 --lighting none",
    ),
    ("walker.mdl", dict(camera="Demo", background="#336699"), "--camera Demo --background 336699"),
    (
        "walker.mdl",
        dict(eye=(300, -1e-05, 80), target=[0, 0, 40], fov=20),
        "--eye 300,-0.00001,80 --target 0,0,40 --fov 20",
    ),
    ("walker.mdl", dict(copies=4, ground="flat", water=2), "--copies 4 --ground flat --water 2"),
    (
        "portal.mdl",
        dict(seed=2**64 - 1, particle_rate=0.5),
        f"--seed {2**64 - 1} --particle-rate 0.5",
    ),
    (
        "portal.mdl",
        dict(effects="none", background="transparent"),
        "--effects none --background transparent",
    ),
    (
        "keep-lit.wmo",
        dict(lightmaps=False, culling="none", doodad_set=0),
        "--lightmaps off --culling none --doodad-set 0",
    ),
    ("walker.mdl", dict(skin="ground.png"), "--skin ground.png"),
    ("keep.wmo", dict(plan=True, threads=1), "--plan"),
    ("pip.json", dict(actor=0, stand_ins=True, turntable=False), "--actor 0 --stand-ins"),
    ("maps/scene.map", dict(difficulty=2, art="hd"), "--difficulty 2 --art hd"),
]


@pytest.mark.parametrize("name, keywords, words", VIEWS)
def test_a_picture_is_the_commands(demo, tmp_path, name, keywords, words):
    output = tmp_path / "out.png"
    expected = report_of("render", demo / name, "-o", output, "--size", "96x64", *words.split())
    picture = output.read_bytes()
    output.unlink()
    report = diorama.render(demo / name, output, size=(96, 64), **keywords)
    assert report == expected
    assert output.read_bytes() == picture
    assert list(misfits(report, reports.RenderReport)) == []


def test_a_clip_and_its_sound_are_the_commands(demo, tmp_path):
    keywords = dict(sequence="death spell", duration=400, fps=10, turntable=True, size=32)
    words = "--sequence 1 --duration 400 --fps 10 --turntable --size 32".split()
    for extension in ("webp", "wav"):
        ours, theirs = tmp_path / f"ours.{extension}", tmp_path / f"theirs.{extension}"
        assert diorama.render(demo / "mine.mdl", ours, **keywords)["duration_ms"] == 400
        run_command("render", demo / "mine.mdl", "-o", theirs, *words)
        assert ours.read_bytes() == theirs.read_bytes()


@pytest.mark.parametrize(
    "command, keywords",
    [
        ("render", options.ViewOptions),
        ("info", options.InputOptions),
        ("convert", options.ConvertOptions),
    ],
)
def test_each_option_of_the_command_is_a_keyword(command, keywords):
    offered = re.findall(r"^  (?:-.,)?--([a-z-]+)", run_command(command, "--help").stdout, re.M)
    wanted = {name.replace("-", "_") for name in offered} - {"help", "output", "json", "quiet"}
    wanted -= {"format"}  # A program converts a folder with a loop.
    assert wanted - {"threads"} == keywords.__annotations__.keys() - {"threads"}


@quietly
def test_info_of_each_kind_of_file_is_the_commands(demo, tmp_path):
    files = {file.suffix: file for file in sorted(demo.rglob("*"))}
    kinds = ".mdl .blp .png .slk .obj .map .def .script".split()
    others = [demo / "keep.wmo", demo / "keep_000.wmo", demo / "pip.json"]
    for file in [*map(files.get, kinds), *others, write_zip(tmp_path / "a.zip", {"a.txt": "a"})]:
        report = diorama.info(file)
        assert report == report_of("info", file)
        assert list(misfits(report, reports.InfoReport)) == []


def test_check_finds_and_repairs_as_the_command_does(demo, lone_walker, tmp_path):
    text = lone_walker.read_text()
    lone_walker.write_text(re.sub(r"MaximumExtent \{.*?\}", "MaximumExtent { -999, 0, 0 }", text))
    report = diorama.check(lone_walker)
    assert report == report_of("check", lone_walker)
    assert any(finding["fixable"] for finding in report["findings"])

    fixed = tmp_path / "fixed.mdx"
    expected = report_of("check", lone_walker, "--data", demo, "--fix", "-o", fixed)
    repaired = fixed.read_bytes()
    fixed.unlink()
    report = diorama.check(lone_walker, data=demo, fix_to=fixed)
    assert report == expected and report["repairs"]
    assert fixed.read_bytes() == repaired
    assert list(misfits(report, reports.CheckReport)) == []


@quietly
@pytest.mark.parametrize(
    "name, keywords, words",
    [
        ("out.mdx", dict(version=1000), "--version 1000"),
        ("out.mdl", dict(dialect="game"), "--dialect game"),
        ("out.glb", dict(team=2, fps=5), "--team 2 --fps 5"),
        ("out.mdx", dict(scale=2, turn=90, move=(1, 2, 3)), "--scale 2 --turn 90 --move 1,2,3"),
        (
            "out.mdl",
            dict(
                rename_sequence={"Stand": "Birth"},
                drop_sequence="Walk",
                texture_path={"Textures/": "a/"},
            ),
            "--rename-sequence Stand=Birth --drop-sequence Walk --texture-path Textures/=a/",
        ),
    ],
)
def test_a_conversion_is_the_commands(walker, tmp_path, name, keywords, words):
    output = tmp_path / name
    expected = report_of("convert", walker, "-o", output, *words.split())
    converted = output.read_bytes()
    output.unlink()
    report = diorama.convert(walker, output, **keywords)
    assert report == expected
    assert output.read_bytes() == converted
    assert list(misfits(report, reports.ConvertReport)) == []


def test_what_is_listed_can_be_opened(demo, tmp_path):
    inner = write_zip(tmp_path / "inner.zip", {"Units/mine.mdl": (demo / "mine.mdl").read_bytes()})
    contents = {"inner.zip": inner.read_bytes(), "ground.png": (demo / "ground.png").read_bytes()}
    report = diorama.list_assets(write_zip(tmp_path / "outer.zip", contents))
    assert list(misfits(report, reports.ListReport)) == []
    with pytest.warns(diorama.InputWarning):
        formats = {
            asset["kind"]: diorama.info(asset["file"], member=asset["member"])["format"]
            for asset in report["assets"]
        }
    assert formats == {"model": "mdl", "texture": "png"}


def test_what_is_missing_can_be_fetched_until_the_picture_is_whole(demo, walker, lone_walker):
    server = {path.lower(): content for path, content in contents_of(demo).items()}
    with diorama.Files() as files:
        for turn in range(3):
            report = diorama.find_missing(lone_walker, data=files)
            assert list(misfits(report, reports.MissingReport)) == []
            paths = {need["path"].replace("\\", "/").lower() for need in report["missing"]}
            files.mount_memory(
                f"turn {turn}", {path: server[path] for path in paths & server.keys()}
            )
        fetched = diorama.render_image(lone_walker, data=files, size=48, strict=True)
    assert fetched.tobytes() == diorama.render_image(walker, size=48).tobytes()


def test_paths_may_be_bytes_and_need_not_be_unicode(demo, walker, tmp_path):
    odd = os.fsencode(tmp_path) + b"/\xe9t\xe9.mdl"
    shutil.copyfile(walker, odd)
    for path in (odd, os.fsdecode(odd)):
        assert diorama.info(path, data=demo)["format"] == "mdl"
    diorama.render(odd, tmp_path / "шагоход.png", data=[demo], size=8)
    assert (tmp_path / "шагоход.png").read_bytes().startswith(b"\x89PNG")


class TestImage:
    @pytest.fixture
    def image(self, walker):
        return diorama.render_image(walker, size=(40, 30), background=(1, 0, 0.2))

    def test_it_has_the_pixels_of_the_png(self, image, walker, tmp_path):
        diorama.render(walker, tmp_path / "a.png", size=(40, 30), background="ff0033")
        with PIL.Image.open(tmp_path / "a.png") as saved:
            assert PIL.Image.fromarray(image).tobytes() == saved.convert("RGBA").tobytes()
        assert PIL.Image.fromarray(image).size == image.size == (40, 30)
        assert [image.pixels[29, 39, channel] for channel in range(4)] == [255, 0, 51, 255]

    def test_it_is_a_buffer_with_a_shape(self, image):
        assert memoryview(image).shape == (30, 40, 4)
        assert bytes(image) == image.tobytes() and len(bytes(image)) == 30 * 40 * 4

    def test_numpy_shares_its_pixels_and_keeps_them_alive(self, walker):
        image = diorama.render_image(walker, size=(40, 30))
        array = numpy.asarray(image)
        assert (array.shape, array.dtype) == ((30, 40, 4), numpy.uint8)
        array[1, 2, 3] = 7
        assert image.pixels[1, 2, 3] == 7
        expected = image.tobytes()
        del image
        diorama.render_image(walker, size=(40, 30), background="ffffff")
        assert array.tobytes() == expected

    def test_it_can_go_to_another_process(self, image):
        copy = pickle.loads(pickle.dumps(image))
        assert isinstance(copy, diorama.Image)
        assert (copy.size, copy.tobytes()) == (image.size, image.tobytes())
