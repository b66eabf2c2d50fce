"""Playing, and drawing into a host's context."""

import math
import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy
import pytest
from egl import current_context
from support import misfits

import diorama

VIEW = dict(size=(64, 48), samples=1)


@pytest.fixture
def player(walker):
    with diorama.Player(walker, sequence="walk", **VIEW) as opened:
        yield opened


@pytest.fixture
def read_pixels():
    with current_context(128, 48) as read:
        yield read


def difference(pixels, image):
    return numpy.abs(pixels.astype(int) - numpy.asarray(image)).mean()


def test_it_says_what_there_is_to_choose(player, walker):
    report = player.describe()
    assert list(misfits(report, diorama.reports.PlayerReport)) == []
    assert [one["name"] for one in report["sequences"]] == [
        one["name"] for one in diorama.info(walker)["sequences"]
    ]
    assert report["cameras"] == ["Demo"] and report["has_team_color"]


def test_its_clock_follows_steps_speed_and_seeks(player):
    player.seek(100)
    player.advance(50)
    player.set_speed(2)
    player.advance(25)
    assert (player.state.sequence, player.state.time_ms) == (0, 200)
    player.play("death")
    player.set_repeat(False)
    assert not player.state.has_ended
    for _ in range(int(player.state.length_ms / 100)):
        player.advance(100)
    assert player.state.has_ended
    player.play("none")
    assert player.state.sequence is None


def test_its_camera_is_steered_and_let_go(player):
    framed = player.state.camera
    player.set_camera(diorama.Camera((200, 0, 0), (0, 0, 0), 30))
    player.orbit(90)
    turned = player.state.camera
    assert numpy.abs(turned.eye) == pytest.approx([0, 200, 0], abs=0.01)
    player.zoom(1)
    assert math.dist(player.state.camera.eye, turned.target) < 199
    player.pan(0, 0.5)
    assert abs(player.state.camera.target[2]) > 10
    player.look_through("Demo")
    assert player.state.own_camera == 0
    player.look_through()
    assert (player.state.own_camera, player.state.camera) == (None, framed)


def test_a_step_gives_the_sounds_that_begin_in_it(demo):
    with diorama.Player(demo / "mine.mdl", sequence="death spell") as player:
        sounds = [sound for _ in range(10) for sound in player.advance(100)]
    files = [file.read_bytes() for file in demo.rglob("*.wav")]
    assert sounds and all(sound.content in files and sound.left_gain > 0 for sound in sounds)


def test_it_warns_of_each_thing_once(lone_walker):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        with diorama.Player(lone_walker) as player:
            player.play("death")
            player.advance(500)
            known = [one for one in player.describe()["diagnostics"] if one["severity"] != "note"]
    assert known and [one.message.diagnostic for one in caught] == known


def test_wrong_values_change_nothing(player):
    before = player.state
    for method in (player.advance, player.seek, player.set_speed, player.orbit, player.zoom):
        for value, kind in [(math.nan, ValueError), (1e300, ValueError), ("1", TypeError)]:
            with pytest.raises(kind):
                method(value)
    for wrong in (
        lambda: player.advance(-1),
        lambda: player.resize(0),
        lambda: player.set_team(2**32),
        lambda: player.play("fly"),
        lambda: player.look_through(7),
        lambda: player.set_camera(diorama.Camera((1, 1, 1), (1, 1, 1))),
    ):
        with pytest.raises(ValueError):
            wrong()
    assert player.state == before


def test_threads_take_turns_until_it_is_closed(player):
    def step(_):
        player.advance(1)
        player.build_frame()

    start = player.state.time_ms
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(step, range(200)))
        assert player.state.time_ms == start + 200
        outcomes = [
            pool.submit(player.close) if i == 50 else pool.submit(step, i) for i in range(200)
        ]
    assert {one.exception().code for one in outcomes if one.exception()} == {"closed"}
    assert player.closed


def test_it_draws_what_render_does_where_it_is_told(walker, read_pixels):
    red = diorama.render_image(walker, **VIEW)
    blue = diorama.render_image(walker, team=1, background="ffffff", **VIEW)
    with diorama.Player(walker, still=True, size=8) as player, diorama.Renderer() as renderer:
        player.resize((64, 48))
        renderer.draw(player, top_row_first=True)
        player.set_team(1)
        player.set_background("ffffff")
        renderer.draw(player, x=64)
    pixels = read_pixels()
    assert difference(pixels[:, :64], red) < 0.5 < difference(pixels[::-1, :64], red)
    assert difference(pixels[::-1, 64:], blue) < 0.5


def test_a_renderer_refuses_what_is_closed_or_no_player(player, read_pixels):
    with diorama.Renderer() as renderer:
        with pytest.raises(TypeError, match="player"):
            renderer.draw(1)
        with pytest.raises(ValueError, match="framebuffer"):
            renderer.draw(player, framebuffer=2**32)
        player.close()
        with pytest.raises(diorama.UsageError, match="Player object is closed"):
            renderer.draw(player)
    with pytest.raises(diorama.UsageError, match="Renderer object is closed"):
        renderer.draw(player)


def test_a_renderer_that_is_not_closed_says_so(read_pixels):
    with pytest.warns(ResourceWarning):
        diorama.Renderer()


def test_without_a_context_a_renderer_is_an_error(player):
    with pytest.raises(diorama.Error):
        diorama.Renderer()
    with current_context(8, 8):
        renderer = diorama.Renderer()
    with renderer, pytest.raises(diorama.Error):
        renderer.draw(player)
