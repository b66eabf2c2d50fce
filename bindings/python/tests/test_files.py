"""Layers from the disk and from memory, and sharing them among threads and processes."""

import copy
import multiprocessing
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import PROJECT, contents_of, write_zip

import diorama


def picture(file, **keywords):
    return diorama.render_image(file, size=32, strict=True, **keywords).tobytes()


def test_each_kind_of_layer_gives_the_picture_of_the_folder(demo, walker, tmp_path):
    archive = write_zip(tmp_path / "demo.zip", contents_of(demo))
    in_memory, zipped = diorama.Files(), diorama.Files()
    in_memory.mount_memory("uploads", contents_of(demo))
    zipped.mount_archive("demo.zip", memoryview(archive.read_bytes()))
    for data in (demo, [str(archive)], diorama.Files(demo), in_memory, zipped):
        assert picture("WALKER.mdl", data=data) == picture(walker)
    assert picture(archive, member="walker.mdl") == picture(walker)


def test_the_last_layer_wins_and_keeps_its_own_copy(demo):
    content = bytearray((demo / "mine.mdl").read_bytes())
    with diorama.Files(demo) as files:
        files.mount_memory("patch", {"walker.mdl": content})
        content[:] = bytes(len(content))
        report = diorama.info("walker.mdl", data=files)
    assert (report["layer"], report["name"]) == ("patch", diorama.info(demo / "mine.mdl")["name"])


def test_wrong_layers_are_refused_and_leave_the_rest(demo, tmp_path):
    with diorama.Files(demo) as files:
        with pytest.raises(diorama.Error):
            files.mount(tmp_path / "absent")
        with pytest.raises(diorama.InputError):
            files.mount_archive("a.zip", b"")
        for contents in ({"a.mdl": "text"}, {"a.mdl": 8}, {1: b""}, [b""]):
            with pytest.raises(TypeError):
                files.mount_memory("a", contents)
        with pytest.raises(TypeError, match="encoding"):
            diorama.info("walker.mdl", data=files, encoding="gbk")
        assert diorama.info("walker.mdl", data=files)["format"] == "mdl"


def test_closed_files_refuse_and_their_player_plays_on(demo):
    with diorama.Files(demo) as files:
        player = diorama.Player("mine.mdl", data=files)
        with pytest.raises(TypeError):
            copy.deepcopy(files)
    files.close()
    assert files.closed
    for use in (lambda: files.mount(demo), lambda: diorama.info("mine.mdl", data=files)):
        with pytest.raises(diorama.UsageError, match="closed"):
            use()
    player.play("death spell")
    assert player.advance(1000)


def test_threads_that_share_files_draw_the_same_while_more_is_mounted(demo):
    names = ["walker.mdl", "mine.mdl", "portal.mdl", "pip.json"] * 3
    expected = {name: picture(demo / name) for name in set(names)}
    with diorama.Files(demo) as files, ThreadPoolExecutor(4) as pool:
        drawn = [pool.submit(picture, name, data=files) for name in names]
        for index, (name, future) in enumerate(zip(names, drawn)):
            files.mount_memory(f"layer {index}", {f"{index}.txt": b""})
            assert future.result() == expected[name]


@pytest.fixture
def slow_ffmpeg(tmp_path, monkeypatch):
    """It keeps a call in the library from when the pipe "started" is read until "go" is."""
    os.mkfifo(tmp_path / "started")
    os.mkfifo(tmp_path / "go")
    ffmpeg = tmp_path / "ffmpeg"
    ffmpeg.write_text(f"#!/bin/sh\ncd '{tmp_path}'; mkdir once && : >started && : >go; exit 1\n")
    ffmpeg.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")


def test_python_runs_during_a_call_and_closing_waits_for_it(demo, tmp_path, slow_ffmpeg):
    files = diorama.Files(demo)
    with ThreadPoolExecutor(1) as pool:
        clip = pool.submit(diorama.render, "walker.mdl", tmp_path / "a.mp4", data=files, size=16)
        (tmp_path / "started").read_bytes()
        try:
            assert diorama.info("mine.mdl", data=files)["format"] == "mdl"
            closing = threading.Thread(target=files.close)
            closing.start()
            closing.join(0.1)
            assert not files.closed
        finally:
            (tmp_path / "go").read_bytes()
        assert isinstance(clip.exception(), diorama.MachineError)
    closing.join()
    assert files.closed


def test_exit_waits_for_a_daemon_threads_call(walker, tmp_path, slow_ffmpeg):
    program = f"""if True:
        import atexit, diorama, threading
        arguments = {str(walker)!r}, {str(tmp_path / "a.mp4")!r}
        threading.Thread(target=diorama.render, args=arguments, daemon=True).start()
        open({str(tmp_path / "started")!r}).read()
        atexit.register(print, "exiting", flush=True)"""
    words = [sys.executable, "-B", "-c", program]
    with subprocess.Popen(words, stdout=subprocess.PIPE, cwd=PROJECT / "bindings/python") as child:
        assert child.stdout.readline() == b"exiting\n"
        try:
            with pytest.raises(subprocess.TimeoutExpired):
                child.wait(0.3)
        finally:
            (tmp_path / "go").read_bytes()
    assert child.returncode == 0


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_process_that_is_forked_after_drawing_says_why_it_cannot_draw(walker):
    expected = picture(walker)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(diorama.info, [walker]).get(60)["format"] == "mdl"
        with pytest.raises(diorama.Error, match="fork"):
            pool.apply_async(picture, [walker]).get(60)
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert (
            pool.apply_async(diorama.render_image, [walker], {"size": 32}).get(60).tobytes()
            == expected
        )
